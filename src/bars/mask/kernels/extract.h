// Takes the shape, the order and the core out of a mask.
#include <stdlib.h>

#include "bars/mask/kernels/rows.h"

INLINE void extract_shape_row(mask_row row, mask_tones tones, uint8_t *to) {
    const double scale = 255.0 / (tones.inside - tones.outside);
    for (int x = 0; x < row.width; x += LANES, to += sizeof(pixels)) {
        const ints way = levels_at(row, x, tones.channel) - tones.outside;
        const ints alpha = narrow_to_ints(dclamp(widen_ints(way, 0) * scale, 0, 255) + 0.5,
                                          dclamp(widen_ints(way, 1) * scale, 0, 255) + 0.5);
        store_first(to, (pixels)alpha << BYTE_SHIFT(3), row.width - x);
    }
}

static void extract_shape(const rbar_image *mask, mask_tones tones, const rbar_image *shape) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(extract_shape_row, row_of(mask, y), tones, image_row(shape, y));
}

// A visible level is never outside the two, so its distance from the first needs no sign.
INLINE floats orders_at(mask_row row, int x, order_levels levels) {
    const mask_pixels here = read_pixels(row, x, levels.channel);
    const floats way = vabs(to_floats(here.levels - levels.first));
    return choose(here.alphas == 0, splat(NAN), way / (float)abs(levels.last - levels.first));
}

INLINE void extract_order_row(mask_row row, order_levels levels, float *orders) {
    for (int x = 0; x < row.width; x += LANES)
        store_first(orders + x, (pixels)orders_at(row, x, levels), row.width - x);
}

static void extract_order(const rbar_image *mask, order_levels levels, const order_field *field) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(extract_order_row, row_of(mask, y), levels, field_texel(field, 0, y));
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

INLINE void keep_near_row(mask_row row, order_levels levels, float step, float *orders) {
    for (int x = 0; x < row.width; x += LANES)
        keep_near(orders + x, row.width - x, orders_at(row, x, levels), step);
}

static void keep_near_mask(const order_field *field, const rbar_image *mask, order_levels levels) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(keep_near_row, row_of(mask, y), levels, field->step,
                       field_texel(field, 0, y));
}

INLINE ints shape_at(const uint8_t *row, int width, int x) {
    spare_pixels spare;
    return byte_of(load_pixels(pixels_at((mask_row){row, width, RBAR_RGBA8}, x, &spare)), 3);
}

INLINE ints least_alpha_around(const uint8_t *const rows[3], int width, int x) {
    ints least = isplat(255);
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        least = imin(least, shape_at(rows[i % 3], width, x + (i / 3 - 1) * CORE_MARGIN));
    return least;
}

static void find_core(const rbar_image *shape, int least_alpha, int32_t *seeds, uint8_t *on_rim) {
    const int width = shape->width;
    for (int y = 0; y < shape->height; y++, seeds += width, on_rim += width) {
        const uint8_t *const rows[3] = {row_of(shape, y - CORE_MARGIN).bytes, image_row(shape, y),
                                        row_of(shape, y + CORE_MARGIN).bytes};
        memset(on_rim, 0, (size_t)width);
        for (int x = 0; x < width; x += LANES) {
            const ints alpha = shape_at(rows[1], width, x);
            if (in_all_lanes(alpha == 0)) {
                store_first(seeds + x, (pixels)isplat(NO_SEED), width - x);
                continue;
            }
            const ints core = least_alpha_around(rows, width, x) >= least_alpha;
            const ints seed = ichoose(core, lane_numbers() + pixel_seed(x, y), isplat(NO_SEED));
            store_first(seeds + x, (pixels)seed, width - x);
            const ints rim = ~core & (alpha > 0) & first_lanes(width - x);
            for (unsigned lanes = lane_bits(rim); lanes; lanes &= lanes - 1)
                on_rim[x + __builtin_ctz(lanes)] = 1;
        }
    }
}
