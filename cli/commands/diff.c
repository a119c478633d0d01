#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "files/input.h"
#include "files/output.h"

enum {
    ALPHA = 3,
    LEVEL = 257, // one step of 8 bits, in 16
};

typedef struct wide_pixel {
    uint16_t channel[4];
} wide_pixel;

typedef struct comparison {
    rbar_image a, b;
    int tolerance;
    rbar_image marks; // absent without an output
    long differing;
    int largest;
} comparison;

static uint8_t *pixel_at(const rbar_image *image, int x, int y) {
    const ptrdiff_t size = image->format == RBAR_RGBA16 ? 8 : 4;
    const ptrdiff_t stride = image->stride ? image->stride : image->width * size;
    return (uint8_t *)image->pixels + y * stride + x * size;
}

// A 16-bit picture is rounded to 8 bits if the other has no more.
static wide_pixel read_pixel(const rbar_image *image, const rbar_image *other, int x, int y) {
    const uint8_t *bytes = pixel_at(image, x, y);
    wide_pixel pixel = {0};
    if (image->format == RBAR_RGBA16)
        memcpy(&pixel, bytes, sizeof pixel);
    for (int c = 0; c < 4; c++) {
        if (image->format != RBAR_RGBA16)
            pixel.channel[c] = (uint16_t)(bytes[c] * LEVEL);
        else if (other->format != RBAR_RGBA16)
            pixel.channel[c] = (uint16_t)((pixel.channel[c] + LEVEL / 2) / LEVEL * LEVEL);
    }
    return pixel;
}

// In levels of 255, rounded up so that no difference passes for none.
static int difference(wide_pixel a, wide_pixel b) {
    const bool both_have_color = a.channel[ALPHA] > 0 && b.channel[ALPHA] > 0;
    int largest = 0;
    for (int c = both_have_color ? 0 : ALPHA; c < 4; c++) {
        const int distance = abs(a.channel[c] - b.channel[c]);
        largest = distance > largest ? distance : largest;
    }
    return (largest + LEVEL - 1) / LEVEL;
}

// Red where the pictures differ, and elsewhere a dim grey ghost to find one's way by.
static void mark(uint8_t *rgba, wide_pixel pixel, bool differs) {
    const int brightness = (pixel.channel[0] + pixel.channel[1] + pixel.channel[2]) / (3 * LEVEL);
    const uint8_t ghost = (uint8_t)((32 + brightness / 4) * (pixel.channel[ALPHA] / LEVEL) / 255);
    rgba[0] = differs ? 255 : ghost;
    rgba[1] = rgba[2] = differs ? 0 : ghost;
    rgba[ALPHA] = 255;
}

static void compare(comparison *pair) {
    for (int y = 0; y < pair->a.height; y++) {
        for (int x = 0; x < pair->a.width; x++) {
            const wide_pixel a = read_pixel(&pair->a, &pair->b, x, y);
            const int levels = difference(a, read_pixel(&pair->b, &pair->a, x, y));
            pair->differing += levels > pair->tolerance;
            pair->largest = levels > pair->largest ? levels : pair->largest;
            if (pair->marks.pixels)
                mark(pixel_at(&pair->marks, x, y), a, levels > pair->tolerance);
        }
    }
}

static bool judge(run_state *run, const command_line *line, output_file *output, phrase *verdict,
                  comparison *pair) {
    NEED(!output || run_create_image(run, pair->a.width, pair->a.height, RBAR_RGBA8, &pair->marks));
    pair->tolerance = (int)number_of(&line->flags, OPT_TOLERANCE);
    compare(pair);
    rbar_priv_phrase_add(verdict, "differing pixels: %ld\nlargest difference: %d\n",
                         pair->differing, pair->largest);
    return !output || (output_write_image(run->context, output, &pair->marks) && output_commit());
}

static bool diff(run_state *run, const command_line *line, bool *are_alike) {
    const settings *flags = &line->flags;
    comparison pair = {0};
    output_file *output = NULL;
    NEED(input_load_image(run, line->operands[0], &pair.a));
    NEED(input_load_image(run, line->operands[1], &pair.b));
    if (is_given(flags, OPT_OUTPUT))
        NEED(output_plan_image(run, flags->of[OPT_OUTPUT].text, &output));

    phrase verdict = {0};
    if (pair.a.width == pair.b.width && pair.a.height == pair.b.height) {
        NEED(judge(run, line, output, &verdict, &pair));
        *are_alike = (double)pair.differing <= number_of(flags, OPT_MAX_PIXELS);
    } else {
        rbar_priv_phrase_add(&verdict, "the sizes differ: %dx%d and %dx%d%s\n", pair.a.width,
                             pair.a.height, pair.b.width, pair.b.height,
                             output ? "; no picture was written" : "");
    }
    if (!flags->of[OPT_QUIET].is_on)
        (void)fputs(verdict.text, output && output_is_stdout(output) ? stderr : stdout);
    if (flags->of[OPT_STATS].is_on)
        print_run_stats(run, 1);
    return true;
}

static exit_status perform(run_state *run, const command_line *line) {
    bool are_alike = false;
    if (!diff(run, line, &are_alike))
        return EXIT_ERROR;
    return are_alike ? EXIT_DONE : EXIT_DIFFERENT;
}

const command diff_command = {
    .name = "diff",
    .usage = "A B [options]",
    .summary = "Compares two pictures, and exits with 1 if they differ. -o marks where.",
    .examples = "  radialbar diff golden.png out.png\n"
                "  radialbar diff golden.png out.png --tolerance 2 --max-pixels 10 -o where.png\n",
    .min_operands = 2,
    .max_operands = 2,
    .perform = perform,
};
