#include <math.h>

#include "picture/picture.h"

// Layers that inherit one mask share its source, and it earns one note.
static bool is_first_use(const scene *described, size_t index, option_id id) {
    const char *source = described->layers[index].values.of[id].source;
    for (size_t i = 0; i < index; i++)
        TRY(described->layers[i].values.of[id].source != source);
    return source != NULL;
}

static void note_mask(const settings *values, rbar_mask_info mask) {
    const option_value *of = values->of;
    const char *path = of[OPT_MASK].image.path;
    if (mask.is_shape && of[OPT_MASK_MODE].choice == RBAR_MASK_AUTO)
        report_note(path, "has no ramp, so it is taken as a shape and filled by --direction %s",
                    options[OPT_DIRECTION].choices[of[OPT_DIRECTION].choice]);
    if (!mask.is_shape && !of[OPT_NORMALIZE].is_on && mask.high - mask.low < 0.5F)
        report_note(path, "its ramp spans only %.2f to %.2f; --normalize stretches it to 0..1",
                    (double)mask.low, (double)mask.high);
}

static bool note_proportions(run_state *run, const settings *values, option_id id) {
    rbar_image image;
    TRY(load_image_option(run, values, id, &image));
    const double width = values->of[OPT_BOX].numbers[2], height = values->of[OPT_BOX].numbers[3];
    // A box that is only rounded to whole pixels, in either direction, keeps the proportions.
    const double skew = fabs(width * image.height - height * image.width);
    if (skew > 0.5 * fmax(image.width, image.height))
        report_note(
            values->of[id].image.path,
            "stretching the %s from %dx%d to %gx%g changes its proportions; --box places it",
            options[id].name, image.width, image.height, width, height);
    return true;
}

static void note_overridden(const scene *described) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool is_overridden = is_given(&described->top, id);
        for (size_t i = 0; i < described->layer_count; i++) {
            const scene_layer *layer = &described->layers[i];
            is_overridden &= is_given(&layer->values, id) && !layer->is_inherited[id];
        }
        if (is_overridden)
            report_note(described->top.of[id].source, "reaches no layer, as each has its own");
    }
}

bool picture_print_notes(run_state *run, const scene *described, const picture *prepared) {
    static const option_id stretched[] = {OPT_SPRITE, OPT_MASK, OPT_EMPTY};
    note_overridden(described);
    for (size_t i = 0; i < described->layer_count; i++) {
        const settings *values = &described->layers[i].values;
        if (is_first_use(described, i, OPT_MASK))
            note_mask(values, rbar_bar_mask_info(prepared->layers[i].bar));
        for (size_t j = 0; j < COUNT_OF(stretched); j++)
            TRY(!is_given(values, stretched[j]) || note_proportions(run, values, stretched[j]));
    }
    return true;
}
