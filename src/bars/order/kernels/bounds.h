// Bounds the orders of each run from the course alone, for a front that is an edge.
//
// A draw only uses these to skip work, so they may be wider than the truth, and never narrower.
#ifndef RBAR_BARS_ORDER_KERNELS_BOUNDS_H
#define RBAR_BARS_ORDER_KERNELS_BOUNDS_H

#include "bars/order/kernels/centres.h"

// A run's sides are moved in by this many pixels, so that one which only borders the seam does not
// cross it.
#define RUN_INSET 1e-6
#define ORDER_SLACK 1e-6 // more than a float's rounding

// The sides of some runs, on the screen but measured from the pivot.
typedef struct {
    doubles left, right, top, bottom;
} run_boxes;

typedef struct {
    doubles low, high;
} value_ranges;

typedef struct {
    bar_course course;
    // On the screen. Dot products with these give a straight course's distance (the first alone),
    // or an angular one's place along its start ray and to the later side of that.
    vec2 along, later;
    double cap; // how much of the order a round cap takes, or 0
} run_bounder;

INLINE value_ranges straight_orders(const run_bounder *self, run_boxes box) {
    const vec2 rise = self->along;
    const vec2s first = {rise.x > 0 ? box.left : box.right, rise.y > 0 ? box.top : box.bottom},
                last = {rise.x > 0 ? box.right : box.left, rise.y > 0 ? box.bottom : box.top};
    const doubles from = vec2s_dot(first, rise) - self->course.origin,
                  to = vec2s_dot(last, rise) - self->course.origin;
    const doubles a = orders_of_positions(&self->course, from),
                  b = orders_of_positions(&self->course, to);
    return (value_ranges){donly((from >= 0) | (to < 0), dmin(a, b)), dmax(a, b)};
}

INLINE value_ranges radial_orders(const bar_course *course, run_boxes box) {
    const vec2s nearest = {dmax(dmax(box.left, -box.right), dsplat(0)),
                           dmax(dmax(box.top, -box.bottom), dsplat(0))},
                farthest = {dmax(-box.left, box.right), dmax(-box.top, box.bottom)};
    const doubles a = orders_of_positions(course, course_positions(course, nearest)),
                  b = orders_of_positions(course, course_positions(course, farthest));
    return (value_ranges){dmin(a, b), dmax(a, b)};
}

// From 0 up to 360.
INLINE doubles angles_from_start(const run_bounder *self, vec2s point) {
    return bearings((vec2s){vec2s_dot(point, self->later), -vec2s_dot(point, self->along)});
}

// A box's angles lie between those of two corners. Going clockwise, x rises above the pivot and y
// rises to its right; a box in the pivot's own row has both corners on its near side.
INLINE value_ranges angular_orders(const run_bounder *self, run_boxes box) {
    const longs above = box.bottom < 0, level = ~above & (box.top <= 0);
    const doubles first_x = dchoose(above | (level & (box.left > 0)), box.left, box.right),
                  last_x = dchoose(above | (level & (box.right < 0)), box.right, box.left);
    const doubles first =
        angles_from_start(self, (vec2s){first_x, dchoose(first_x > 0, box.top, box.bottom)});
    const doubles last =
        angles_from_start(self, (vec2s){last_x, dchoose(last_x > 0, box.bottom, box.top)});
    const bool clockwise = vec2_cross(self->along, self->later) > 0;
    const doubles from = clockwise ? first : last, to = clockwise ? last : first;
    const longs holds_pivot = level & (box.left <= 0) & (box.right >= 0);
    const longs holds_start = holds_pivot | (to < from);
    value_ranges angles = {from, dchoose(holds_start, dsplat(INFINITY), to)};
    if (self->course.back > 0) { // a split goes both ways, and ends opposite its start
        const doubles a = dmin(from, 360 - from), b = dmin(to, 360 - to);
        const longs holds_end = holds_pivot | ((from <= 180) & (to >= 180));
        angles = (value_ranges){dmin(a, b), dchoose(holds_end, dsplat(INFINITY), dmax(a, b))};
    }
    const double scale = 1 / self->course.ahead;
    return (value_ranges){donly(~holds_start, angles.low * scale), angles.high * scale};
}

INLINE value_ranges bound_boxes(const run_bounder *self, run_boxes box) {
    value_ranges orders = self->course.type == COURSE_ANGULAR ? angular_orders(self, box)
                          : self->course.type == COURSE_STRAIGHT
                              ? straight_orders(self, box)
                              : radial_orders(&self->course, box);
    orders.low -= ORDER_SLACK;
    orders.high += ORDER_SLACK + self->cap;
    // A run is full only once the front's cap has passed it, and never beside the start's cap.
    if (self->cap > 0 && self->course.back == 0)
        orders.high = dchoose(orders.low < self->cap, dsplat(INFINITY), orders.high);
    return orders;
}

INLINE run_bounder bounder_of(const bar_placement *placement) {
    const bar_ribbon *ribbon = &placement->source->ribbon;
    const bar_course *course = &ribbon->course;
    run_bounder self = {*course, course_rise(course->axis, course->lean), {0, 0}, 0};
    if (course->type == COURSE_ANGULAR) {
        // Squaring the box up scales each axis, which the dot products can do as well.
        const vec2 start = rbar_priv_heading(course->origin);
        const vec2 side = vec2_scale(vec2_turn(start), course->sign), by = course->stretch;
        self.along = (vec2){start.x * by.y, start.y * by.x};
        self.later = (vec2){side.x * by.y, side.y * by.x};
    }
    self.along = frame_direction(&placement->frame, self.along);
    self.later = frame_direction(&placement->frame, self.later);
    if (ribbon->round_caps && !ribbon->stubby)
        self.cap = rbar_priv_ribbon_advance(ribbon, ribbon->half_width) /
                   (course->back > 0 ? mind(course->back, course->ahead) : course->ahead);
    return self;
}

enum {
    BOUND_AT_ONCE = 64 // runs
};

// A row has few runs, so they are gathered from many.
static void bound_runs(const bar_placement *placement) {
    const bar_spans *spans = &placement->spans;
    const run_bounder self = bounder_of(placement);
    const vec2 pivot = placement->frame.pivot;
    int32_t lefts[BOUND_AT_ONCE] = {0}, rights[BOUND_AT_ONCE] = {0}, rows[BOUND_AT_ONCE] = {0};
    float lows[BOUND_AT_ONCE], highs[BOUND_AT_ONCE];
    for (int32_t first = 0, row = 0; first < spans->run_count; first += BOUND_AT_ONCE) {
        bar_run *runs = spans->runs + first;
        const int count = mini(spans->run_count - first, BOUND_AT_ONCE);
        for (int n = 0; n < count; n++) {
            while (spans->row_starts[row + 1] <= first + n)
                row++;
            lefts[n] = runs[n].x;
            rights[n] = runs[n].x + runs[n].count;
            rows[n] = spans->area.y + row;
        }
        for (int n = 0; n < count; n += HALF_LANES) {
            const doubles y = load_ints_as_doubles(rows + n) - pivot.y;
            const value_ranges orders = bound_boxes(
                &self, (run_boxes){load_ints_as_doubles(lefts + n) + (RUN_INSET - pivot.x),
                                   load_ints_as_doubles(rights + n) - (RUN_INSET + pivot.x),
                                   y + RUN_INSET, y + (1 - RUN_INSET)});
            store_as_floats(lows + n, orders.low);
            store_as_floats(highs + n, orders.high);
        }
        for (int n = 0; n < count; n++)
            runs[n].order = (order_range){lows[n], highs[n]};
    }
}

#endif
