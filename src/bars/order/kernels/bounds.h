// Bounds the orders of each run from the course alone, for a front that is an edge.
//
// A draw only uses these to skip work. They may be wider than what the front's areas give, and
// never narrower, so floats and a short arc tangent do, with a margin for their error.
#ifndef RBAR_BARS_ORDER_KERNELS_BOUNDS_H
#define RBAR_BARS_ORDER_KERNELS_BOUNDS_H

#include "bars/order/kernels/angles.h"
#include "bars/order/order.h"
#include "raster/simd.h"

// For a straight-edged front, a run's sides are moved in by this many pixels, so that one which
// only borders the seam does not cross it.
#define RUN_INSET 1e-6F
// Within a pixel a circle counts as its tangent, which strays from it by less than this many
// pixels.
#define TANGENT_ERROR 0.0625F
#define ROUNDING 1e-6F    // of a few operations on floats, as a share of their operands
#define ANGLE_ERROR 1e-2F // degrees

// The sides of some runs, on the screen but measured from the pivot.
typedef struct {
    floats left, right, top, bottom;
} run_boxes;

typedef struct {
    floats low, high;
} value_ranges;

typedef struct {
    course_type type;
    // Dot products with these give a straight course's distance (the first alone), or an angular
    // one's place along its start ray and to the later side of that.
    screen_axis along, later;
    bool is_clockwise, is_split;
    float origin, sign;
    float per_ahead, per_back; // from a position to an order; the second is for those below 0
    float cap;                 // how much of the order a round cap takes, or 0
    float margin;              // pixels by which each side of a run is moved out
    float hub;                 // a run within this many pixels of the pivot may have any angle
} run_bounder;

// From positions that may each be off by `error`.
INLINE value_ranges orders_between(const run_bounder *self, floats from, floats to, floats error) {
    from -= error;
    to += error;
    const floats a = from * choose(from < 0, splat(self->per_back), splat(self->per_ahead)),
                 b = to * choose(to < 0, splat(self->per_back), splat(self->per_ahead));
    return (value_ranges){choose((from < 0) & (to >= 0), splat(0), vmin(a, b)), vmax(a, b)};
}

INLINE value_ranges straight_orders(const run_bounder *self, run_boxes box) {
    const screen_axis rise = self->along;
    const floats left = box.left * rise.x, right = box.right * rise.x, top = box.top * rise.y,
                 bottom = box.bottom * rise.y;
    const floats size = vmax(vabs(left), vabs(right)) + vmax(vabs(top), vabs(bottom));
    return orders_between(self, vmin(left, right) + vmin(top, bottom) - self->origin,
                          vmax(left, right) + vmax(top, bottom) - self->origin,
                          (size + fabsf(self->origin)) * ROUNDING);
}

INLINE value_ranges radial_orders(const run_bounder *self, run_boxes box) {
    const floats near_x = vmax(vmax(box.left, -box.right), splat(0)),
                 near_y = vmax(vmax(box.top, -box.bottom), splat(0));
    const floats far_x = vmax(-box.left, box.right), far_y = vmax(-box.top, box.bottom);
    const floats nearest = vsqrt(near_x * near_x + near_y * near_y),
                 farthest = vsqrt(far_x * far_x + far_y * far_y);
    const floats a = (nearest - self->origin) * self->sign,
                 b = (farthest - self->origin) * self->sign;
    return orders_between(self, vmin(a, b), vmax(a, b), (farthest + self->origin) * ROUNDING);
}

// From 0 to 360, or NaN where rounding leaves it open on which side of the start a point lies.
INLINE floats angles_from_start(const run_bounder *self, floats x, floats y) {
    const floats by_x = x * self->later.x, by_y = y * self->later.y;
    const floats aside = by_x + by_y, ahead = x * self->along.x + y * self->along.y;
    const ints is_open = vabs(aside) <= (vabs(by_x) + vabs(by_y)) * ROUNDING;
    return (floats)((ints)quadrant_middles(ahead, aside) | is_open) +
           rough_arc_tangents(quadrant_tangents(ahead, aside));
}

