#include "bars/mask/mask.h"

#include <stdlib.h>

#include "bars/mask/survey.h"
#include "core/context.h"
#include "core/image.h"

// The shape is the channel's share of the way from the outside tone to the inside one.
static rbar_status extract_shape(rbar_image *shape, rbar_context *context, const rbar_image *mask,
                                 mask_tones tones) {
    TRY(rbar_image_create(context, mask->width, mask->height, RBAR_RGBA8, shape));
    const double scale = 255.0 / (tones.inside - tones.outside);
    for (int y = 0; y < mask->height; y++) {
        uint8_t *row = image_row(shape, y);
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)tones.channel);
            row[4 * x + 3] = (uint8_t)(clampd((value - tones.outside) * scale, 0, 255) + 0.5);
        }
    }
    return RBAR_OK;
}

// Whether an opaque mask is a shape. If it is one of two tones, they are put in `tones`.
static bool is_opaque_shape(const rbar_bar_desc *desc, mask_survey survey, mask_tones *tones) {
    // A blue ring on black is flat in red, so the other channels get their say.
    bool flat = rbar_priv_mask_is_flat(&desc->mask, &survey);
    const bool forced = desc->mask_mode == RBAR_MASK_SHAPE, chosen_is_flat = flat;
    for (rbar_channel other = RBAR_CHANNEL_R; flat && other < RBAR_CHANNEL_A; other++) {
        survey = rbar_priv_mask_survey(&desc->mask, other);
        flat = rbar_priv_mask_is_flat(&desc->mask, &survey);
    }
    if (flat)
        return true;
    const mask_tones found = rbar_priv_mask_tones(&desc->mask, &survey);
    if (!forced && !rbar_priv_mask_has_two_tones(&desc->mask, found))
        return chosen_is_flat;
    *tones = found;
    return true;
}

static bool is_shape(const rbar_bar_desc *desc, const mask_survey *survey, mask_tones *tones) {
    if (desc->mask_mode == RBAR_MASK_ORDER)
        return false;
    if (survey->opaque)
        return is_opaque_shape(desc, *survey, tones);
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

static int alpha_at(const rbar_image *shape, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < shape->width && y < shape->height;
    return inside ? image_row(shape, y)[4 * x + 3] : 0;
}

// A half-transparent texel that was blended with a backdrop would fill ahead of its neighbours, as
// a line along the outline. If it is far off its most opaque neighbour's slope, it takes that
// order.
static void mend_outline_texel(const order_field *field, const rbar_image *shape, int x, int y) {
    int most = alpha_at(shape, x, y), dx = 0, dy = 0;
    if (most == 0 || most == 255)
        return;
    for (int i = 0; i < 9; i++) {
        const int neighbour = (i * 2 + 1) % 9; // the four sides come before the corners
        const int alpha = alpha_at(shape, x + neighbour % 3 - 1, y + neighbour / 3 - 1);
        if (alpha > most) {
            most = alpha;
            dx = neighbour % 3 - 1;
            dy = neighbour / 3 - 1;
        }
    }
    const float guide = field_at(field, x + dx, y + dy);
    const float slope = guide - field_at(field, x + 2 * dx, y + 2 * dy); // NaN mends nothing
    const float error = fabsf(*field_texel(field, x, y) - (guide + slope));
    // More than a backdrop could have caused is a jump in the order, and stays.
    const float backdrop = 1 - (float)alpha_at(shape, x, y) / 255;
    if (error > fabsf(slope) + 1.5F / 255 && error < minf(backdrop + 2.0F / 255, 0.9F))
        *field_texel(field, x, y) = guide;
}

static rbar_status refine_order(mask_reading *reading, rbar_context *context, bool coarse) {
    for (int y = 0; y < reading->field.height; y++)
        for (int x = 0; x < reading->field.width; x++)
            mend_outline_texel(&reading->field, &reading->shape, x, y);
    return coarse ? rbar_priv_field_smooth(&reading->field, context) : RBAR_OK;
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
    TRY(extract_shape(&reading->shape, context, &desc->mask, tones));
    if (reading->info.is_shape)
        return RBAR_OK;
    TRY(extract_order(&reading->field, context, desc, &survey));
    return desc->no_aa ? RBAR_OK : refine_order(reading, context, survey.coarse);
}

void rbar_priv_mask_destroy(mask_reading *reading) {
    rbar_image_destroy(&reading->shape);
    free(reading->field.order);
}
