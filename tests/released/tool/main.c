// compare_tools RELEASED TOOL FOLDER SEED CASES runs random cases with the release's tool and with
// another, in the folder of the inputs, and asks for the same exit status, pixels and metadata.
#define _POSIX_C_SOURCE 200809L

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "released/tool/corrections.h"
#include "released/tool/generate.h"
#include "released/tool/metadata.h"
#include "released/tool/run.h"
#include "released/tool/tally.h"
#include "support/random.h"

enum {
    MAX_SHOWN = 12,
    ENOUGH_FOR_EVERY_OPTION = 2000,
};

typedef struct {
    char released[FILENAME_MAX];
    const char *tool, *folder;
    int drawn, passed_over, differing;
} comparison;

// Transparent pixels' colours count, and so does the depth. Gives false if all is the same.
static bool describe_difference(const char *a_path, const char *b_path, char *text, size_t size) {
    int width, height, b_width, b_height;
    stbi_us *a = stbi_load_16(a_path, &width, &height, NULL, 4);
    stbi_us *b = stbi_load_16(b_path, &b_width, &b_height, NULL, 4);
    const bool are_alike = a && b && width == b_width && height == b_height &&
                           stbi_is_16_bit(a_path) == stbi_is_16_bit(b_path);
    int count = 0, first = 0;
    for (int n = 0; are_alike && n < width * height; n++)
        if (memcmp(a + 4 * (size_t)n, b + 4 * (size_t)n, 4 * sizeof *a) != 0 && count++ == 0)
            first = n;
    if (are_alike)
        snprintf(text, size, "%d pixels differ, from %d,%d", count, first % width, first / width);
    else
        snprintf(text, size, "the files differ in size or depth, or cannot be read");
    stbi_image_free(a);
    stbi_image_free(b);
    return !are_alike || count > 0;
}

static void report(comparison *all, int number, const tool_case *one, const char *difference) {
    if (all->differing++ >= MAX_SHOWN)
        return;
    printf("Case %d: %s\n  cd %s &&", number, difference, all->folder);
    case_print(one, all->tool, "tree.png");
}

// Gives false if the case differs.
static bool compare_case(comparison *all, int number, tool_case *one) {
    // A few keep their clashes, to see that they are still refused.
    const int expected = one_in(20) ? run_case(one, all->released, "released.png")
                                    : run_and_mend_case(one, all->released, "released.png");
    const char *correction = correction_of(one);
    if (correction) {
        all->passed_over++;
        return true;
    }
    char difference[128];
    const int status = run_case(one, all->tool, "tree.png");
    snprintf(difference, sizeof difference, "the exit status is %d, not %d", status, expected);
    const bool differs =
        status != expected ||
        (status == 0 &&
         (describe_difference("released.png", "tree.png", difference, sizeof difference) ||
          describe_metadata_difference(one, difference, sizeof difference)));
    if (differs)
        report(all, number, one, difference);
    if (expected == 0) {
        all->drawn++;
        tally_add(one);
    }
    return !differs;
}

static bool conclude(const comparison *all, long seed, int cases) {
    const bool drew_enough = cases > 0 && all->drawn >= cases * 3 / 4;
    if (!drew_enough)
        printf("Too few cases drew anything\n");
    const bool is_complete = cases < ENOUGH_FOR_EVERY_OPTION || tally_is_complete();
    if (all->differing)
        printf("The release's tool is %s\n", all->released);
    printf("The tool differs from the release in %d of %d cases of seed %ld: %d drawn, %d refused, "
           "%d passed over\n",
           all->differing, cases, seed, all->drawn, cases - all->drawn - all->passed_over,
           all->passed_over);
    return drew_enough && is_complete && !all->differing;
}

int main(int argc, char **argv) {
    if (argc != 6) {
        fputs("Usage: compare_tools RELEASED TOOL FOLDER SEED CASES\n", stderr);
        return EXIT_FAILURE;
    }
    comparison all = {.tool = argv[2], .folder = argv[3]};
    const long seed = strtol(argv[4], NULL, 10);
    const int cases = (int)strtol(argv[5], NULL, 10);
    char table[FILENAME_MAX];
    snprintf(all.released, sizeof all.released, "%s/build/radialbar", argv[1]);
    snprintf(table, sizeof table, "%s/cli/options/table.def", argv[1]);
    if (!tally_start(table) || chdir(all.folder) != 0) {
        fprintf(stderr, "Cannot read the options in %s, or enter %s\n", table, all.folder);
        return EXIT_FAILURE;
    }
    static tool_case one;
    for (int number = 0; number < cases; number++) {
        seed_random((uint64_t)seed * 1000003 + (uint64_t)number);
        random_case(number, &one);
        if (compare_case(&all, number, &one) && *one.scene)
            remove(one.scene);
    }
    return conclude(&all, seed, cases) ? EXIT_SUCCESS : EXIT_FAILURE;
}
