// The clouds in floats. Only where a texel comes too near halfway between two levels for those to
// decide it is it worked out again in doubles.
#ifndef RBAR_BARS_ORB_KERNELS_QUICK_CLOUDS_H
#define RBAR_BARS_ORB_KERNELS_QUICK_CLOUDS_H

#include "bars/paint/orb/kernels/clouds.h"
#include "bars/paint/orb/kernels/lattice.h"

enum {
    // The octaves of the two pushes, and those of the cloud.
    CLOUD_ROOM = 3 * (LATTICE_ROOM(CLOUD_PERIOD) + LATTICE_ROOM(2 * CLOUD_PERIOD)) +
                 LATTICE_ROOM(4 * CLOUD_PERIOD) + LATTICE_ROOM(8 * CLOUD_PERIOD),
};

// In levels, more than floats can be off by. A cloud depends on nothing but its kind and its size,
// so a test compares them all with the plain ones.
#define CLOUD_DOUBT 0x1p-10

_Static_assert(1 << MOST_CLOUD_BITS <= MOST_NOISE_VECTORS * LANES, "a row must fit one call");

typedef struct {
    int count;                    // of vectors in a row
    floats x[MOST_NOISE_VECTORS]; // of its texels
    grid_octave pushes[2][PUSH_OCTAVES];
    noise_lattice octaves[MOST_CLOUD_OCTAVES];
    uint32_t room[CLOUD_ROOM];
} cloud_tables;

INLINE void make_cloud_tables(cloud_tables *tables, const cloud_recipe *cloud) {
    tables->count = cloud->size / LANES;
    for (int n = 0; n < tables->count; n++)
        tables->x[n] = narrow(dcounting(n * LANES + 0.5) * cloud->texel,
                              dcounting(n * LANES + 0.5 + 0.5 * LANES) * cloud->texel);
    uint32_t *room = tables->room;
    for (int axis = 0; axis < 2; axis++) {
        noise_lattice lattices[PUSH_OCTAVES];
        room = make_lattices(lattices, CLOUD_PERIOD, PUSH_OCTAVES, cloud->push_seeds[axis], room);
        for (int octave = 0; octave < PUSH_OCTAVES; octave++) {
            tables->pushes[axis][octave].lattice = lattices[octave];
            tables->pushes[axis][octave].top = -1;
        }
    }
    make_lattices(tables->octaves, CLOUD_PERIOD, cloud->octaves, cloud->seed, room);
}

INLINE void row_of_noise(const cloud_recipe *cloud, cloud_tables *tables, int row, floats *noise) {
    const float y = (float)((row + 0.5) * cloud->texel);
    const int count = tables->count;
    floats pushed[2][MOST_NOISE_VECTORS];
    for (int axis = 0; axis < 2; axis++) {
        floats push[MOST_NOISE_VECTORS] = {0};
        for (int octave = 0; octave < PUSH_OCTAVES; octave++)
            add_grid_octave(&tables->pushes[axis][octave], tables->x, y, count, push);
        for (int n = 0; n < count; n++)
            pushed[axis][n] = (axis == 0 ? tables->x[n] : splat(y)) + push[n] * (float)PUSH_REACH;
    }
    for (int octave = 0; octave < cloud->octaves; octave++)
        add_octave(&tables->octaves[octave], pushed[0], pushed[1], count, noise);
}

INLINE void round_row(const cloud_recipe *cloud, const float *noise, uint32_t *row, int y) {
    for (int x = 0; x < cloud->size; x += HALF_LANES) {
        const doubles red = cloud_red(cloud->kind, load_as_doubles(noise + x));
        const doubles level = dclamp(red, 0, 1) * 255 + 0.5;
        const half_ints whole = dtruncate(level);
        if (in_all_dlanes(dabs(level - ints_to_doubles(whole) - 0.5) < 0.5 - CLOUD_DOUBT))
            memcpy(row + x, &whole, sizeof whole);
        else
            set_cloud_texels(cloud, row, x, y);
    }
}

static void quick_clouds(uint32_t *tile, int bits, cloud_kind kind) {
    const cloud_recipe cloud = recipe_for(bits, kind);
    cloud_tables tables;
    make_cloud_tables(&tables, &cloud);
    for (int y = 0; y < cloud.size; y++) {
        floats noise[MOST_NOISE_VECTORS] = {0};
        row_of_noise(&cloud, &tables, y, noise);
        round_row(&cloud, (const float *)noise, tile + (y << bits), y);
    }
}

#endif
