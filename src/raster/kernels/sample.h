// Texture sampling.
#ifndef RBAR_RASTER_KERNELS_SAMPLE_H
#define RBAR_RASTER_KERNELS_SAMPLE_H

#include "raster/simd.h"
#include "raster/texture.h"

// A coordinate in 256ths of a texel. Rounding to these, as GPUs do, removes the error of
// interpolation, so that an unscaled texture gives exactly its own texels.
INLINE ints to_subtexels(floats coordinate, int size, rbar_wrap wrap) {
    const floats inside = wrap == RBAR_WRAP_REPEAT ? fraction(coordinate) : saturate(coordinate);
    return truncate_to_ints(inside * (float)(size * 256) + 0.5F);
}

// Adds straight texels to a premultiplied sum, whose channels are 255 times its alpha's scale.
INLINE colors add_texels(colors sum, pixels texels, floats weight) {
    const floats alpha = channel_of(texels, 3) * weight;
    return (colors){sum.r + channel_of(texels, 0) * alpha, sum.g + channel_of(texels, 1) * alpha,
                    sum.b + channel_of(texels, 2) * alpha, sum.a + alpha};
}

INLINE colors add_bilinear_tap(colors sum, const sampling_plan *plan, floats u, floats v) {
    const texture_level *level = plan->level;
    const ints x = to_subtexels(u, level->width, plan->texture->wrap) - 128;
    const ints y = to_subtexels(v, level->height, plan->texture->wrap) - 128;
    const ints index = (y >> 8) * level->stride + (x >> 8);
    const floats right = to_floats(x & 255) * (1.0F / 256), left = 1 - right;
    const floats lower = to_floats(y & 255) * (1.0F / 256), upper = 1 - lower;
    pixels texels[4];
    gather_pairs(level->texels, index, &texels[0], &texels[1]);
    gather_pairs(level->texels + level->stride, index, &texels[2], &texels[3]);
    sum = add_texels(sum, texels[0], left * upper);
    sum = add_texels(sum, texels[1], right * upper);
    sum = add_texels(sum, texels[2], left * lower);
    return add_texels(sum, texels[3], right * lower);
}

INLINE colors sample_linear(const sampling_plan *plan, floats u, floats v) {
    const tap_line across = plan->across, down = plan->down;
    colors sum = {0};
    const bool one_tap = across.count * down.count == 1;
    if (one_tap)
        sum = add_bilinear_tap(sum, plan, u, v);
    for (int j = 0; j < down.count && !one_tap; j++) {
        for (int i = 0; i < across.count; i++) {
            const float x = (float)(2 * i + 1 - across.count) / 2;
            const float y = (float)(2 * j + 1 - down.count) / 2;
            sum = add_bilinear_tap(sum, plan, u + (x * across.du + y * down.du),
                                   v + (x * across.dv + y * down.dv));
        }
    }
    const float full = 255.0F * (float)(across.count * down.count), scale = 1 / (255 * full);
    return (colors){sum.r * scale, sum.g * scale, sum.b * scale, sum.a / full};
}

INLINE colors sample_nearest(const sampling_plan *plan, floats u, floats v) {
    const texture_level *level = plan->level;
    const ints x = to_subtexels(u, level->width, plan->texture->wrap) >> 8;
    const ints y = to_subtexels(v, level->height, plan->texture->wrap) >> 8;
    return unpack_premultiplied(gather(level->texels, y * level->stride + x));
}

// Premultiplied.
INLINE colors sample(const sampling_plan *plan, floats u, floats v) {
    return plan->texture->filter == RBAR_FILTER_NEAREST ? sample_nearest(plan, u, v)
                                                        : sample_linear(plan, u, v);
}

#endif
