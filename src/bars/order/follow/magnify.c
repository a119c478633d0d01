// A ridge runs through whole cells, which is too coarse for a stroke of a few texels. Their alpha
// knows the outline better than that, so a small shape is interpolated to a finer grid.
#include "bars/order/follow/silhouette.h"
#include "core/context.h"

// The largest sides, in texels, of a square shape. Either takes at most 150,000 cells.
#define TINY_SIDE 64
#define SMALL_SIDE 128

// In texels: the pieces, and one more all round for their outline.
static local_box window_of(const silhouette *shape) {
    const local_box solid = bounds_of_all(&shape->map);
    return (local_box){vec2_sub(solid.low, (vec2){2, 2}), solid.high};
}

int rbar_priv_zoom_for(const silhouette *shape) {
    const vec2 size = box_size(window_of(shape));
    const double area = size.x * size.y;
    return area <= TINY_SIDE * TINY_SIDE ? 5 : area <= SMALL_SIDE * SMALL_SIDE ? 3 : 1;
}

// The four coarse cells around a fine one, in reading order, and its place between their centres.
typedef struct {
    ptrdiff_t cells[4];
    int u, v; // from 0 up to the zoom
} cell_square;

static cell_square square_around(const silhouette *fine, const cell_grid *coarse, int x, int y) {
    // From the centre of the cell before the window, which may be outside the coarse grid.
    const int zoom = fine->zoom, across = x + zoom / 2, down = y + zoom / 2;
    const int left = (int)fine->origin.x + across / zoom, top = (int)fine->origin.y + down / zoom;
    cell_square square = {.u = across % zoom, .v = down % zoom};
    for (int i = 0; i < 4; i++)
        square.cells[i] = cell_at(coarse, pixel_centre(left + i % 2, top + i / 2));
    return square;
}

// Cells that touch at a corner are one piece, however faint they are, and must stay one.
static bool is_on_a_bridge(const cell_square *square, const uint8_t *solid, int zoom) {
    return (square->u == square->v && solid[square->cells[0]] && solid[square->cells[3]]) ||
           (square->u + square->v == zoom && solid[square->cells[1]] && solid[square->cells[2]]);
}

static void interpolate(const silhouette *fine, const silhouette *coarse, int x, int y) {
    const cell_square square = square_around(fine, &coarse->grid, x, y);
    const int zoom = fine->zoom, whole = zoom * zoom;
    int alpha = 0, level = 0;
    for (int i = 0; i < 4; i++) {
        const int weight =
            (i % 2 ? square.u : zoom - square.u) * (i / 2 ? square.v : zoom - square.v);
        alpha += weight * coarse->alphas[square.cells[i]];
        level += weight * level_of_cell(coarse, square.cells[i]);
    }
    const ptrdiff_t cell = (ptrdiff_t)y * fine->grid.width + x;
    fine->alphas[cell] = (uint8_t)((alpha + whole / 2) / whole);
    fine->grid.cells[cell] = level > 0 || is_on_a_bridge(&square, coarse->grid.cells, zoom);
}

// A glow or a speck beyond the window is measured from the nearest cell, which must show for that.
static void show_outliers(const silhouette *fine, const silhouette *coarse) {
    for (int y = 0; y < coarse->grid.height - 2; y++) {
        const uint8_t *row = coarse->alphas + (ptrdiff_t)(y + 1) * coarse->grid.width + 1;
        for (int x = 0; x < coarse->grid.width - 2; x++) {
            if (row[x] == 0)
                continue;
            const ptrdiff_t cell =
                inner_cell_at(&fine->grid, place_in_grid(fine, pixel_centre(x, y)));
            fine->alphas[cell] = (uint8_t)maxi(fine->alphas[cell], 1);
        }
    }
}

rbar_status rbar_priv_silhouette_magnify(silhouette *fine, rbar_context *context,
                                         const silhouette *coarse, int zoom) {
    const local_box window = window_of(coarse);
    *fine = (silhouette){
        .peak = coarse->peak, .grain = coarse->grain * zoom, .origin = window.low, .zoom = zoom};
    const int width = (int)box_size(window).x * zoom, height = (int)box_size(window).y * zoom;
    if (!rbar_priv_silhouette_allocate(fine, context, width, height))
        return OUT_OF_MEMORY(context);
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++)
            interpolate(fine, coarse, x, y);
    show_outliers(fine, coarse);
    return rbar_priv_find_islands(&fine->map, context, &fine->grid);
}
