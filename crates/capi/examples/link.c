/* Links two stages, and prints them, the new name of a uniform, the name map and an interface. */

#include <stdio.h>
#include <string.h>

#include "glsl_opt.h"

static const char VERTEX[] = "attribute vec4 corner; varying vec2 unread;"
                             "void main() { unread = corner.xy; gl_Position = corner; }";
static const char FRAGMENT[] = "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }";

int main(void) {
    const glsl_opt_shader stages[] = {
        {"sky.vert", VERTEX, sizeof VERTEX - 1},
        {"sky.frag", FRAGMENT, sizeof FRAGMENT - 1},
    };
    glsl_opt_options *options = glsl_opt_options_new();
    glsl_opt_options_set(options, "link", NULL);
    glsl_opt_options_set(options, "rename-interface", NULL);

    /* For the next program, pass this one's name map in place of NULL. */
    glsl_opt_result *program = glsl_opt_optimize_program(stages, 2, NULL, options);
    int failed = glsl_opt_result_status(program) != GLSL_OPT_OK;
    fputs(glsl_opt_result_log(program), stderr);
    if (!failed) {
        const char *fragment = glsl_opt_result_stage_code(program, 1);
        const char *names = glsl_opt_result_name_map(program);
        printf("%s\n%s\n", glsl_opt_result_stage_code(program, 0), fragment);
        printf("tint is now %s\n%s", glsl_opt_result_new_name(program, "tint"), names);

        glsl_opt_result *reflection = glsl_opt_reflect("sky.frag", fragment, strlen(fragment), names, options);
        failed = glsl_opt_result_status(reflection) != GLSL_OPT_OK;
        fputs(failed ? glsl_opt_result_log(reflection) : glsl_opt_result_code(reflection), stdout);
        glsl_opt_result_free(reflection);
    }

    glsl_opt_result_free(program);
    glsl_opt_options_free(options);
    return failed;
}
