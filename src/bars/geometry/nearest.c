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

// Each pixel hears from the three in the row before, and then from the one before it in its row.
static void sweep_row(const seed_map *map, int y, int y_before, int step) {
    const rbar_point *seeds = map->seeds;
    int32_t *row = map->nearest + (ptrdiff_t)y * map->width;
    const int32_t *before = map->nearest + (ptrdiff_t)y_before * map->width;
    const uint8_t *open = map->open ? map->open + (ptrdiff_t)y * map->width : NULL;
    const int last = map->width - 1;
    for (int x = step > 0 ? 0 : last; x >= 0 && x <= last; x += step) {
        if (open && !open[x])
            continue;
        candidate best = nearer(seeds, (candidate){NO_SEED, INFINITY}, row[x], x, y);
        if (y != y_before) {
            best = nearer(seeds, best, before[x], x, y);
            best = nearer(seeds, best, before[maxi(x - 1, 0)], x, y);
            best = nearer(seeds, best, before[mini(x + 1, last)], x, y);
        }
        row[x] = nearer(seeds, best, row[clampi(x - step, 0, last)], x, y).seed;
    }
}

static void sweep(const seed_map *map, int first, int step) {
    for (int y = first; y >= 0 && y < map->height; y += step) {
        sweep_row(map, y, y == first ? y : y - step, 1);
        sweep_row(map, y, y, -1);
    }
}

void rbar_priv_spread_seeds(const seed_map *map) {
    sweep(map, 0, 1);
    sweep(map, map->height - 1, -1);
}
