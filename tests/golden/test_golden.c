// Runs each line of cases.txt through the tool, on every instruction set, and compares the pixels
// with testdata/golden. With --renew it writes those pictures instead.
#define _POSIX_C_SOURCE 200809L

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "support/picture.h"

#define RESULTS BUILD_DIR "/tests/golden"

enum {
    MAX_CASES = 256,
    MAX_WORDS = 64,
    MAX_TEXT = 512,
    MAX_FILE_SIZE = 1 << 20,
};

typedef struct {
    char line[MAX_TEXT];
    char *words[MAX_WORDS]; // the name, then the arguments
    char golden[MAX_TEXT];
} golden_case;

extern char **environ;

// Gives the exit status, or -1 if there was none.
static int run(char *const arguments[]) {
    pid_t child;
    int status;
    if (posix_spawn(&child, BUILD_DIR "/radialbar", NULL, NULL, arguments, environ) != 0 ||
        waitpid(child, &status, 0) != child)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void render(const golden_case *test, const char *isa, char *output) {
    char *arguments[MAX_WORDS + 8] = {"radialbar", "render", "--quiet", "--isa",
                                      (char *)isa, "-o",     output};
    memcpy(&arguments[7], &test->words[1], (MAX_WORDS - 1) * sizeof *arguments);
    EXPECT(run(arguments) == 0, "%s was not drawn", output);
}

static rbar_image load(const char *path) {
    void *bytes = case_memory(MAX_FILE_SIZE);
    FILE *file = fopen(path, "rb");
    EXPECT(file, "%s is missing; `make golden` draws it", path);
    const size_t size = fread(bytes, 1, MAX_FILE_SIZE, file);
    fclose(file);
    rbar_image decoded;
    EXPECT_OK(rbar_image_decode(test_context(), bytes, size, &decoded));
    const rbar_image picture = copy_of_picture(decoded);
    rbar_image_destroy(&decoded);
    return picture;
}

// The colour of transparent pixels counts too, since engines show it.
static bool same_pixels(rbar_image a, rbar_image b) {
    return a.width == b.width && a.height == b.height && a.format == b.format &&
           memcmp(a.pixels, b.pixels, (size_t)(a.stride * a.height)) == 0;
}

static void check(void **state) {
    golden_case *test = *state;
    for (size_t i = 0; i < count_isas(); i++) {
        const char *isa = rbar_isa_name(i);
        char drawn[MAX_TEXT], marked[MAX_TEXT];
        snprintf(drawn, sizeof drawn, RESULTS "/%s.%s.png", test->words[0], isa);
        snprintf(marked, sizeof marked, RESULTS "/%s.%s.diff.png", test->words[0], isa);
        remove(marked);
        render(test, isa, drawn);
        if (same_pixels(load(drawn), load(test->golden)))
            continue;
        run((char *[]){"radialbar", "diff", test->golden, drawn, "-o", marked, NULL});
        fail_at(__FILE__, __LINE__, "%s differs from %s; see %s", drawn, test->golden, marked);
    }
}

static void renew(void **state) {
    golden_case *test = *state;
    render(test, "portable", test->golden);
}

// Gives false for a blank line or a comment.
static bool parse(golden_case *test) {
    char *rest = NULL;
    for (size_t i = 0; i + 1 < MAX_WORDS; i++)
        test->words[i] = strtok_r(i == 0 ? test->line : NULL, " \r\n", &rest);
    if (!test->words[0] || test->words[0][0] == '#')
        return false;
    snprintf(test->golden, sizeof test->golden, "testdata/golden/%s.png", test->words[0]);
    return true;
}

int main(int argc, char **argv) {
    static golden_case cases[MAX_CASES];
    static struct CMUnitTest tests[MAX_CASES];
    const bool renewing = argc > 1 && strcmp(argv[1], "--renew") == 0;
    FILE *list = fopen("tests/golden/cases.txt", "r");
    EXPECT(list, "the list of cases is missing; run this from the project's root");
    size_t count = 0;
    while (fgets(cases[count].line, MAX_TEXT, list)) {
        golden_case *test = &cases[count];
        if (parse(test))
            tests[count++] = (struct CMUnitTest){.name = test->words[0],
                                                 .test_func = renewing ? renew : check,
                                                 .initial_state = test};
        EXPECT(count < MAX_CASES, "there are too many cases");
    }
    fclose(list);
    EXPECT(count > 0, "there are no cases");
    return _cmocka_run_group_tests("golden", tests, count, NULL, NULL) ? EXIT_FAILURE
                                                                       : EXIT_SUCCESS;
}
