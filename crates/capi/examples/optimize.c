/* Prints the optimized text of the shader that it is given. */

#include <stdio.h>

#include "glsl_opt.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s SHADER\n", argv[0]);
        return 2;
    }

    glsl_opt_options *options = glsl_opt_options_new();
    glsl_opt_options_set(options, "closed", NULL);
    glsl_opt_options_set(options, "define", "QUALITY=2");

    glsl_opt_result *result = glsl_opt_optimize_file(argv[1], options);
    int failed = glsl_opt_result_status(result) != GLSL_OPT_OK;
    fputs(glsl_opt_result_log(result), stderr);
    if (!failed) {
        fputs(glsl_opt_result_code(result), stdout);
    }

    glsl_opt_result_free(result);
    glsl_opt_options_free(options);
    return failed;
}
