#include "bars/geometry/nearest.h"

#include "core/maths.h"

typedef struct {
    int32_t seed;
    float distance; // squared
} candidate;

static inline candidate nearer(const rbar_point *seeds, candidate held, int32_t offered, int x,
                               int y) {
    if (offered == held.seed || offered == NO_SEED)
        return held;
    const rbar_point place =
        seeds ? seeds[offered]
              : (rbar_point){(float)seed_x(offered) + 0.5F, (float)seed_y(offered) + 0.5F};
    const float distance = squared_distance(place, x, y);
    return distance < held.distance ? (candidate){offered, distance} : held;
}

// Each pixel of a stretch hears from the three in the row before, then from its left neighbour, and
// on the way back from its right one.
static inline void sweep_stretch(const seed_map *map, int y, int y_before, int from, int to) {
    const rbar_point *seeds = map->seeds;
    int32_t *row = map->nearest + (ptrdiff_t)y * map->width;
    const int32_t *before = map->nearest + (ptrdiff_t)y_before * map->width;
    const int last = map->width - 1;
    for (int x = from; x < to; x++) {
        const int32_t left = row[maxi(x - 1, 0)], above = before[x];
        const int32_t above_left = before[maxi(x - 1, 0)], above_right = before[mini(x + 1, last)];
        candidate best = nearer(seeds, (candidate){NO_SEED, INFINITY}, row[x], x, y);
        best = nearer(seeds, nearer(seeds, best, above, x, y), above_left, x, y);
        best = nearer(seeds, nearer(seeds, best, above_right, x, y), left, x, y);
        row[x] = best.seed;
    }
    for (int x = mini(to, last) - 1; x >= from; x--) {
        if (row[x + 1] != row[x]) {
            const candidate held = nearer(seeds, (candidate){NO_SEED, INFINITY}, row[x], x, y);
            row[x] = nearer(seeds, held, row[x + 1], x, y).seed;
        }
    }
}

static void sweep(const seed_map *map, int first, int step) {
    for (int y = first; y >= 0 && y < map->height; y += step) {
        const uint8_t *open = map->open ? map->open + (ptrdiff_t)y * map->width : NULL;
        for (int from = 0, to; from < map->width; from = to) {
            from = open ? find_flag(open, from, map->width, 1) : 0;
            to = open ? find_flag(open, from, map->width, 0) : map->width;
            sweep_stretch(map, y, y == first ? y : y - step, from, to);
        }
    }
}

void rbar_priv_spread_seeds(const seed_map *map) {
    sweep(map, 0, 1);
    sweep(map, map->height - 1, -1);
}
