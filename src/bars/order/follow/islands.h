// The separate pieces of a silhouette.
#ifndef RBAR_BARS_ISLANDS_H
#define RBAR_BARS_ISLANDS_H

#include <stdbool.h>

#include "bars/geometry/frame.h"

// A byte for each cell, with an empty margin of one all round so that neighbours need no test.
// Everything in following is measured in these cells.
typedef struct {
    int width, height;
    uint8_t *cells; // 1 where solid
} cell_grid;

static inline size_t cell_count(const cell_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

// The nearest, for a point outside the grid.
static inline ptrdiff_t cell_at(const cell_grid *grid, vec2 point) {
    return (ptrdiff_t)clampd(point.y, 0, grid->height - 1) * grid->width +
           (ptrdiff_t)clampd(point.x, 0, grid->width - 1);
}

typedef struct {
    int y, from, to;
    int32_t island;
} island_run;

typedef struct {
    local_box bounds;
    double area;
    bool has_hole;
} island_info;

typedef struct {
    island_run *runs; // of all solid cells, row by row
    int32_t run_count;
    island_info *islands;
    int32_t count;
} island_map;

static inline local_box bounds_of_all(const island_map *map) {
    local_box all = map->islands[0].bounds;
    for (int32_t n = 1; n < map->count; n++)
        all = box_including(box_including(all, map->islands[n].bounds.low),
                            map->islands[n].bounds.high);
    return all;
}

// Takes specks and pinholes out of the grid, and maps what is left. Free the map's two arrays
// whether or not this succeeds.
rbar_status rbar_priv_find_islands(island_map *map, rbar_context *context, const cell_grid *grid);

#endif
