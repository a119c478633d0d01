#include "bars/order/follow/silhouette.h"

#include "core/context.h"
#include "core/image.h"

// How far an outline strays from the shape that was drawn, in texels, as a root mean square.
#define SOFT_GRAIN 0.07
#define HARD_GRAIN 0.3

bool rbar_priv_silhouette_allocate(silhouette *shape, const rbar_context *context, int width,
                                   int height) {
    shape->grid = (cell_grid){width + 2, height + 2, NULL};
    shape->grid.cells = rbar_priv_allocate_zeros(context, cell_count(&shape->grid), 1);
    shape->alphas = rbar_priv_allocate_zeros(context, cell_count(&shape->grid), 1);
    return shape->grid.cells && shape->alphas;
}

// The highest alpha, leaving out the top hundredth by weight, where a speck may outshine the shape.
static int peak_of(const int64_t counts[256]) {
    int64_t whole = 0, above = 0;
    for (int alpha = 1; alpha < 256; alpha++)
        whole += alpha * counts[alpha];
    int peak = 255;
    while (peak > 0 && (above += peak * counts[peak]) * 100 <= whole)
        peak--;
    return peak;
}

// Returns their peak.
static int copy_alphas(const silhouette *shape, const rbar_image *image) {
    const rbar_image source = *image; // the stores below cannot alias a copy
    int64_t counts[256] = {0};
    for (int y = 0; y < source.height; y++) {
        uint8_t *row = shape->alphas + (ptrdiff_t)(y + 1) * shape->grid.width + 1;
        for (int x = 0; x < source.width; x++) {
            const int alpha = (read_alpha(&source, x, y) + 256) / 257;
            row[x] = (uint8_t)alpha;
            if (alpha > 0)
                counts[alpha]++;
        }
    }
    return peak_of(counts);
}

static void mark_solid_cells(silhouette shape) {
    for (size_t cell = 0, count = cell_count(&shape.grid); cell < count; cell++)
        shape.grid.cells[cell] = shape.alphas[cell] * 2 > shape.peak;
}

// Upright sides may be crisp in an anti-aliased picture too, so a quarter of soft ones is enough.
static bool is_anti_aliased(const silhouette *shape) {
    const island_map *map = &shape->map;
    int32_t soft = 0;
    for (const island_run *run = map->runs; run < map->runs + map->run_count; run++) {
        const uint8_t *first = shape->alphas + (ptrdiff_t)run->y * shape->grid.width + run->from;
        soft += first[-1] > 0 || first[0] < shape->peak;
    }
    return soft > map->run_count / 4;
}

rbar_status rbar_priv_silhouette_read(silhouette *shape, rbar_context *context,
                                      const rbar_image *image) {
    *shape = (silhouette){.zoom = 1};
    if (!rbar_priv_silhouette_allocate(shape, context, image->width, image->height))
        return OUT_OF_MEMORY(context);
    shape->peak = copy_alphas(shape, image);
    if (shape->peak == 0)
        return FAIL(context, RBAR_INVALID,
                    "there is no shape to follow: the image is wholly transparent");
    mark_solid_cells(*shape);
    TRY(rbar_priv_find_islands(&shape->map, context, &shape->grid));
    shape->grain = is_anti_aliased(shape) ? SOFT_GRAIN : HARD_GRAIN;
    return RBAR_OK;
}

void rbar_priv_silhouette_destroy(const silhouette *shape) {
    rbar_priv_release(shape->grid.cells);
    rbar_priv_release(shape->alphas);
    rbar_priv_release(shape->map.runs);
    rbar_priv_release(shape->map.islands);
    rbar_priv_release(shape->clearance);
}
