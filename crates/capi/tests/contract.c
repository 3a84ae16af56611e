/* What the header promises. It is compiled as C and as C++. */

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "glsl_opt.h"

static const char SHADER[] = "#include \"../lib/tone.glsl\"\nvoid main() { gl_FragColor = vec4(TONE * GAIN); }";

static glsl_opt_result *optimize(const char *source, const glsl_opt_options *options) {
    return glsl_opt_optimize("shaders/a.frag", source, strlen(source), options);
}

static void expect_code(glsl_opt_result *result, const char *code) {
    assert(glsl_opt_result_status(result) == GLSL_OPT_OK);
    assert(strcmp(glsl_opt_result_code(result), code) == 0);
    assert(strcmp(glsl_opt_result_log(result), "") == 0);
    glsl_opt_result_free(result);
}

static void expect_failure(glsl_opt_result *result, glsl_opt_status status, const char *words) {
    assert(glsl_opt_result_status(result) == status);
    assert(glsl_opt_result_code(result) == NULL);
    assert(strstr(glsl_opt_result_log(result), words) != NULL);
    glsl_opt_result_free(result);
}

static void added_files_and_macros(void) {
    glsl_opt_options *options = glsl_opt_options_new();
    assert(glsl_opt_options_set(options, "closed", NULL) == GLSL_OPT_OK);
    assert(glsl_opt_options_set(options, "define", "GAIN=2.0") == GLSL_OPT_OK);
    expect_failure(optimize(SHADER, options), GLSL_OPT_BAD_SHADER, "tone.glsl");

    assert(glsl_opt_options_add_file(options, "lib/tone.glsl", "#define TONE .25 and more", 16) == GLSL_OPT_OK);
    expect_code(optimize(SHADER, options), "void main(){gl_FragColor=vec4(.5);}");
    assert(glsl_opt_options_add_file(options, "shaders/b.frag", SHADER, strlen(SHADER)) == GLSL_OPT_OK);
    expect_code(glsl_opt_optimize_file("shaders/b.frag", options), "void main(){gl_FragColor=vec4(.5);}");
    glsl_opt_options_free(options);
}

static void a_faulty_option_is_remembered(const char *name, const char *value, const char *words) {
    glsl_opt_options *options = glsl_opt_options_new();
    assert(glsl_opt_options_set(options, name, value) == GLSL_OPT_BAD_OPTIONS);
    assert(glsl_opt_options_set(options, "level", "z") == GLSL_OPT_OK);
    expect_failure(optimize("void main() {}", options), GLSL_OPT_BAD_OPTIONS, words);
    glsl_opt_options_free(options);
}

static void null_arguments(void) {
    expect_code(glsl_opt_optimize(NULL, "void main() { }", 15, NULL), "void main(){}");
    expect_failure(glsl_opt_optimize(NULL, NULL, 1, NULL), GLSL_OPT_BAD_OPTIONS, "null");
    expect_failure(glsl_opt_optimize_file(NULL, NULL), GLSL_OPT_BAD_OPTIONS, "null");
    assert(glsl_opt_options_set(NULL, "closed", NULL) == GLSL_OPT_BAD_OPTIONS);
    assert(glsl_opt_result_code(NULL) == NULL);
    glsl_opt_result_free(NULL);
    glsl_opt_options_free(NULL);
}

static void programs(void) {
    const char vertex[] = "attribute vec4 p; void main() { gl_Position = p; }";
    const glsl_opt_shader stages[] = {{"a.vert", vertex, sizeof vertex - 1}, {"a.frag", NULL, 1}};
    glsl_opt_options *options = glsl_opt_options_new();
    assert(glsl_opt_options_set(options, "rename-interface", NULL) == GLSL_OPT_OK);
    expect_failure(optimize(vertex, options), GLSL_OPT_BAD_OPTIONS, "whole program");
    expect_failure(glsl_opt_optimize_program(stages, 2, NULL, options), GLSL_OPT_BAD_OPTIONS, "null");
    expect_failure(glsl_opt_optimize_program(NULL, 0, NULL, options), GLSL_OPT_BAD_OPTIONS, "no stages");
    expect_failure(glsl_opt_optimize_program(stages, 1, "{", options), GLSL_OPT_BAD_OPTIONS, "name map");
    expect_failure(glsl_opt_reflect(NULL, "}", 1, NULL, NULL), GLSL_OPT_BAD_SHADER, "<source>:1:1");

    glsl_opt_result *result = glsl_opt_optimize_program(stages, 1, "{\"version\":1,\"names\":{\"p\":\"Q\"}}", options);
    assert(glsl_opt_result_stage_code(result, 1) == NULL);
    assert(strcmp(glsl_opt_result_new_name(result, "p"), "Q") == 0);
    assert(strcmp(glsl_opt_result_new_name(result, "other"), "other") == 0);
    assert(glsl_opt_result_new_name(result, NULL) == NULL && glsl_opt_result_name_map(NULL) == NULL);
    expect_code(result, "attribute vec4 Q;void main(){gl_Position=Q;}");
    glsl_opt_options_free(options);
}

static void *deep_shader(void *unused) {
    enum { DEPTH = 400 };
    char source[2 * DEPTH + 64] = "void main(){gl_FragColor=";
    memset(source + strlen(source), '(', DEPTH);
    strcat(source, "gl_FragCoord");
    memset(source + strlen(source), ')', DEPTH);
    strcat(source, ";}");
    expect_code(optimize(source, NULL), "void main(){gl_FragColor=gl_FragCoord;}");
    return unused;
}

static void on_a_small_stack(void *(*work)(void *)) {
    pthread_attr_t attributes;
    pthread_t thread;
    assert(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 128 << 10) == 0);
    assert(pthread_create(&thread, &attributes, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

int main(void) {
    added_files_and_macros();
    a_faulty_option_is_remembered("level", "9", "`9` is not a level");
    a_faulty_option_is_remembered("closed", "false", "not an option with a value");
    a_faulty_option_is_remembered("colour", NULL, "`colour`");
    null_arguments();
    programs();
    on_a_small_stack(deep_shader);
    expect_failure(optimize("void main() {\n  float x = ;\n}", NULL), GLSL_OPT_BAD_SHADER, "shaders/a.frag:2:13");
    expect_failure(glsl_opt_optimize_file("missing.frag", NULL), GLSL_OPT_IO_ERROR, "missing.frag");
    fputs(glsl_opt_version(), stdout);
    return 0;
}
