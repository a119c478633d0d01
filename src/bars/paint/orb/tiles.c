// The two textures that drift through an orb's liquid.
#include <stdlib.h>

#include "bars/geometry/noise.h"
#include "bars/paint/orb/liquid.h"
#include "core/context.h"

enum {
    FEWEST_TILE_BITS = 4,
    MOST_CLOUD_BITS = 8, // clouds are soft, and gain nothing from more
    MOST_TILE_BITS = 10,
};

// Noise that is pushed about by other noise curls like ink in water. The first tile has billows,
// and the second thin bright veins.
static double cloud_at(vec2 uv, int which, int octaves) {
    const uint32_t seed = 40U + 10U * (uint32_t)which;
    const vec2 coarse = vec2_scale(uv, 4);
    const vec2 push = {rbar_priv_noise(coarse, 4, 2, seed + 1),
                       rbar_priv_noise(coarse, 4, 2, seed + 2)};
    const double noise = rbar_priv_noise(vec2_add(coarse, vec2_scale(push, 0.7)), 4, octaves, seed);
    if (which == 0)
        return 0.49 + 0.3 * noise;
    const double vein = 1 - smoothstep(-0.3, 0.55, fabs(noise));
    return 0.42 + 0.36 * vein * vein;
}

// Where a texture is transparent, it leaves the colour as it is.
static double red_of(rbar_color texel) {
    return lerp(0.5, texel.r, texel.a);
}

static void fill_tile(uint32_t *tile, int bits, const rbar_texture *texture, int which) {
    const int size = 1 << bits;
    const float texel = 1 / (float)size;
    const rbar_footprint footprint = {.dudx = texel, .dvdy = texel};
    for (int y = 0, i = 0; y < size; y++) {
        for (int x = 0; x < size; x++, i++) {
            const float u = ((float)x + 0.5F) * texel, v = ((float)y + 0.5F) * texel;
            const double red = texture ? red_of(rbar_texture_sample(texture, u, v, &footprint))
                                       : cloud_at((vec2){u, v}, which, clampi(bits - 3, 1, 4));
            tile[i] = (uint32_t)(clampd(red, 0, 1) * 255 + 0.5);
        }
    }
    for (int i = 0; i < size * size; i++) {
        const int right = (i & -size) | ((i + 1) & (size - 1)), wrap = size * size - 1;
        tile[i] |= (tile[right] & 255) << 8 | (tile[(i + size) & wrap] & 255) << 16 |
                   (tile[(right + size) & wrap] & 255) << 24;
    }
}

static rbar_status make_tile(rbar_context *context, const rbar_bar_desc *desc, orb_liquid *liquid,
                             int which) {
    const rbar_image images[2] = {desc->texture, desc->second_texture};
    const rbar_texture_desc source = {images[images[which].pixels ? which : !which], desc->filter,
                                      RBAR_WRAP_REPEAT};
    rbar_texture *texture = NULL;
    if (source.image.pixels)
        TRY(rbar_texture_create(context, &source, &texture));
    fill_tile(liquid->tiles + (which << 2 * liquid->tile_bits), liquid->tile_bits, texture, which);
    rbar_texture_destroy(texture);
    return RBAR_OK;
}

// A tile spans the orb once. With no more texels than that is pixels, it does not shimmer.
static int tile_bits(const rbar_bar_desc *desc) {
    const int most =
        desc->texture.pixels || desc->second_texture.pixels ? MOST_TILE_BITS : MOST_CLOUD_BITS;
    int bits = FEWEST_TILE_BITS;
    while (bits < most && (float)(2 << bits) <= 3 * desc->radius)
        bits++;
    return desc->plain ? 0 : bits;
}

rbar_status rbar_priv_liquid_create(rbar_context *context, const rbar_bar_desc *desc,
                                    bool has_level, orb_liquid **made) {
    const int bits = tile_bits(desc);
    orb_liquid *liquid = *made = malloc(sizeof *liquid + (2 * sizeof(uint32_t) << 2 * bits));
    if (!liquid)
        return OUT_OF_MEMORY(context);
    const float pixel = 0.5F / desc->radius;
    *liquid = (orb_liquid){
        desc->border, desc->glow, minf(pixel, 1), minf(desc->wave * pixel, 0.25F), has_level, bits};
    for (int which = 0; which < 2 && bits > 0; which++)
        TRY(make_tile(context, desc, liquid, which));
    return RBAR_OK;
}
