#include "bars/geometry/nearest.h"

#include "core/maths.h"

static void offer(const seed_map *map, int32_t *held, int32_t offered, int x, int y) {
    if (offered == *held || offered == NO_SEED)
        return;
    if (*held == NO_SEED ||
        squared_distance(map->seeds[offered], x, y) < squared_distance(map->seeds[*held], x, y))
        *held = offered;
}

// Each row hears from the row before it, and then from its own pixels in both directions.
static void sweep(const seed_map *map, int first, int step) {
    const int last_x = map->width - 1;
    for (int y = first; y >= 0 && y < map->height; y += step) {
        int32_t *row = map->nearest + (ptrdiff_t)y * map->width;
        const int32_t *before = y == first ? row : row - (ptrdiff_t)step * map->width;
        for (int x = 0; x <= last_x; x++) {
            offer(map, &row[x], before[x], x, y);
            offer(map, &row[x], before[maxi(x - 1, 0)], x, y);
            offer(map, &row[x], before[mini(x + 1, last_x)], x, y);
            offer(map, &row[x], row[maxi(x - 1, 0)], x, y);
        }
        for (int x = last_x - 1; x >= 0; x--)
            offer(map, &row[x], row[x + 1], x, y);
    }
}

void rbar_priv_spread_seeds(const seed_map *map) {
    sweep(map, 0, 1);
    sweep(map, map->height - 1, -1);
}
