// Mends the order of a mask's outline from its core: the texels well inside its opaque part.
#include <stdlib.h>

#include "bars/geometry/nearest.h"
#include "bars/mask/field.h"
#include "core/context.h"
#include "core/image.h"

enum {
    CORE_MARGIN = 2,  // how far ringing reaches in
    WIDEST_FADE = 32, // of an outline that is still mended
};

#define DAMAGED_SHARE 0.15

typedef struct {
    order_field *field;
    const rbar_image *shape;
    int most_alpha;
    bool is_damaged; // then it is mended, and until then only checked
} outline_mender;

static int alpha_at(const rbar_image *shape, int x, int y) {
    return image_row(shape,
                     clampi(y, 0, shape->height - 1))[4 * clampi(x, 0, shape->width - 1) + 3];
}

static bool is_core(const outline_mender *mender, int x, int y) {
    for (int i = 4; i < 13; i++) { // the texel itself comes first
        const int dx = (i % 3 - 1) * CORE_MARGIN, dy = (i % 9 / 3 - 1) * CORE_MARGIN;
        if (alpha_at(mender->shape, x + dx, y + dy) < mender->most_alpha - 4)
            return false;
    }
    return true;
}

// The slope, with its sign, on the side that stays in the core, or else on the gentler side.
static double core_slope(const outline_mender *mender, int x, int y, int dx, int dy) {
    const order_field *field = mender->field;
    const float here = field_at(field, x, y);
    const float back = here - field_at(field, x - dx, y - dy),
                ahead = field_at(field, x + dx, y + dy) - here;
    const bool core_back = is_core(mender, x - dx, y - dy),
               core_ahead = is_core(mender, x + dx, y + dy);
    const bool go_back =
        core_back != core_ahead ? core_back : isnan(ahead) || fabsf(back) < fabsf(ahead);
    const float change = go_back ? back : ahead;
    return isnan(change) ? 0 : change / CORE_MARGIN;
}

// The order that a texel should have, or NaN if it seems right as it is.
static float better_order(const outline_mender *mender, int x, int y, int core_x, int core_y) {
    const order_field *field = mender->field;
    const vec2 offset = {x - core_x, y - core_y};
    const double distance = vec2_length(offset);
    const int alpha = alpha_at(mender->shape, x, y);
    const int halfway = alpha_at(mender->shape, (x + core_x) / 2, (y + core_y) / 2);
    const bool on_outline = distance < 2 * CORE_MARGIN ? halfway + 16 >= alpha : halfway > alpha;
    if (!on_outline || distance > WIDEST_FADE)
        return NAN;
    const vec2 slope = {core_slope(mender, core_x, core_y, CORE_MARGIN, 0),
                        core_slope(mender, core_x, core_y, 0, CORE_MARGIN)};
    // An 8-bit slope is too rough to follow far.
    const vec2 followed = vec2_scale(offset, mind(2 * CORE_MARGIN / distance, 1));
    const double expected = *field_texel(field, core_x, core_y) + vec2_dot(slope, followed);
    const double error = fabs(*field_texel(field, x, y) - expected);
    const double doubt =
        1.5 * field->step +
        vec2_length(slope) * (0.25 * distance + maxd(distance - 2 * CORE_MARGIN, 0));
    // Once the outline is known to be damaged, a texel gets less benefit of the doubt.
    const double least = mender->is_damaged ? doubt / 2 : doubt;
    // More than a backdrop and ringing could have caused is a jump in the order, and stays.
    const double most = mind(1.15 - (double)alpha / mender->most_alpha, 0.9);
    return error > least && error < most ? (float)clampd(expected, 0, 1) : NAN;
}

// Returns the share of the rim that is off.
static double check_rim(const outline_mender *mender, const seed_map *map) {
    double rim = 1, off = 0;
    for (int y = 0, i = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++, i++) {
            if (!map->open[i] || map->nearest[i] == NO_SEED)
                continue;
            const float order =
                better_order(mender, x, y, seed_x(map->nearest[i]), seed_y(map->nearest[i]));
            rim++;
            off += !isnan(order);
            if (mender->is_damaged && !isnan(order))
                *field_texel(mender->field, x, y) = order;
        }
    }
    return off / rim;
}

// Only the visible texels outside the core look for their nearest in it.
static void mend_all(outline_mender *mender, const seed_map *map, uint8_t *on_rim) {
    for (int y = 0, i = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++, i++) {
            map->nearest[i] = is_core(mender, x, y) ? pixel_seed(x, y) : NO_SEED;
            on_rim[i] = map->nearest[i] == NO_SEED && alpha_at(mender->shape, x, y) > 0;
        }
    }
    rbar_priv_spread_seeds(map);
    // Damage is all along an outline. A few texels that seem off are only a ramp's sharp bend.
    mender->is_damaged = check_rim(mender, map) > DAMAGED_SHARE;
    if (mender->is_damaged)
        check_rim(mender, map);
}

rbar_status rbar_priv_field_mend_outline(order_field *field, rbar_context *context,
                                         const rbar_image *shape) {
    outline_mender mender = {field, shape, 5, false};
    for (int y = 0; y < shape->height; y++)
        for (int x = 0; x < shape->width; x++)
            mender.most_alpha = maxi(mender.most_alpha, alpha_at(shape, x, y));
    const size_t count = (size_t)field->width * (size_t)field->height;
    uint8_t *on_rim = calloc(count, 1);
    const seed_map map = {field->width, field->height, calloc(count, sizeof(int32_t)), NULL,
                          on_rim};
    const bool allocated = on_rim && map.nearest;
    if (allocated)
        mend_all(&mender, &map, on_rim);
    free(on_rim);
    free(map.nearest);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(context);
}
