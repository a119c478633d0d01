// What a scene's author might not expect of it, with the remedy.
#include <math.h>

#include "scene/options/rules.h"
#include "scene/picture/picture.h"

static bool note_mask(memory_pool *pool, const settings *values, rbar_mask_info mask) {
    const option_value *of = values->of;
    const char *path = of[OPT_MASK].image.path;
    if (mask.is_shape && of[OPT_MASK_MODE].choice == RBAR_MASK_AUTO &&
        rbar_priv_direction_of(values) != RBAR_DIRECTION_FOLLOW)
        return rbar_priv_pool_note(
            pool, path, "has no ramp, so it is taken as a shape and filled by --direction %s",
            rbar_priv_options[OPT_DIRECTION].choices[of[OPT_DIRECTION].choice]);
    if (!mask.is_shape && !of[OPT_NORMALIZE].is_on && mask.high - mask.low < 0.5F)
        return rbar_priv_pool_note(
            pool, path, "its ramp spans only %.2f to %.2f; --normalize stretches it to 0..1",
            (double)mask.low, (double)mask.high);
    return true;
}

static bool note_proportions(scene_maker *maker, const settings *values, option_id id) {
    rbar_image image;
    NEED(rbar_priv_load_image_option(maker, values, id, &image));
    const double width = values->of[OPT_BOX].numbers[2], height = values->of[OPT_BOX].numbers[3];
    // A box that is only rounded to whole pixels, in either direction, keeps the proportions.
    const double skew = fabs(width * image.height - height * image.width);
    return skew <= 0.5 * fmax(image.width, image.height) ||
           rbar_priv_pool_note(
               maker->pool, values->of[id].image.path,
               "stretching the %s from %dx%d to %gx%g changes its proportions; see --box",
               rbar_priv_options[id].name, image.width, image.height, width, height);
}

static bool note_overridden(memory_pool *pool, const scene *described, option_id id) {
    bool is_overridden = is_given(&described->top, id) && !described->top.of[id].is_preset &&
                         !rbar_priv_picture_uses(described, id);
    for (size_t i = 0; i < described->layer_count; i++) {
        const scene_layer *layer = &described->layers[i];
        is_overridden &= is_own(layer, id) || layer->refusal[id];
    }
    return !is_overridden ||
           rbar_priv_pool_note(pool, described->top.of[id].source,
                               "reaches no layer, as each that could take it has its own");
}

bool rbar_priv_note_surprises(scene_maker *maker, const scene *described) {
    static const option_id stretched[] = {OPT_SPRITE, OPT_MASK, OPT_EMPTY};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        NEED(note_overridden(maker->pool, described, id));
    for (size_t i = 0; i < described->layer_count; i++) {
        const settings *values = &described->layers[i].values;
        if (is_given(values, OPT_MASK))
            NEED(note_mask(maker->pool, values, *described->layers[i].mask));
        for (size_t j = 0; j < COUNT_OF(stretched); j++)
            NEED(!is_given(values, stretched[j]) || note_proportions(maker, values, stretched[j]));
    }
    return true;
}
