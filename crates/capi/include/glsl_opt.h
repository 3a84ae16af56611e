/* glsl-opt: reads GLSL and writes smaller or cheaper GLSL that behaves the same.
 *
 * Strings are UTF-8 and end in a zero byte, except sources, which have a length and may also be
 * UTF-16 with a byte-order mark. Arguments are copied. Any thread may call these functions, however
 * small its stack, and threads may share options that none of them changes.
 */

#ifndef GLSL_OPT_H
#define GLSL_OPT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glsl_opt_options glsl_opt_options;
typedef struct glsl_opt_result glsl_opt_result;

/* Later versions may add failures, so compare with GLSL_OPT_OK. */
typedef enum glsl_opt_status {
    GLSL_OPT_OK = 0,
    GLSL_OPT_BAD_SHADER = 1,  /* not valid, or past a limit */
    GLSL_OPT_BAD_OPTIONS = 2, /* or a null argument */
    GLSL_OPT_IO_ERROR = 3,
    GLSL_OPT_INTERNAL_ERROR = 4 /* a fault in glsl-opt: please report it */
} glsl_opt_status;

/* Such as "0.2.0". */
const char *glsl_opt_version(void);

/* The defaults, which are safe for text that the host completes later. */
glsl_opt_options *glsl_opt_options_new(void);
void glsl_opt_options_free(glsl_opt_options *options);

/* Sets an option by its name on the command line.
 *
 *   with a value:        level, stage, target, host, glsl-version, max-unroll, prelude (the text itself)
 *   one value per call:  define (NAME or NAME=VALUE), undefine, set (NAME=VALUE), include-dir, entry,
 *                        keep, passes, disable
 *   with a null value:   closed, part, fast-math, no-rename, pretty, verify, verify-fallback, link,
 *                        rename-interface
 *
 * A failure is remembered: optimizing with these options then fails too, and its log says why. */
glsl_opt_status glsl_opt_options_set(glsl_opt_options *options, const char *name, const char *value);

/* Gives #include a file that is not on disk. */
glsl_opt_status glsl_opt_options_add_file(glsl_opt_options *options, const char *path, const char *source,
                                          size_t length);

/* Optimizes a shader, and reads nothing from disk. The result is never null.
 *
 * `name` appears in the log, its extension gives the stage, and its folder is searched for includes
 * first. `name` and `options` may be null. */
glsl_opt_result *glsl_opt_optimize(const char *name, const char *source, size_t length,
                                   const glsl_opt_options *options);

/* The same for a file. It and its includes come from the added files, else from disk. */
glsl_opt_result *glsl_opt_optimize_file(const char *path, const glsl_opt_options *options);

/* One stage of a program, with the arguments of glsl_opt_optimize. */
typedef struct glsl_opt_shader {
    const char *name;
    const char *source;
    size_t length;
} glsl_opt_shader;

/* Optimizes the stages of one program together, as the options link and rename-interface ask.
 * It reads nothing from disk. `name_map` is the JSON of earlier programs' names, or null. */
glsl_opt_result *glsl_opt_optimize_program(const glsl_opt_shader *stages, size_t count, const char *name_map,
                                           const glsl_opt_options *options);

/* The interface that `code` declares. The result's code is JSON, as from --emit reflection.
 * `name_map`, which may be null, supplies the source names of what was renamed. */
glsl_opt_result *glsl_opt_reflect(const char *name, const char *code, size_t length, const char *name_map,
                                  const glsl_opt_options *options);

glsl_opt_status glsl_opt_result_status(const glsl_opt_result *result);

/* The optimized text, or null after a failure. It lives as long as the result. */
const char *glsl_opt_result_code(const glsl_opt_result *result);

/* The same for the stage that a program was given at `index`. Null past the last. */
const char *glsl_opt_result_stage_code(const glsl_opt_result *result, size_t index);

/* A program's name map as JSON: the one that was given, with the names that it lacked.
 * Null after a failure, and for other results. It lives as long as the result. */
const char *glsl_opt_result_name_map(const glsl_opt_result *result);

/* What that map makes of the word `name`, or `name` itself if it lacks the word. */
const char *glsl_opt_result_new_name(const glsl_opt_result *result, const char *name);

/* Errors and warnings as a compiler prints them, or "". It lives as long as the result. */
const char *glsl_opt_result_log(const glsl_opt_result *result);

/* Like the other function that frees, this takes null too. */
void glsl_opt_result_free(glsl_opt_result *result);

#ifdef __cplusplus
}
#endif

#endif