// A box's angles lie between those of two corners. Going clockwise, x rises above the pivot and y
// rises to its right; a box in the pivot's own row has both corners on its near side.
INLINE void find_corners(run_boxes box, floats x[2], floats y[2]) {
    const ints above = box.bottom < 0, level = ~above & (box.top <= 0);
    x[0] = choose(above | (level & (box.left > 0)), box.left, box.right);
    x[1] = choose(above | (level & (box.right < 0)), box.right, box.left);
    y[0] = choose(x[0] > 0, box.top, box.bottom);
    y[1] = choose(x[1] > 0, box.bottom, box.top);
}

// From the angles of those corners.
INLINE value_ranges angular_orders(const run_bounder *self, run_boxes box, const floats ends[2]) {
    const floats from = ends[!self->is_clockwise] - ANGLE_ERROR,
                 to = ends[self->is_clockwise] + ANGLE_ERROR;
    // Neither the pivot nor the start ray is in it.
    const floats from_pivot = vmax(vmax(box.left, -box.right), vmax(box.top, -box.bottom));
    const ints is_plain = (from_pivot > self->hub) & (from < to);
    value_ranges angles = {from, to};
    if (self->is_split) // it goes both ways, and ends opposite its start
        angles = (value_ranges){vmin(from, 360 - to), vmin(to, 360 - from)};
    return (value_ranges){choose(is_plain, angles.low * self->per_ahead, splat(0)),
                          choose(is_plain, angles.high * self->per_ahead, splat(INFINITY))};
}

INLINE value_ranges bound_boxes(const run_bounder *self, run_boxes box, const floats ends[2]) {
    value_ranges orders = self->type == COURSE_ANGULAR    ? angular_orders(self, box, ends)
                          : self->type == COURSE_STRAIGHT ? straight_orders(self, box)
                                                          : radial_orders(self, box);
    orders.low -= ROUNDING;
    orders.high += ROUNDING + self->cap;
    // A run is full only once the front's cap has passed it, and never beside the start's cap.
    if (self->cap > 0 && !self->is_split)
        orders.high = choose(orders.low < self->cap, splat(INFINITY), orders.high);
    return orders;
}

INLINE run_bounder bounder_of(const bar_placement *placement) {
    const bar_ribbon *ribbon = &placement->source->ribbon;
    const bar_course *course = &ribbon->course;
    const bool is_split = course->back > 0;
    run_bounder self = {course->type,
                        axis_on_screen(placement, course_rise(course->axis, course->lean)),
                        .is_split = is_split,
                        .origin = (float)course->origin,
                        .sign = (float)course->sign,
                        .per_ahead = (float)(1 / course->ahead),
                        .per_back = (float)(is_split ? -1 / course->back : 1 / course->ahead)};
    if (course->type == COURSE_ANGULAR) {
        // Squaring the box up scales each axis, which the dot products can do as well.
        const vec2 start = rbar_priv_heading(course->origin);
        const vec2 side = vec2_scale(vec2_turn(start), course->sign), by = course->stretch;
        self.along = axis_on_screen(placement, (vec2){start.x * by.y, start.y * by.x});
        self.later = axis_on_screen(placement, (vec2){side.x * by.y, side.y * by.x});
        self.is_clockwise =
            vec2_cross(placement->transform.x_axis, placement->transform.y_axis) * course->sign > 0;
    }
    const bool has_caps = ribbon->round_caps && !ribbon->stubby;
    self.margin = has_caps || course->type == COURSE_RADIAL ? TANGENT_ERROR : -RUN_INSET;
    if (has_caps) {
        self.cap = (float)(rbar_priv_ribbon_advance(ribbon, ribbon->half_width) /
                           (is_split ? mind(course->back, course->ahead) : course->ahead));
        self.hub = 1; // without a hole both caps touch the pivot, and their tangents pass it
    }
    return self;
}

