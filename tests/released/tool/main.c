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
    SMALLEST_AREA = 32 * 32, // below it, one row can be any share of a picture
    ENOUGH_FOR_EVERY_OPTION = 2000,
};

typedef struct {
    char released[FILENAME_MAX];
    const char *tool, *folder;
    int drawn, passed_over, differing;
} comparison;

typedef struct {
    int changed, first; // transparent pixels' colours count
    int seen_changed;   // those that show in either picture
} pixel_changes;

static pixel_changes count_changes(const stbi_us *a, const stbi_us *b, int count) {
    pixel_changes found = {0};
    for (int n = 0; n < count; n++, a += 4, b += 4) {
        const bool differs = memcmp(a, b, 4 * sizeof *a) != 0, is_seen = a[3] || b[3];
        if (differs && found.changed++ == 0)
            found.first = n;
        found.seen_changed += is_seen && differs;
    }
    return found;
}

// Gives false if the pictures are the same, or differ no more than the case's corrections allow.
static bool describe_difference(comparison *all, const tool_case *one, char *text, size_t size) {
    const char *a_path = "released.png", *b_path = "tree.png";
    int width, height, b_width, b_height;
    stbi_us *a = stbi_load_16(a_path, &width, &height, NULL, 4);
    stbi_us *b = stbi_load_16(b_path, &b_width, &b_height, NULL, 4);
    const bool are_alike = a && b && width == b_width && height == b_height &&
                           stbi_is_16_bit(a_path) == stbi_is_16_bit(b_path);
    const pixel_changes found = count_changes(a, b, are_alike ? width * height : 0);
    stbi_image_free(a);
    stbi_image_free(b);
    if (!are_alike) {
        snprintf(text, size, "the files differ in size or depth, or cannot be read");
        return true;
    }
    snprintf(text, size, "%d pixels differ, from %d,%d", found.changed, found.first % width,
             found.first / width);
    const double share = corrected_share(one);
    const int area = width * height > SMALLEST_AREA ? width * height : SMALLEST_AREA;
    const bool is_corrected = share > 0 && found.seen_changed <= share * area;
    all->passed_over += found.changed > 0 && is_corrected;
    return found.changed > 0 && !is_corrected;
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
    const int expected = run_and_mend_case(one, all->released, "released.png", one_in(20));
    char difference[128];
    const int status = run_case(one, all->tool, "tree.png");
    snprintf(difference, sizeof difference, "the exit status is %d, not %d", status, expected);
    const bool differs =
        status != expected ||
        (status == 0 && (describe_difference(all, one, difference, sizeof difference) ||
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
           "%d changed by a correction\n",
           all->differing, cases, seed, all->drawn, cases - all->drawn, all->passed_over);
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
