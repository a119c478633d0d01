#include "bars/mask/mask.h"

#include <stdlib.h>

#include "bars/mask/survey.h"
#include "core/context.h"
#include "core/image.h"

// The shape is the channel's share of the way from the outside tone to the inside one.
static rbar_status extract_shape(mask_reading *reading, rbar_context *context,
                                 const rbar_image *mask, mask_tones tones) {
    if (tones.channel == RBAR_CHANNEL_A && tones.inside - tones.outside == WIDE_MAX &&
        mask->format == RBAR_RGBA8) {
        reading->shape = *mask;
        return RBAR_OK;
    }
    TRY(rbar_image_create(context, mask->width, mask->height, RBAR_RGBA8, &reading->copy));
    reading->shape = reading->copy;
    const double scale = 255.0 / (tones.inside - tones.outside);
    for (int y = 0; y < mask->height; y++) {
        uint8_t *row = image_row(&reading->copy, y);
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)tones.channel);
            row[4 * x + 3] = (uint8_t)(clampd((value - tones.outside) * scale, 0, 255) + 0.5);
        }
    }
    return RBAR_OK;
}

static int contrast(const mask_survey *survey) {
    return survey->high - survey->low;
}

// Whether an opaque mask is a shape. If it is one of two tones, they are put in `tones`.
static bool is_opaque_shape(const rbar_bar_desc *desc, const mask_survey *chosen,
                            mask_tones *tones) {
    // A blue ring on black has only noise in red, so a far clearer channel has its say.
    mask_survey clearest = *chosen;
    for (rbar_channel channel = 0; channel < RBAR_CHANNEL_A && contrast(chosen) < WIDE_MAX * 2 / 3;
         channel++) {
        const mask_survey other = rbar_priv_mask_survey(&desc->mask, channel);
        if (contrast(&other) > maxi(contrast(&clearest), contrast(chosen) * 3 / 2))
            clearest = other;
    }
    if (contrast(&clearest) <= FLAT_TOLERANCE)
        return true;
    const mask_tones found = rbar_priv_mask_tones(&desc->mask, &clearest);
    if (desc->mask_mode == RBAR_MASK_AUTO && !rbar_priv_mask_has_two_tones(&desc->mask, found))
        return rbar_priv_mask_is_flat(&desc->mask, chosen);
    *tones = rbar_priv_mask_denoised(&desc->mask, found);
    return true;
}

static bool is_shape(const rbar_bar_desc *desc, const mask_survey *survey, mask_tones *tones) {
    if (desc->mask_mode == RBAR_MASK_ORDER)
        return false;
    if (survey->least_alpha > WIDE_MAX * 0.95)
        return is_opaque_shape(desc, survey, tones);
    return desc->mask_mode == RBAR_MASK_SHAPE || rbar_priv_mask_is_flat(&desc->mask, survey);
}

static rbar_status extract_order(order_field *field, rbar_context *context,
                                 const rbar_bar_desc *desc, const mask_survey *survey) {
    const rbar_image *mask = &desc->mask;
    const bool stretch = desc->normalize && survey->high > survey->low;
    const int low = stretch ? survey->low : 0, high = stretch ? survey->high : WIDE_MAX;
    *field = (order_field){mask->width, mask->height,
                           malloc((size_t)mask->width * (size_t)mask->height * sizeof(float)),
                           (survey->coarse ? (float)WIDE_LEVEL : 1) / (float)(high - low)};
    if (!field->order)
        return OUT_OF_MEMORY(context);
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)desc->channel);
            const float order =
                (float)(desc->invert ? high - value : value - low) / (float)(high - low);
            *field_texel(field, x, y) = read_alpha(mask, x, y) ? order : NAN;
        }
    }
    return RBAR_OK;
}

rbar_status rbar_priv_mask_read(mask_reading *reading, rbar_context *context,
                                const rbar_bar_desc *desc) {
    const mask_survey survey = rbar_priv_mask_survey(&desc->mask, desc->channel);
    mask_tones tones = {RBAR_CHANNEL_A, 0, WIDE_MAX};
    *reading =
        (mask_reading){.info = {is_shape(desc, &survey, &tones), (float)survey.low / WIDE_MAX,
                                (float)survey.high / WIDE_MAX}};
    // Alpha that holds the order cannot also say how opaque the bar is, only where it is.
    if (!reading->info.is_shape && desc->channel == RBAR_CHANNEL_A)
        tones.inside = 1;
    TRY(extract_shape(reading, context, &desc->mask, tones));
    if (reading->info.is_shape)
        return RBAR_OK;
    TRY(extract_order(&reading->field, context, desc, &survey));
    // Hard edges go by the very values, and 16 bits come from a program that meant them.
    if (desc->no_aa || !survey.coarse)
        return RBAR_OK;
    // A bled mask has no backdrop to spoil its outline, so what seems off there is meant.
    if (survey.least_alpha < survey.most_alpha && !survey.bled)
        TRY(rbar_priv_field_mend_outline(&reading->field, context, &reading->shape));
    return rbar_priv_field_smooth(&reading->field, context);
}

void rbar_priv_mask_destroy(mask_reading *reading) {
    rbar_image_destroy(&reading->copy);
    free(reading->field.order);
}
