// noise_at() in floats, for noise with so short a period that its slopes can be kept in a table.
#ifndef RBAR_BARS_ORB_KERNELS_LATTICE_H
#define RBAR_BARS_ORB_KERNELS_LATTICE_H

#include "bars/geometry/kernels/noise.h"

// A row of a lattice repeats its first points, up to the end of a vector.
#define LATTICE_STRIDE(period) ((period) + HALF_LANES)
#define LATTICE_ROOM(period) (LATTICE_STRIDE(period) * ((period) + 1))

// One octave.
typedef struct {
    // The x of each is in its low 16 bits and the y in its high ones, each as a signed 2^15 slope.
    const uint32_t *slopes;
    int period;
    float scale, shift_x, shift_y; // from a point to its place in the lattice
    float strength;                // from a height on those slopes to a part of the noise
} noise_lattice;

// Takes LATTICE_ROOM() of each octave's period from `room`, and returns what is left.
static uint32_t *make_lattices(noise_lattice *lattices, int period, int octaves, uint32_t seed,
                               uint32_t *room) {
    half_words octave_seed = (half_words){0} + seed;
    for (int octave = 0; octave < octaves; octave++, period *= 2) {
        const float scale = (float)(1 << octave);
        lattices[octave] = (noise_lattice){room,
                                           period,
                                           scale,
                                           (float)(OCTAVE_SHIFT.x * octave),
                                           (float)(OCTAVE_SHIFT.y * octave),
                                           (float)NOISE_GAIN * 0x1p-15F / scale};
        octave_seed = next_seed(octave_seed);
        for (uint32_t y = 0; y <= (uint32_t)period; y++) {
            for (int x = 0; x <= period; x += HALF_LANES, room += HALF_LANES) {
                const half_words columns = (half_words)dtruncate(dcounting(x));
                const half_words slopes =
                    slope_at(columns, (half_words){0} + y, period, octave_seed) ^ 0x80008000U;
                memcpy(room, &slopes, sizeof slopes);
            }
        }
    }
    return room;
}

INLINE floats quick_height_on(pixels slope, floats x, floats y) {
    return to_floats((ints)(slope << 16) >> 16) * x + to_floats((ints)slope >> 16) * y;
}

INLINE floats quick_octave_at(const noise_lattice *lattice, floats x, floats y) {
    x = x * lattice->scale + lattice->shift_x;
    y = y * lattice->scale + lattice->shift_y;
    const floats left = vfloor(x), top = vfloor(y);
    const int wrap = lattice->period - 1, stride = LATTICE_STRIDE(lattice->period);
    const ints cell = (truncate_to_ints(top) & wrap) * stride + (truncate_to_ints(left) & wrap);
    pixels slopes[4];
    gather_pairs(lattice->slopes, &cell, &slopes[0], &slopes[1]);
    gather_pairs(lattice->slopes + stride, &cell, &slopes[2], &slopes[3]);
    x -= left;
    y -= top;
    const floats upper =
        vlerp(quick_height_on(slopes[0], x, y), quick_height_on(slopes[1], x - 1, y), EASE(x));
    const floats lower = vlerp(quick_height_on(slopes[2], x, y - 1),
                               quick_height_on(slopes[3], x - 1, y - 1), EASE(x));
    return vlerp(upper, lower, EASE(y)) * lattice->strength;
}

// The noise at `count` points, which fill whole vectors.
static void quick_noise(const noise_lattice *lattices, int octaves, const float *x, const float *y,
                        int count, float *noise) {
    memset(noise, 0, (size_t)count * sizeof *noise);
    for (int octave = 0; octave < octaves; octave++) {
        const noise_lattice lattice = lattices[octave];
        for (int i = 0; i < count; i += LANES)
            store(noise + i, load(noise + i) + quick_octave_at(&lattice, load(x + i), load(y + i)));
    }
}

#endif
