// noise_at() in floats, for noise with so short a period that its slopes can be kept in a table.
#ifndef RBAR_BARS_ORB_KERNELS_LATTICE_H
#define RBAR_BARS_ORB_KERNELS_LATTICE_H

#include "bars/geometry/kernels/noise.h"

// A row of a lattice repeats its first points, up to the end of a vector.
#define LATTICE_STRIDE(period) ((period) + HALF_LANES)
#define LATTICE_ROOM(period) (LATTICE_STRIDE(period) * ((period) + 1))

enum {
    MOST_NOISE_VECTORS = 256 / LANES // in one call
};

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

INLINE floats slope_x(pixels slope) {
    return to_floats((ints)(slope << 16) >> 16);
}

INLINE floats slope_y(pixels slope) {
    return to_floats((ints)slope >> 16);
}

// The noise that one row of a lattice gives: its height on that row, and how it rises with y.
typedef struct {
    floats height, rise;
} noise_ramp;

// `x` is from the left one of the two slopes.
INLINE noise_ramp ramp_between(pixels left, pixels right, floats x) {
    return (noise_ramp){vlerp(slope_x(left) * x, slope_x(right) * (x - 1), EASE(x)),
                        vlerp(slope_y(left), slope_y(right), EASE(x))};
}

// `y` is from the upper one.
INLINE floats between_ramps(noise_ramp upper, noise_ramp lower, floats y) {
    return vlerp(upper.height + upper.rise * y, lower.height + lower.rise * (y - 1), EASE(y));
}

// Adds an octave to the noise at `count` vectors of points. In three short loops,
// the processor has more vectors under way at once than in one long one.
static void add_octave(const noise_lattice *octave, const floats *x, const floats *y, int count,
                       floats *noise) {
    const noise_lattice lattice = *octave;
    const int wrap = lattice.period - 1, stride = LATTICE_STRIDE(lattice.period);
    struct {
        ints cell;
        floats x, y; // within it
        pixels slopes[4];
    } places[MOST_NOISE_VECTORS];
    for (int n = 0; n < count; n++) {
        const floats across = x[n] * lattice.scale + lattice.shift_x, left = vfloor(across);
        const floats down = y[n] * lattice.scale + lattice.shift_y, top = vfloor(down);
        places[n].cell = (truncate_to_ints(top) & wrap) * stride + (truncate_to_ints(left) & wrap);
        places[n].x = across - left;
        places[n].y = down - top;
    }
    for (int n = 0; n < count; n++) {
        pixels *slopes = places[n].slopes;
        gather_pairs(lattice.slopes, &places[n].cell, &slopes[0], &slopes[1]);
        gather_pairs(lattice.slopes + stride, &places[n].cell, &slopes[2], &slopes[3]);
    }
    for (int n = 0; n < count; n++) {
        const pixels *slopes = places[n].slopes;
        noise[n] += lattice.strength *
                    between_ramps(ramp_between(slopes[0], slopes[1], places[n].x),
                                  ramp_between(slopes[2], slopes[3], places[n].x), places[n].y);
    }
}

// An octave on the rows of a grid. All rows between two of the lattice's share their ramps.
typedef struct {
    noise_lattice lattice;
    int top; // the row of the lattice that the upper ramps are of, or -1
    noise_ramp upper[MOST_NOISE_VECTORS], lower[MOST_NOISE_VECTORS];
} grid_octave;

static void find_ramps(const noise_lattice *lattice, int row, const floats *x, int count,
                       noise_ramp *ramps) {
    const int wrap = lattice->period - 1, first = (row & wrap) * LATTICE_STRIDE(lattice->period);
    for (int n = 0; n < count; n++) {
        const floats across = x[n] * lattice->scale + lattice->shift_x, left = vfloor(across);
        const ints cell = first + (truncate_to_ints(left) & wrap);
        pixels slopes[2];
        gather_pairs(lattice->slopes, &cell, &slopes[0], &slopes[1]);
        ramps[n] = ramp_between(slopes[0], slopes[1], across - left);
    }
}

// add_octave() for points with one y, which is not negative. Each call must have the same `x`.
INLINE void add_grid_octave(grid_octave *octave, const floats *x, float y, int count,
                            floats *noise) {
    const noise_lattice lattice = octave->lattice;
    const float down = y * lattice.scale + lattice.shift_y;
    const int top = (int)down;
    if (top != octave->top) {
        octave->top = top;
        find_ramps(&lattice, top, x, count, octave->upper);
        find_ramps(&lattice, top + 1, x, count, octave->lower);
    }
    for (int n = 0; n < count; n++)
        noise[n] += lattice.strength *
                    between_ramps(octave->upper[n], octave->lower[n], splat(down - (float)top));
}

#endif
