#include "bars/geometry/noise.h"

static uint32_t scramble(uint32_t bits) {
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x9e3779b1U; // 2^32 over the golden ratio
    return bits ^ bits >> 15;
}

// The height at `offset` of the random slope through a lattice point.
static inline double slope_from(uint32_t x, uint32_t row_bits, vec2 offset) {
    const uint32_t bits = scramble(x + row_bits);
    return (((int)(bits & 0xffff) - 0x8000) * offset.x + ((int)(bits >> 16) - 0x8000) * offset.y) *
           0x1p-15;
}

static double fade(double t) {
    return t * t * t * (10 + t * (6 * t - 15));
}

static double one_octave(vec2 point, int period, uint32_t seed) {
    const int left = floor_to_int(point.x), top = floor_to_int(point.y);
    const vec2 within = {point.x - left, point.y - top};
    const uint32_t wrap = (uint32_t)period - 1;
    double rows[2];
#pragma GCC unroll 2
    for (int j = 0; j < 2; j++) {
        const uint32_t row_bits = scramble(((uint32_t)(top + j) & wrap) + seed);
        rows[j] = lerp(
            slope_from((uint32_t)left & wrap, row_bits, (vec2){within.x, within.y - j}),
            slope_from((uint32_t)(left + 1) & wrap, row_bits, (vec2){within.x - 1, within.y - j}),
            fade(within.x));
    }
    return lerp(rows[0], rows[1], fade(within.y));
}

double rbar_priv_noise(vec2 point, int period, int octaves, uint32_t seed) {
    double sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        // The shift keeps the layers' lattices, where each is 0, apart.
        const int scale = 1 << octave;
        const vec2 place = vec2_add(vec2_scale(point, scale), (vec2){0.37 * octave, 0.61 * octave});
        seed = scramble(seed + 1);
        sum += one_octave(place, period * scale, seed) / scale;
    }
    return sum * 1.25;
}
