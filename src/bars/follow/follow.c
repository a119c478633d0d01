#include "bars/follow/follow.h"

#include <stdlib.h>
#include <string.h>

#include "bars/follow/route.h"
#include "bars/geometry/nearest.h"
#include "core/context.h"
#include "core/image.h"

enum {
    MAX_ISLANDS = 4096
}; // choosing the route takes their square

typedef struct {
    float low, high; // of its measures
    float before;    // the length of the islands that fill earlier
} island_span;

typedef struct {
    cell_grid grid;
    uint8_t *visible; // for each cell
    island_map map;
    ridge_graph *graph;
    stroke_set strokes;
    rbar_point *seeds; // the strokes' points again
    route_stop *route;
    island_span *spans;
} follower;

static size_t cell_count(const cell_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

// A texel is solid from half of the highest alpha up. Returns whether any is.
static bool fill_grid(const follower *self, const rbar_image *image) {
    const rbar_image source = *image; // the stores below cannot alias a copy
    int peak = 0;
    for (int y = 0; y < source.height; y++) {
        uint8_t *row = self->visible + (ptrdiff_t)(y + 1) * self->grid.width + 1;
        for (int x = 0; x < source.width; x++) {
            const int alpha = (read_alpha(&source, x, y) + 256) / 257;
            row[x] = (uint8_t)alpha;
            peak = maxi(peak, alpha);
        }
    }
    for (size_t cell = 0, count = cell_count(&self->grid); cell < count && peak > 0; cell++)
        self->grid.cells[cell] = self->visible[cell] * 2 > peak;
    return peak > 0;
}

static bool allocate_strokes(follower *self) {
    const int32_t ridge = self->graph->node_count;
    const int32_t spare = ridge + 2 * (self->grid.width + self->grid.height);
    const size_t room = (size_t)ridge + (size_t)spare + 1;
    self->strokes = (stroke_set){&self->grid,
                                 self->graph,
                                 calloc(room, sizeof(stroke_point)),
                                 0,
                                 spare,
                                 calloc(room, sizeof(int32_t)),
                                 calloc(room, sizeof(vec2)),
                                 calloc(room, sizeof(vec2))};
    self->seeds = calloc(room, sizeof *self->seeds);
    self->route = calloc((size_t)self->map.count + 1, sizeof *self->route);
    self->spans = calloc((size_t)self->map.count + 1, sizeof *self->spans);
    return self->strokes.points && self->strokes.path && self->strokes.sums &&
           self->strokes.drafts && self->seeds && self->route && self->spans;
}

// Gives a faint cell the point of the one that it reaches by going up the alpha, if that has one.
static bool climb(const follower *self, int32_t *nearest, ptrdiff_t from) {
    const ptrdiff_t w = self->grid.width, around[8] = {1, -1, w, -w, w + 1, w - 1, 1 - w, -1 - w};
    ptrdiff_t cell = from, below = -1;
    while (nearest[cell] == NO_SEED && cell != below) {
        below = cell;
        for (int side = 0; side < 8; side++)
            cell = self->visible[below + around[side]] > self->visible[cell] ? below + around[side]
                                                                             : cell;
    }
    nearest[from] = nearest[cell];
    return nearest[from] != NO_SEED;
}

// Points spread through solid cells only, so none jumps the gap to a spiral's next turn. The faint
// outline goes with the solid that it borders. Only if there are specks do they cross the
// emptiness.
static void find_nearest_points(const follower *self, int32_t *nearest) {
    const cell_grid *grid = &self->grid;
    memset(nearest, NO_SEED, cell_count(grid) * sizeof *nearest);
    for (int32_t i = 0; i < self->strokes.count; i++) {
        const stroke_point *point = &self->strokes.points[i];
        self->seeds[i] = (rbar_point){(float)point->point.x, (float)point->point.y};
        if (!point->is_idle)
            nearest[cell_at(grid, point->rough)] = i;
    }
    const seed_map map = {grid->width, grid->height, nearest, self->seeds, grid->cells};
    rbar_priv_spread_seeds(&map);
    bool all_reached = true;
    for (size_t cell = 0, count = cell_count(grid); cell < count; cell++)
        if (self->visible[cell] && nearest[cell] == NO_SEED)
            all_reached &= climb(self, nearest, (ptrdiff_t)cell);
    if (all_reached)
        return;
    for (size_t cell = 0, count = cell_count(grid); cell < count; cell++)
        grid->cells[cell] = nearest[cell] == NO_SEED;
    rbar_priv_spread_seeds(&map);
}

static void measure_texels(const follower *self, const int32_t *nearest, order_field field) {
    for (int y = 0; y < field.height; y++) {
        const ptrdiff_t row = (ptrdiff_t)(y + 1) * self->grid.width + 1;
        const uint8_t *visible = self->visible + row;
        float *measures = field_texel(&field, 0, y);
        for (int x = 0; x < field.width; x++)
            measures[x] = visible[x] ? (float)measure_near(&self->strokes.points[nearest[row + x]],
                                                           pixel_centre(x + 1, y + 1))
                                     : NAN;
    }
}

// Goes by the solid texels alone. Returns the length of all the islands.
static float measure_spans(const follower *self, const int32_t *nearest, const order_field *field) {
    for (int32_t n = 0; n < self->map.count; n++)
        self->spans[n] = (island_span){INFINITY, -INFINITY, 0};
    for (const island_run *run = self->map.runs; run < self->map.runs + self->map.run_count;
         run++) {
        island_span span = self->spans[run->island];
        for (int x = run->from; x < run->to; x++) {
            float measure = *field_texel(field, x - 1, run->y - 1);
            if (isnan(measure)) // a pinhole
                measure = (float)measure_near(
                    &self->strokes.points[nearest[(ptrdiff_t)run->y * self->grid.width + x]],
                    pixel_centre(x, run->y));
            span =
                (island_span){minf(span.low, measure - 0.5F), maxf(span.high, measure + 0.5F), 0};
        }
        self->spans[run->island] = span;
    }
    float total = 0;
    for (int32_t n = 0; n < self->map.count; n++) {
        island_span *span = &self->spans[self->route[n].island];
        span->before = total;
        total += span->high - span->low;
    }
    return total;
}

static void fill_field(const follower *self, const int32_t *nearest, order_field field) {
    measure_texels(self, nearest, field);
    const float scale = 1 / measure_spans(self, nearest, &field);
    for (int y = 0; y < field.height; y++) {
        const int32_t *points = nearest + (ptrdiff_t)(y + 1) * self->grid.width + 1;
        float *row = field_texel(&field, 0, y);
        for (int x = 0; x < field.width; x++) {
            if (isnan(row[x]))
                continue;
            const island_span span = self->spans[self->strokes.points[points[x]].island];
            row[x] = (span.before + (clampf(row[x], span.low, span.high) - span.low)) * scale;
        }
    }
}

static rbar_status follow(follower *self, rbar_context *context, const follow_desc *desc,
                          const order_field *field) {
    if (!self->grid.cells || !self->visible || !field->order)
        return OUT_OF_MEMORY(context);
    if (!fill_grid(self, desc->image))
        return FAIL(context, RBAR_INVALID,
                    "there is no shape to follow: the image is wholly transparent");
    TRY(rbar_priv_find_islands(&self->map, context, &self->grid));
    if (self->map.count > MAX_ISLANDS)
        return FAIL(context, RBAR_LIMIT,
                    "the shape has %ld separate pieces; the limit for following is %d",
                    (long)self->map.count, MAX_ISLANDS);
    TRY(rbar_priv_skeleton(self->graph, context, &self->grid, &self->map));
    if (!allocate_strokes(self))
        return OUT_OF_MEMORY(context);

    const vec2 uv = desc->anchor ? *desc->anchor : (vec2){0, 0};
    const vec2 anchor = {uv.x * field->width + 1, uv.y * field->height + 1};
    rbar_priv_trace_route(self->route, &self->strokes, &self->map, desc->anchor ? &anchor : NULL,
                          desc->start);
    int32_t *nearest = self->graph->node_at; // the graph has no more use for it
    find_nearest_points(self, nearest);
    fill_field(self, nearest, *field);
    return RBAR_OK;
}

rbar_status rbar_priv_follow(order_field *field, rbar_context *context, const follow_desc *desc) {
    const int width = desc->image->width, height = desc->image->height;
    *field =
        (order_field){width, height, malloc((size_t)width * (size_t)height * sizeof(float)), 0};
    ridge_graph graph = {0};
    follower self = {.grid = {width + 2, height + 2, NULL}, .graph = &graph};
    self.grid.cells = calloc(cell_count(&self.grid), 1);
    self.visible = calloc(cell_count(&self.grid), 1);
    const rbar_status status = follow(&self, context, desc, field);
    void *const arrays[] = {self.grid.cells,   self.visible,        self.map.runs,
                            self.map.islands,  self.strokes.points, self.strokes.path,
                            self.strokes.sums, self.strokes.drafts, self.seeds,
                            self.route,        self.spans};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    rbar_priv_ridge_destroy(&graph);
    return status;
}
