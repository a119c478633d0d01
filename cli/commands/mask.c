// The mask command: a scene's order in grey, and its shape in alpha.
#include <math.h>

#include "bars/for_scenes.h"
#include "commands/commands.h"
#include "files/output.h"

static bool follows_the_fill(const picture_layer *layer) {
    return layer->bar && !is_own(layer->described, OPT_FILL);
}

static bool draw_mask(run_state *run, const picture *prepared, const rbar_image *mask) {
    rbar_bar_desc *bars = run_allocate(run, prepared->layer_count, sizeof *bars);
    bar_extras *extras = run_allocate(run, prepared->layer_count, sizeof *extras);
    NEED(bars && extras);
    size_t count = 0;
    for (size_t i = 0; i < prepared->layer_count; i++) {
        const picture_layer *layer = &prepared->layers[i];
        if (!follows_the_fill(layer))
            continue;
        bars[count] = layer->desc;
        extras[count] = layer->extras;
        // A mask cannot turn or spin.
        bars[count++].rotate = (float)fmod(layer->pose.rotate, 360);
    }
    if (count == 0)
        return FAIL("mask", "needs a bar that fills, but each layer is a mesh or has its own fill");
    return run_check(run, NULL, rbar_priv_mask_write(run->context, mask, bars, extras, count));
}

// A mask holds one rising threshold for each pixel, which not every bar comes down to.
static const char *what_is_lost(const rbar_bar_desc *desc) {
    if (desc->range_from > desc->range_to)
        return "a reversed range: what the bar empties, the mask fills";
    if (desc->life_count > 1)
        return "several life bars: the mask fills once, over all of the fill";
    const bool ends_with_its_span = desc->kind == RBAR_KIND_RING || desc->kind == RBAR_KIND_PIE ||
                                    desc->kind == RBAR_KIND_HUE_WHEEL;
    return desc->span < 360 && !ends_with_its_span
               ? "a part that never fills: what is beyond the span fills at 1"
               : NULL;
}

static void note_first_loss(const picture *prepared) {
    const char *lost = NULL;
    for (size_t i = 0; i < prepared->layer_count && !lost; i++)
        lost =
            follows_the_fill(&prepared->layers[i]) ? what_is_lost(&prepared->layers[i].desc) : NULL;
    if (lost)
        report_note(NULL, "a mask cannot hold %s", lost);
}

static bool choose_format(const settings *flags, const output_file *output, rbar_format *format) {
    const option_value *depth = &flags->of[OPT_DEPTH];
    const bool is_png = output_type(output) == RBAR_FILE_PNG;
    const bool is_deep =
        depth->source
            ? rbar_priv_same_word(rbar_priv_options[OPT_DEPTH].choices[depth->choice], "16")
            : is_png;
    *format = is_deep ? RBAR_RGBA16 : RBAR_RGBA8;
    return is_png || !is_deep || FAIL(depth->source, "16 needs a .png; TGA and BMP hold 8 bits");
}

static bool write_mask(run_state *run, const command_line *line) {
    const settings *flags = &line->flags;
    const rbar_scene *drawn;
    output_file *output;
    rbar_format format;
    scene_request request = scene_of(line);
    request.keeps_images = true;
    NEED(scene_load(run, request, &drawn));
    const picture *prepared = &drawn->prepared;
    if (!is_given(flags, OPT_OUTPUT))
        return FAIL("mask", "needs an output, such as -o mask.png");
    NEED(output_plan_image(run, flags->of[OPT_OUTPUT].text, &output));
    NEED(choose_format(flags, output, &format));

    // No alpha mode applies, since each would wipe the order under the transparent pixels.
    rbar_image mask;
    NEED(run_create_image(run, prepared->width, prepared->height, format, &mask));
    NEED(draw_mask(run, prepared, &mask));
    NEED(output_write_image(run->context, output, &mask) && output_commit());
    run_print_notes(run);
    note_first_loss(prepared);
    return !flags->of[OPT_STATS].is_on || print_picture_stats(run, drawn, 1);
}

static exit_status perform(run_state *run, const command_line *line) {
    return write_mask(run, line) ? EXIT_DONE : EXIT_ERROR;
}

const command mask_command = {
    .name = "mask",
    .usage = "[SCENE] [options] -o FILE",
    .summary = "Writes a bar's order as a greyscale mask, with its shape in alpha.",
    .examples = "  radialbar mask --sprite snake.png --direction follow -o order.png\n",
    .max_operands = 1,
    .perform = perform,
};
