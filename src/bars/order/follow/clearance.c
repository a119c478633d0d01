// First the distance within each column. Along a row, the squared distance by way of one column is
// then a parabola, and the answer is the lowest of them all (Felzenszwalb and Huttenlocher).
#include "bars/order/follow/clearance.h"

#include "core/memory.h"

typedef struct {
    int column;
    double height; // its lowest value
    double from;   // where it becomes the lowest of those so far
} parabola;

static void measure_columns(float *clearance, int width, const island_map *map) {
    for (const island_run *run = map->runs; run < map->runs + map->run_count; run++) {
        float *row = clearance + (ptrdiff_t)run->y * width;
        for (int x = run->from; x < run->to; x++)
            row[x] = row[x - width] + 1;
    }
    for (const island_run *run = map->runs + map->run_count; run-- > map->runs;) {
        float *row = clearance + (ptrdiff_t)run->y * width;
        for (int x = run->from; x < run->to; x++)
            row[x] = minf(row[x], row[x + width] + 1);
    }
}

// The empty cells at a run's ends are nearer than anything beyond them.
static void measure_run(float *row, island_run run, parabola *lowest) {
    int last = 0;
    lowest[0] = (parabola){run.from - 1, 0, -INFINITY};
    for (int x = run.from; x <= run.to; x++) {
        parabola next = {x, (double)row[x] * row[x], 0};
        for (;; last--) {
            const parabola rival = lowest[last];
            const double rise = next.height - rival.height;
            next.from =
                ((x - rival.column > 1 ? rise / (x - rival.column) : rise) + x + rival.column) / 2;
            if (last == 0 || next.from > rival.from)
                break;
        }
        lowest[++last] = next;
    }
    for (int x = run.to - 1; x >= run.from; x--) {
        while (last > 0 && lowest[last].from > x)
            last--;
        const double across = x - lowest[last].column;
        row[x] = sqrtf((float)(across * across + lowest[last].height));
    }
}

float *rbar_priv_clearance(const rbar_context *context, const cell_grid *grid,
                           const island_map *map) {
    float *clearance = rbar_priv_allocate_zeros(context, (size_t)grid->width * (size_t)grid->height,
                                                sizeof *clearance);
    parabola *lowest = rbar_priv_allocate_zeros(context, (size_t)grid->width, sizeof *lowest);
    if (!clearance || !lowest) {
        rbar_priv_release(clearance);
        rbar_priv_release(lowest);
        return NULL;
    }
    measure_columns(clearance, grid->width, map);
    for (const island_run *run = map->runs; run < map->runs + map->run_count; run++)
        measure_run(clearance + (ptrdiff_t)run->y * grid->width, *run, lowest);
    rbar_priv_release(lowest);
    return clearance;
}
