// The shape to follow, as a grid of cells: one to a texel or, for a small shape, several.
#ifndef RBAR_BARS_SILHOUETTE_H
#define RBAR_BARS_SILHOUETTE_H

#include "bars/order/follow/islands.h"

typedef struct {
    cell_grid grid;
    uint8_t *alphas;  // for each cell, with the specks and pinholes that the grid forgets
    int peak;         // the highest of them, but for specks; the outline lies at half of it
    double grain;     // how far the outline may stray from the shape that was drawn, in cells
    island_map map;   // of the grid
    float *clearance; // for each cell
    vec2 origin;      // the texel corner at which the grid begins, within its margin
    int zoom;         // cells to a texel's side
} silhouette;

// Destroy the silhouette whether or not these succeed.
rbar_status rbar_priv_silhouette_read(silhouette *shape, rbar_context *context,
                                      const rbar_image *image);
rbar_status rbar_priv_silhouette_magnify(silhouette *fine, rbar_context *context,
                                         const silhouette *coarse, int zoom);

// Makes solid the gaps that are narrower than this many texels, across and down.
rbar_status rbar_priv_silhouette_bridge(silhouette *shape, rbar_context *context, vec2 gap);

// The zoom at which a shape is best followed. It is odd, so a texel's centre is a cell's too.
int rbar_priv_zoom_for(const silhouette *shape);

void rbar_priv_silhouette_destroy(const silhouette *shape);

// From texels to cells.
static inline vec2 place_in_grid(const silhouette *shape, vec2 point) {
    return vec2_add(vec2_scale(vec2_sub(point, shape->origin), shape->zoom), (vec2){1, 1});
}

// The nearest that is not in the margin.
static inline ptrdiff_t inner_cell_at(const cell_grid *grid, vec2 place) {
    return (ptrdiff_t)clampd(place.y, 1, grid->height - 2) * grid->width +
           (ptrdiff_t)clampd(place.x, 1, grid->width - 2);
}

static inline bool is_solid(const silhouette *shape, vec2 place) {
    return shape->grid.cells[cell_at(&shape->grid, place)];
}

// Positive inside. Specks and pinholes count as what they were turned into.
static inline int level_of_cell(const silhouette *shape, ptrdiff_t cell) {
    const int level = 2 * shape->alphas[cell] - shape->peak;
    const bool solid = shape->grid.cells[cell];
    return solid == (level > 0) ? level : solid ? shape->peak : -shape->peak;
}

// Gives a silhouette of this many cells, within its margin, an empty grid. False without memory.
bool rbar_priv_silhouette_allocate(silhouette *shape, const rbar_context *context, int width,
                                   int height);

#endif
