// The clouds in an orb's liquid. Noise that is pushed about by other noise curls like ink in water.
#ifndef RBAR_BARS_ORB_KERNELS_CLOUDS_H
#define RBAR_BARS_ORB_KERNELS_CLOUDS_H

#include "bars/geometry/kernels/noise.h"
#include "bars/paint/orb/kernels.h"

enum {
    CLOUD_PERIOD = 4, // a tile is this many units of noise wide
    PUSH_OCTAVES = 2,
    MOST_CLOUD_OCTAVES = 4,
};

#define PUSH_REACH 0.7

typedef struct {
    cloud_kind kind;
    int size;     // in texels
    double texel; // its width in units of noise
    int octaves;
    uint32_t seed, push_seeds[2];
} cloud_recipe;

INLINE cloud_recipe recipe_for(int bits, cloud_kind kind) {
    const uint32_t seed = kind == CLOUD_BILLOWS ? 40 : 50;
    return (cloud_recipe){.kind = kind,
                          .size = 1 << bits,
                          .texel = (double)CLOUD_PERIOD / (1 << bits),
                          .octaves = clampi(bits - 3, 1, MOST_CLOUD_OCTAVES),
                          .seed = seed,
                          .push_seeds = {seed + 1, seed + 2}};
}

INLINE doubles cloud_red(cloud_kind kind, doubles noise) {
    if (kind == CLOUD_BILLOWS)
        return 0.49 + 0.3 * noise;
    const doubles vein = 1 - dsmoothstep(-0.3, 0.55, dabs(noise));
    return 0.42 + 0.36 * vein * vein;
}

// Sets HALF_LANES texels of row y, from x on.
static void set_cloud_texels(const cloud_recipe *cloud, uint32_t *row, int x, int y) {
    const vec2s point = {dcounting(x + 0.5) * cloud->texel, dsplat((y + 0.5) * cloud->texel)};
    const vec2s push = {noise_at(point, CLOUD_PERIOD, PUSH_OCTAVES, cloud->push_seeds[0]),
                        noise_at(point, CLOUD_PERIOD, PUSH_OCTAVES, cloud->push_seeds[1])};
    const vec2s pushed = {point.x + push.x * PUSH_REACH, point.y + push.y * PUSH_REACH};
    const doubles red =
        cloud_red(cloud->kind, noise_at(pushed, CLOUD_PERIOD, cloud->octaves, cloud->seed));
    const half_ints levels = dtruncate(dclamp(red, 0, 1) * 255 + 0.5);
    memcpy(row + x, &levels, sizeof levels);
}

static void plain_clouds(uint32_t *tile, int bits, cloud_kind kind) {
    const cloud_recipe cloud = recipe_for(bits, kind);
    for (int y = 0; y < cloud.size; y++)
        for (int x = 0; x < cloud.size; x += HALF_LANES)
            set_cloud_texels(&cloud, tile + (y << bits), x, y);
}

#endif
