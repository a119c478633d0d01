// Takes the shape, the order and the core out of a mask.
#include <stdlib.h>

#include "bars/mask/kernels/rows.h"

static void extract_shape(const rbar_image *mask, mask_tones tones, const rbar_image *shape) {
    const double scale = 255.0 / (tones.inside - tones.outside);
    for (int y = 0; y < mask->height; y++) {
        const mask_row row = row_of(mask, y);
        uint8_t *to = image_row(shape, y);
        for (int x = 0; x < row.width; x += LANES, to += sizeof(pixels)) {
            const ints way = levels_at(row, x, tones.channel) - tones.outside;
            const ints alpha = narrow_to_ints(dclamp(widen_ints(way, 0) * scale, 0, 255) + 0.5,
                                              dclamp(widen_ints(way, 1) * scale, 0, 255) + 0.5);
            store_first(to, (pixels)alpha << BYTE_SHIFT(3), row.width - x);
        }
    }
}

// A visible level is never outside the two, so its distance from the first needs no sign.
INLINE floats orders_at(mask_row row, int x, order_levels levels) {
    const ints way = idistance(levels_at(row, x, levels.channel), isplat(levels.first));
    return choose(alphas_at(row, x) == 0, splat(NAN),
                  to_floats(way) / (float)abs(levels.last - levels.first));
}

static void extract_order(const rbar_image *mask, order_levels levels, const order_field *field) {
    for (int y = 0; y < mask->height; y++) {
        const mask_row row = row_of(mask, y);
        float *orders = field_texel(field, 0, y);
        for (int x = 0; x < row.width; x += LANES)
            store_first(orders + x, (pixels)orders_at(row, x, levels), row.width - x);
    }
}

INLINE void keep_near(float *orders, int count, floats rough, float step) {
    const floats smooth = (floats)load_first(orders, count);
    store_first(orders, (pixels)vmin(vmax(smooth, rough - step), rough + step), count);
}

static void keep_near_field(const order_field *field, const float *rough) {
    const int count = field->width * field->height;
    for (int i = 0; i < count; i += LANES)
        keep_near(field->order + i, count - i, (floats)load_first(rough + i, count - i),
                  field->step);
}

static void keep_near_mask(const order_field *field, const rbar_image *mask, order_levels levels) {
    const float step = field->step;
    for (int y = 0; y < mask->height; y++) {
        const mask_row row = row_of(mask, y);
        float *orders = field_texel(field, 0, y);
        for (int x = 0; x < row.width; x += LANES)
            keep_near(orders + x, row.width - x, orders_at(row, x, levels), step);
    }
}

INLINE ints least_alpha_around(const mask_row rows[3], int x) {
    ints least = isplat(WIDE_MAX);
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        least = imin(least, alphas_at(rows[i / 3], x + (i % 3 - 1) * CORE_MARGIN));
    return least;
}

static void find_core(const rbar_image *shape, int least_alpha, int32_t *seeds, uint8_t *on_rim) {
    const int width = shape->width, least = least_alpha * WIDE_LEVEL;
    for (int y = 0; y < shape->height; y++, seeds += width, on_rim += width) {
        mask_row rows[3];
        for (int i = 0; i < 3; i++)
            rows[i] = (mask_row){row_of(shape, y + (i - 1) * CORE_MARGIN).bytes, width, RBAR_RGBA8};
        memset(on_rim, 0, (size_t)width);
        for (int x = 0; x < width; x += LANES) {
            const ints alpha = alphas_at(rows[1], x);
            ints core = alpha >= least;
            if (lane_bits(core))
                core = least_alpha_around(rows, x) >= least;
            const ints seed = ichoose(core, lane_numbers() + pixel_seed(x, y), isplat(NO_SEED));
            store_first(seeds + x, (pixels)seed, width - x);
            const ints rim = ~core & (alpha > 0) & in_row(rows[1], x);
            for (unsigned lanes = lane_bits(rim); lanes; lanes &= lanes - 1)
                on_rim[x + __builtin_ctz(lanes)] = 1;
        }
    }
}
