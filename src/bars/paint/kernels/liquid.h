// An orb's moving parts: the drifting textures and the glow of the surface.
#ifndef RBAR_BARS_KERNELS_LIQUID_H
#define RBAR_BARS_KERNELS_LIQUID_H

#include "bars/paint/orb/liquid.h"
#include "bars/paint/shader.h"
#include "raster/simd.h"

#define GLOW_REACH 0.11F // as a share of the order

// The red of a tile at 16-bit coordinates, which wrap, from 0 to 255.
INLINE floats sample_tile(const uint32_t *tile, int bits, pixels u, pixels v) {
    const pixels x = (u & 0xffff) << bits, y = (v & 0xffff) << bits;
    const pixels reds = gather(tile, (ints)((y >> 16 << bits) | x >> 16));
    const floats right = to_floats((ints)(x & 0xffff)) * 0x1p-16F;
    const floats lower = to_floats((ints)(y & 0xffff)) * 0x1p-16F;
    const floats a = to_floats((ints)(reds & 255)), b = to_floats((ints)(reds >> 8 & 255));
    const floats c = to_floats((ints)(reds >> 16 & 255)), d = to_floats((ints)(reds >> 24));
    const floats upper = a + (b - a) * right;
    return upper + (c + (d - c) * right - upper) * lower;
}

// One tile drifts sideways, and the other rises against it. Each has a gain of 2.
INLINE floats brightness(const orb_liquid *liquid, pixels globe, float time) {
    const int bits = liquid->tile_bits;
    if (bits == 0)
        return splat(1);
    const uint32_t shift = (uint32_t)(time * 65536);
    const pixels u = globe, v = globe >> 16;
    return sample_tile(liquid->tiles, bits, u - shift, v) *
           sample_tile(liquid->tiles + (1 << 2 * bits), bits, u + shift, v + shift) *
           (4.0F / (255 * 255));
}

// Light beyond what a channel can hold spills into the others, as in a photograph.
INLINE colors brighten(colors color, floats gain) {
    const floats r = color.r * gain, g = color.g * gain, b = color.b * gain;
    const floats spill = 0.3F * vmax(vmax(vmax(r, g), b) - color.a, splat(0));
    return (colors){vmin(r + spill, color.a), vmin(g + spill, color.a), vmin(b + spill, color.a),
                    color.a};
}

// 1 at no distance, falling smoothly to 0 at `reach`.
INLINE floats falloff(floats distance, float reach) {
    const floats near = saturate(1 - distance * (1 / reach));
    return near * near;
}

// Seen from a little above, the surface is a half ellipse that hangs below the level.
INLINE floats surface_share(const bar_shader *shader, floats depth, floats across) {
    const floats aside = across - shader->chord.middle;
    const floats room = shader->chord.half_squared - aside * aside, scaled = depth * 16;
    return saturate((room - scaled * scaled) * 2.5F);
}

// `depth` is how far below the front a pixel lies, as a share of the order.
INLINE colors liquid_color(const bar_shader *shader, plane_set planes, colors paint, floats depth,
                           int i) {
    const orb_liquid *liquid = shader->source->liquid;
    floats gain = brightness(liquid, load_pixels(planes[PLANE_GLOBE] + i), shader->time);
    floats lift = falloff(vabs(depth), 0.22F) * 0.5F;
    if (liquid->has_level)
        lift += surface_share(shader, depth, load(planes[PLANE_ACROSS] + i)) * 0.5F;
    gain += lift * shader->glow;
    return brighten(paint, gain);
}

// The bright line along the front, and its halo in the empty glass. Both dim with the shade.
INLINE colors glow_color(const bar_shader *shader, colors paint, floats depth, floats shade) {
    const float line_width = clampf(1.5F * shader->source->liquid->pixel, 0.012F, GLOW_REACH);
    const floats strength = saturate(shader->glow * (0.3F + 1.3F * shade));
    const floats line = falloff(vabs(depth), line_width) * strength;
    const floats halo = falloff(vabs(depth), GLOW_REACH) * (0.45F * strength);
    const colors pale = {0.5F * (paint.r + paint.a), 0.5F * (paint.g + paint.a),
                         0.5F * (paint.b + paint.a), paint.a};
    return colors_add(colors_scale(pale, line), colors_scale(paint, halo * (1 - line)));
}

#endif