enum {
    BOUND_AT_ONCE = 128, // runs
    RUN_ROOM = BOUND_AT_ONCE + LANES,
};

// Some runs, in whole pixels from the one nearest the pivot.
typedef struct {
    int32_t lefts[RUN_ROOM], counts[RUN_ROOM], rows[RUN_ROOM];
    int32_t x; // of that pixel, which `lefts` have yet to be measured from
} run_list;

// `rest` is what is left of the pivot without its whole pixels.
INLINE run_boxes listed_boxes(const run_bounder *self, const run_list *list, screen_axis rest,
                              int n) {
    const floats y = to_floats((ints)load_pixels(list->rows + n));
    const ints left = (ints)load_pixels(list->lefts + n) - list->x;
    return (run_boxes){to_floats(left) - rest.x - self->margin,
                       to_floats(left + (ints)load_pixels(list->counts + n)) - rest.x +
                           self->margin,
                       y - rest.y - self->margin, y + 1 - rest.y + self->margin};
}

// Short loops keep more vectors under way than one long one.
INLINE void bound_listed(const run_bounder *self, const run_list *list, screen_axis rest,
                         bar_run *runs, int count) {
    enum {
        VECTORS = BOUND_AT_ONCE / LANES
    };
    const int vectors = (count + LANES - 1) / LANES;
    run_boxes boxes[VECTORS];
    floats ends[2 * VECTORS], y[2 * VECTORS]; // `ends` holds the corners' x, and then their angles
    for (ptrdiff_t n = 0; n < vectors; n++) {
        boxes[n] = listed_boxes(self, list, rest, (int)n * LANES);
        find_corners(boxes[n], ends + 2 * n, y + 2 * n);
    }
    for (int n = 0; n < 2 * vectors && self->type == COURSE_ANGULAR; n++)
        ends[n] = angles_from_start(self, ends[n], y[n]);
    float lows[BOUND_AT_ONCE], highs[BOUND_AT_ONCE];
    for (ptrdiff_t n = 0; n < vectors; n++) {
        const value_ranges orders = bound_boxes(self, boxes[n], ends + 2 * n);
        store(lows + n * LANES, orders.low);
        store(highs + n * LANES, orders.high);
    }
#pragma GCC unroll 4
    for (int n = 0; n < count; n++)
        runs[n].order = (order_range){lows[n], highs[n]};
}

// A row has few runs, so they are gathered from many.
static void bound_runs(const bar_placement *placement) {
    const bar_spans *spans = &placement->spans;
    const run_bounder self = bounder_of(placement);
    const vec2 pivot = placement->transform.pivot;
    const int x = floor_to_int(pivot.x + 0.5), y = floor_to_int(pivot.y + 0.5);
    const screen_axis rest = {(float)(pivot.x - x), (float)(pivot.y - y)};
    run_list list = {.x = x};
    for (int32_t first = 0, row = 0; first < spans->run_count; first += BOUND_AT_ONCE) {
        bar_run *runs = spans->runs + first;
        const int count = mini(spans->run_count - first, BOUND_AT_ONCE);
#pragma GCC unroll 4
        for (int n = 0; n < count; n++) {
            list.lefts[n] = runs[n].x;
            list.counts[n] = runs[n].count;
        }
        // Each row writes whole vectors, and the next overwrites what spills.
        for (;; row++) {
            const int from = maxi(spans->row_starts[row] - first, 0),
                      to = spans->row_starts[row + 1] - first;
            for (int n = from; n < mini(to, count); n += LANES)
                store_pixels(list.rows + n, (pixels)((ints){0} + (spans->area.y + row - y)));
            if (to >= count)
                break;
        }
        bound_listed(&self, &list, rest, runs, count);
    }
}

#endif
