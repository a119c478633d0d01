// Checks a bar's description, so that preparing it need not.
#include <float.h>

#include "bars/draft.h"
#include "core/context.h"
#include "core/image.h"

#define FAR ((double)RBAR_MAX_COORDINATE)
#define TINY 1e-6 // stands for "above 0", with room to divide by it

typedef struct {
    const char *name;
    double value, low, high;
} number_rule;

static rbar_status check_numbers(rbar_context *context, const number_rule *rules, size_t count) {
    for (const number_rule *rule = rules; rule < rules + count; rule++) {
        if (!isfinite(rule->value))
            return FAIL(context, RBAR_INVALID, "%s is not a finite number", rule->name);
        if (rule->value < rule->low && rule->low == TINY)
            return FAIL(context, RBAR_INVALID, "%s is %g, but must be above 0", rule->name,
                        rule->value);
        if (rule->value < rule->low)
            return FAIL(context, rule->low == -FAR ? RBAR_LIMIT : RBAR_INVALID,
                        "%s is %g, but must be at least %.10g", rule->name, rule->value, rule->low);
        if (rule->value > rule->high)
            return FAIL(context, rule->high == FAR ? RBAR_LIMIT : RBAR_INVALID,
                        "%s is %g, but must be at most %.10g", rule->name, rule->value, rule->high);
    }
    return RBAR_OK;
}

#define CHECK_NUMBERS(context, ...)                                                                \
    check_numbers(context, (const number_rule[]){__VA_ARGS__},                                     \
                  sizeof((const number_rule[]){__VA_ARGS__}) / sizeof(number_rule))

static rbar_status check_color(rbar_context *context, const char *name, rbar_color color) {
    if (!isfinite(color.r) || !isfinite(color.g) || !isfinite(color.b) || !isfinite(color.a))
        return FAIL(context, RBAR_INVALID, "%s has a channel that is not a finite number", name);
    return RBAR_OK;
}

static rbar_status check_source(rbar_context *context, const char *name, const rbar_image *image) {
    if (!image->pixels)
        return RBAR_OK;
    TRY(rbar_priv_check_image(context, name, image));
    return rbar_priv_check_size(context, name, image->width, image->height);
}

static rbar_status check_image_bar(rbar_context *context, const rbar_bar_desc *desc) {
    TRY(CHECK_NUMBERS(context, {"the filter", desc->filter, 0, RBAR_FILTER_NEAREST},
                      {"the way of measuring angles", desc->angles, 0, RBAR_ANGLES_TRUE},
                      {"the kind of bounds", desc->bounds, 0, RBAR_BOUNDS_VISIBLE},
                      {"the mask mode", desc->mask_mode, 0, RBAR_MASK_SHAPE},
                      {"the channel", desc->channel, 0, RBAR_CHANNEL_A}));
    TRY(check_source(context, "the sprite", &desc->sprite));
    TRY(check_source(context, "the empty look", &desc->empty));
    return check_source(context, "the mask", &desc->mask);
}

rbar_status rbar_priv_check_bar(rbar_context *context, const rbar_bar_desc *desc) {
    const rbar_point center = desc->center ? *desc->center : (rbar_point){0};
    TRY(CHECK_NUMBERS(
        context, {"the kind", desc->kind, 0, RBAR_KIND_IMAGE},
        {"the box's x", desc->box.x, -FAR, FAR}, {"the box's y", desc->box.y, -FAR, FAR},
        {"the box's width", desc->box.width, TINY, FAR},
        {"the box's height", desc->box.height, TINY, FAR}, {"the center's x", center.x, -FAR, FAR},
        {"the center's y", center.y, -FAR, FAR},
        {"the direction", desc->direction, 0, RBAR_DIRECTION_INWARD},
        {"the start", desc->start, -FLT_MAX, FLT_MAX}, {"the span", desc->span, TINY, 360},
        {"the feather", desc->feather, 0, 1}));
    TRY(check_color(context, "the filled paint", desc->filled.color));
    TRY(check_color(context, "the track", desc->track.color));
    if (desc->kind == RBAR_KIND_IMAGE)
        return check_image_bar(context, desc);
    return CHECK_NUMBERS(context, {"the radius", desc->radius, TINY, FAR},
                         {"the thickness", desc->thickness, TINY, FLT_MAX});
}
