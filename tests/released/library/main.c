// hashes SEED CASES prints a line for each random bar, with hashes of what the library makes of it.
// hashes SEED CASES CASE prints that case's pixels too, one to a line, for diff.
#include <stdio.h>
#include <stdlib.h>

#include "released/library/corrections.h"
#include "released/library/describe.h"
#include "released/library/images.h"
#include "support/random.h"

enum {
    DRAWS = 3
};

static bool shows_pixels;

static void show_pixels(const rbar_image *image) {
    const ptrdiff_t size = image->format == RBAR_RGBA16 ? 8 : 4;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            printf("\n%d,%d:", x, y);
            for (ptrdiff_t n = 0; n < size; n++)
                printf(" %d", ((const uint8_t *)image->pixels)[y * image->stride + x * size + n]);
        }
    }
    putchar('\n');
}

// FNV-1a, of the rows' padding too.
static void print_and_free(const char *name, rbar_status status, const rbar_image *image) {
    uint32_t hash = 2166136261U;
    for (size_t n = 0; n < image_bytes(image); n++)
        hash = (hash ^ ((const uint8_t *)image->pixels)[n]) * 16777619U;
    printf(" %s=%d:%08x", name, (int)status, (unsigned)hash);
    if (shows_pixels)
        show_pixels(image);
    free(image->pixels);
}

static void draw(rbar_context *context, const rbar_bar_desc *desc, const rbar_bar *bar, int width,
                 int height) {
    const bool is_straight = one_in(2);
    rbar_target target = {
        .image = random_background(width, height, is_straight ? RBAR_RGBA8 : RBAR_RGBA8_PREMUL)};
    rbar_rect clip;
    if (one_in(4)) {
        clip.x = random_int(0, width / 2);
        clip.y = random_int(0, height / 2);
        clip.width = random_int(1, width - clip.x);
        clip.height = random_int(1, height - clip.y);
        target.clip = &clip;
    }
    if (one_in(5)) {
        target.x = random_int(-9, 9);
        target.y = random_int(-9, 9);
    }
    const rbar_state state = random_state();
    const char *correction = correction_of_state(desc, &state);
    if (correction) {
        printf(" (%s)", correction);
        free(target.image.pixels);
        return;
    }
    print_and_free(is_straight ? "straight" : "premultiplied",
                   rbar_bar_draw(context, &target, bar, &state), &target.image);
}

static void write_mask(rbar_context *context, const rbar_bar_desc *desc, int width, int height) {
    const rbar_image mask = clear_image(width, height, one_in(2) ? RBAR_RGBA8 : RBAR_RGBA16);
    print_and_free("mask", rbar_mask_write(context, &mask, desc, 1), &mask);
}

static void print_looks(const rbar_bar_desc *desc) {
    static const char *const kinds[] = {"ring", "image", "bar", "orb", "pie", "hue-wheel"};
    const struct {
        bool is_used;
        const char *name;
    } looks[] = {
        {desc->rotate != 0, "rotate"},
        {desc->opacity < 1, "opacity"},
        {desc->no_aa, "no_aa"},
        {desc->feather > 0, "feather"},
        {desc->slant != 0, "slant"},
        {desc->noise > 0, "noise"},
        {desc->by_area, "by_area"},
        {desc->filled.stop_count > 0, "gradient"},
        {desc->track.stop_count > 0, "track-gradient"},
        {desc->border > 0, "border"},
        {desc->texture.pixels, "texture"},
        {desc->sides > 0, "sides"},
        {desc->caps == RBAR_CAPS_ROUND, "caps"},
        {desc->segments > 0, "segments"},
        {desc->mark_count > 0, "marks"},
        {desc->life_count > 0, "lives"},
        {desc->sprite.pixels, "sprite"},
        {desc->empty.pixels, "empty"},
        {desc->mask.pixels, "mask"},
        {desc->method == RBAR_METHOD_SLICE, "slice"},
        {desc->wave > 0, "wave"},
    };
    printf(" %s direction=%d", kinds[desc->kind], (int)desc->direction);
    for (size_t n = 0; n < sizeof looks / sizeof *looks; n++)
        if (looks[n].is_used)
            printf(" %s", looks[n].name);
}

// Gives false if the bar was refused.
static bool use_bar(rbar_context *context, const rbar_bar_desc *desc, int width, int height) {
    rbar_bar *bar = NULL;
    const rbar_status status = rbar_bar_create(context, desc, &bar);
    printf(" create=%d", (int)status);
    if (status != RBAR_OK)
        return false;
    const rbar_mask_info mask = rbar_bar_mask_info(bar);
    if (desc->mask.pixels)
        printf(" info=%d,%a,%a", mask.is_shape, mask.low, mask.high);
    for (int n = 0; n < DRAWS; n++)
        draw(context, desc, bar, width, height);
    if (one_in(6))
        write_mask(context, desc, width, height);
    rbar_bar_destroy(bar);
    return true;
}

static bool run_case(rbar_context *context, long number) {
    const int width = one_in(25) ? random_int(130, 300) : random_int(4, 80);
    const int height = one_in(2) ? width : random_int(4, 80);
    described bar;
    describe_random_bar(&bar, width, height);
    printf("Case %ld: %dx%d", number, width, height);
    print_looks(&bar.desc);
    fflush(stdout); // so that a crash names its case
    const char *correction = correction_of(&bar.desc);
    const bool was_drawn = !correction && use_bar(context, &bar.desc, width, height);
    printf(" %s\n", correction ? correction : "");
    free_description(&bar);
    return was_drawn;
}

int main(int argc, char **argv) {
    // Cases take the instruction sets in turn, however many the library has. Contexts live on, as
    // in a game, so that whatever one bar leaves in them meets the next.
    rbar_context *contexts[8];
    long count = 0, drawn = 0;
    for (; count < 8 && rbar_isa_name((size_t)count); count++)
        if (rbar_context_create(&(rbar_context_desc){.isa = rbar_isa_name((size_t)count)},
                                &contexts[count]) != RBAR_OK)
            return EXIT_FAILURE;
    if (argc < 3 || count == 0)
        return EXIT_FAILURE;
    shows_pixels = argc > 3;
    const long seed = strtol(argv[1], NULL, 10);
    const long first = shows_pixels ? strtol(argv[3], NULL, 10) : 0;
    const long end = shows_pixels ? first + 1 : strtol(argv[2], NULL, 10);
    for (long number = first; number < end; number++) {
        seed_random((uint64_t)(seed * 1000003 + number));
        drawn += run_case(contexts[number % count], number);
    }
    for (long n = 0; n < count; n++)
        rbar_context_destroy(contexts[n]);
    if (drawn > (end - first) * 3 / 4)
        return EXIT_SUCCESS;
    fprintf(stderr, "Only %ld of %ld bars were drawn\n", drawn, end - first);
    return EXIT_FAILURE;
}
