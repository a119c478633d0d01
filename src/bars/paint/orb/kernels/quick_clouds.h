// The clouds in floats. Only where a texel comes too near halfway between two levels for those to
// decide it is it worked out again in doubles.
#ifndef RBAR_BARS_ORB_KERNELS_QUICK_CLOUDS_H
#define RBAR_BARS_ORB_KERNELS_QUICK_CLOUDS_H

#include "bars/paint/orb/kernels/clouds.h"
#include "bars/paint/orb/kernels/lattice.h"

enum {
    WIDEST_CLOUD = 1 << MOST_CLOUD_BITS,
    // The octaves of the two pushes, and those of the cloud.
    CLOUD_ROOM = 3 * (LATTICE_ROOM(CLOUD_PERIOD) + LATTICE_ROOM(2 * CLOUD_PERIOD)) +
                 LATTICE_ROOM(4 * CLOUD_PERIOD) + LATTICE_ROOM(8 * CLOUD_PERIOD),
};

// In levels, more than floats can be off by. A cloud depends on nothing but its kind and its size,
// so a test compares them all with the plain ones.
#define CLOUD_DOUBT 0x1p-10

typedef struct {
    noise_lattice pushes[2][PUSH_OCTAVES], octaves[MOST_CLOUD_OCTAVES];
    uint32_t room[CLOUD_ROOM];
} cloud_lattices;

INLINE void make_cloud_lattices(cloud_lattices *lattices, const cloud_recipe *cloud) {
    uint32_t *room = lattices->room;
    for (int axis = 0; axis < 2; axis++)
        room = make_lattices(lattices->pushes[axis], CLOUD_PERIOD, PUSH_OCTAVES,
                             cloud->push_seeds[axis], room);
    make_lattices(lattices->octaves, CLOUD_PERIOD, cloud->octaves, cloud->seed, room);
}

INLINE void row_of_noise(const cloud_recipe *cloud, const cloud_lattices *lattices, int y,
                         float *noise) {
    float points[2][WIDEST_CLOUD], pushed[2][WIDEST_CLOUD];
    for (int x = 0; x < cloud->size; x += HALF_LANES) {
        store_as_floats(points[0] + x, dcounting(x + 0.5) * cloud->texel);
        store_as_floats(points[1] + x, dsplat((y + 0.5) * cloud->texel));
    }
    for (int axis = 0; axis < 2; axis++) {
        quick_noise(lattices->pushes[axis], PUSH_OCTAVES, points[0], points[1], cloud->size, noise);
        for (int x = 0; x < cloud->size; x += LANES)
            store(pushed[axis] + x, load(points[axis] + x) + load(noise + x) * (float)PUSH_REACH);
    }
    quick_noise(lattices->octaves, cloud->octaves, pushed[0], pushed[1], cloud->size, noise);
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
    cloud_lattices lattices;
    make_cloud_lattices(&lattices, &cloud);
    for (int y = 0; y < cloud.size; y++) {
        float noise[WIDEST_CLOUD];
        row_of_noise(&cloud, &lattices, y, noise);
        round_row(&cloud, noise, tile + (y << bits), y);
    }
}

#endif
