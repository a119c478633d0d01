// A morphological closing: the solid grows by a disc, and then the emptiness grows back by the
// same. What the disc cannot get into stays solid. Where texels are not square, it is an ellipse of
// them.
#include "bars/order/follow/silhouette.h"
#include "core/context.h"
#include "core/image.h"

// The grid, with a margin that holds all that grows.
typedef struct {
    int width, height;
    int reach_x, reach_y; // of a disc that is an odd number of cells across
    int extra_x, extra_y; // 1 where that is drawn out by a cell, to make an even number
    int16_t *half_widths; // of the disc, in each row from its middle; then -1
    int16_t *cells;       // 0 in the part that is to grow
} closing;

static int16_t *row_of(const closing *self, int y) {
    return self->cells + (ptrdiff_t)y * self->width;
}

// Gives each cell its distance from the growing part within its column, up to just out of reach.
static void measure_columns(const closing *self, int first, int step) {
    for (int y = first + step; y >= 0 && y < self->height; y += step) {
        int16_t *row = row_of(self, y);
        const int16_t *before = row_of(self, y - step);
        for (int x = 0; x < self->width; x++)
            row[x] = (int16_t)mini(row[x], before[x] + 1);
    }
}

// Afterwards the rest is the part that is to grow.
static void grow(const closing *self) {
    measure_columns(self, 0, 1);
    measure_columns(self, self->height - 1, -1);
    for (int y = 0; y < self->height; y++) {
        int16_t *row = row_of(self, y);
        int left = -1; // how much further the discs reach
        for (int x = 0; x < self->width; x++)
            row[x] = (int16_t)(left = maxi(left - 1, self->half_widths[row[x]]));
        left = -1;
        for (int x = self->width - 1; x >= 0; x--) {
            left = maxi(left - 1, row[x]);
            row[x] = (int16_t)(left < 0 ? 0 : self->reach_y + 1);
        }
    }
}

static void shape_disc(const closing *self) {
    for (int y = 0; y <= self->reach_y; y++) {
        const double height = y / (self->reach_y + 0.5);
        self->half_widths[y] = (int16_t)((self->reach_x + 0.5) * sqrt(1 - height * height));
    }
    self->half_widths[self->reach_y + 1] = -1;
}

// One of the four corners of a cell of the grid, once that is drawn out by the extras.
static int16_t *corner_of(const closing *self, int x, int y, int corner) {
    const int column = x + self->reach_x + corner % 2 * self->extra_x;
    return row_of(self, y + self->reach_y + corner / 2 * self->extra_y) + column;
}

static void read_solid(const closing *self, const island_map *map) {
    for (size_t i = 0, count = (size_t)self->width * (size_t)self->height; i < count; i++)
        self->cells[i] = (int16_t)(self->reach_y + 1);
    for (const island_run *run = map->runs; run < map->runs + map->run_count; run++)
        for (int x = run->from; x < run->to; x++)
            for (int corner = 0; corner < 4; corner++)
                *corner_of(self, x, run->y, corner) = 0;
}

static void add_bridges(const closing *self, const silhouette *shape) {
    const cell_grid *grid = &shape->grid;
    for (int y = 1; y < grid->height - 1; y++) {
        for (int x = 1; x < grid->width - 1; x++) {
            const ptrdiff_t cell = (ptrdiff_t)y * grid->width + x;
            bool is_bridge = !grid->cells[cell];
            for (int corner = 0; corner < 4 && is_bridge; corner++)
                is_bridge = *corner_of(self, x, y, corner) == 0;
            if (is_bridge) {
                grid->cells[cell] = 1;
                shape->alphas[cell] = (uint8_t)shape->peak;
            }
        }
    }
}

// The narrowest gap that stays open. A whole number may have been rounded up a little on its way.
static int diameter_for(double gap, const cell_grid *grid) {
    return ceil_to_int(clampd(gap - 0.001, 1, 2 * maxi(grid->width, grid->height)));
}

rbar_status rbar_priv_silhouette_bridge(silhouette *shape, rbar_context *context, vec2 gap) {
    const int across = diameter_for(gap.x, &shape->grid), down = diameter_for(gap.y, &shape->grid);
    closing self = {.reach_x = (across - 1) / 2,
                    .reach_y = (down - 1) / 2,
                    .extra_x = (across - 1) % 2,
                    .extra_y = (down - 1) % 2};
    self.width = shape->grid.width + 2 * self.reach_x;
    self.height = shape->grid.height + 2 * self.reach_y;
    TRY(rbar_priv_check_size(context, "the shape, with room to bridge its gaps,", self.width - 2,
                             self.height - 2));
    const size_t count = (size_t)self.width * (size_t)self.height;
    self.cells = rbar_priv_allocate(context, (count + (size_t)self.reach_y + 2) * sizeof(int16_t));
    if (!self.cells)
        return OUT_OF_MEMORY(context);
    self.half_widths = self.cells + count;
    shape_disc(&self);
    read_solid(&self, &shape->map);
    grow(&self);
    grow(&self);
    add_bridges(&self, shape);
    rbar_priv_release(self.cells);
    rbar_priv_release(shape->map.runs);
    rbar_priv_release(shape->map.islands);
    return rbar_priv_find_islands(&shape->map, context, &shape->grid);
}
