// Bounds the pixels in which two draws of a bar can differ, so that a scene redraws only those.
//
// Each front that moves sweeps a range of the order. Where the front is an edge, the course says
// where that range lies, and no pixel is looked at. A wheel changes in whole wedges. Any other bar
// is searched for the runs, and then the pixels, that fill within the range. A bound may be too
// wide but never too narrow, so whatever is not sure is answered with the bar's whole area.
#include "bars/bar.h"
#include "bars/order/order.h"
#include "bars/paint/orb/orb.h"
#include "bars/techniques/wheel.h"

// ---- Joins many small rectangles into a few.

enum {
    MOST_OPEN = 6,
    LEAST_SLACK = 512, // to draw this many pixels costs about as much as to start another draw
    TILE_SIDE = 24,    // pixels; a slanted or curved stretch is bounded in tiles of about this size
    MOST_TILES = 12,   // across a bar
};

typedef struct {
    rbar_rect rect;
    double needed; // how many of its pixels were asked for
} open_rect;

typedef struct {
    rect_sink *sink;
    void *user;
    rbar_rect within;
    double slack; // how many needless pixels any rectangle may hold
    int count;
    open_rect open[MOST_OPEN]; // those that may still grow, the oldest first
} rect_joiner;

static void add_rect(rect_joiner *joiner, rbar_rect rect) {
    rect = rbar_priv_rect_intersect(rect, joiner->within);
    if (rect_is_empty(rect))
        return;
    for (int n = joiner->count; n-- > 0;) {
        open_rect *open = &joiner->open[n];
        const rbar_rect both = rbar_priv_rect_union(open->rect, rect);
        const double needed = open->needed + (double)rect_area(rect);
        if ((double)rect_area(both) <= 1.25 * needed + joiner->slack) {
            *open = (open_rect){both, mind(needed, (double)rect_area(both))};
            return;
        }
    }
    if (joiner->count == MOST_OPEN) {
        joiner->sink(joiner->user, joiner->open[0].rect);
        memmove(joiner->open, joiner->open + 1, (size_t)--joiner->count * sizeof *joiner->open);
    }
    joiner->open[joiner->count++] = (open_rect){rect, (double)rect_area(rect)};
}

// ---- The comparison of two draws at one angle.

typedef struct {
    const bar_source *source;
    const bar_placement *placement;
    const draw_state *before, *after;
    const order_kernels *kernels;
    rect_joiner joiner;
} comparison;

// The levels that a front passes between the two draws.
typedef struct {
    double low, high;
    bool is_lit; // a hot edge or an orb's glow moves with it
} swept_range;

// Adds the pixels within `margin` of the bounds of some points in the bar's own coordinates.
static void add_hull(comparison *self, const vec2 *points, int count, double margin) {
    const bar_transform *transform = &self->placement->transform;
    const vec2 first = to_screen(transform, points[0]);
    local_box box = {first, first};
    for (int i = 1; i < count; i++)
        box = box_including(box, to_screen(transform, points[i]));
    box = box_inset(box, -margin);
    const double far = 2.0 * RBAR_MAX_COORDINATE;
    const int left = floor_to_int(clampd(box.low.x, -far, far));
    const int top = floor_to_int(clampd(box.low.y, -far, far));
    add_rect(&self->joiner,
             (rbar_rect){left, top, ceil_to_int(clampd(box.high.x, -far, far)) - left,
                         ceil_to_int(clampd(box.high.y, -far, far)) - top});
}

#define MARGIN 0.25 // pixels around a stretch, for rounding

static int tiles_over(double length) {
    return (int)clampd(length / TILE_SIDE + 0.5, 1, MOST_TILES);
}

// ---- By geometry: where a stretch of the course lies.

// A round bar's centre and radius may put it outside its box.
static local_box extent_of(const bar_source *source) {
    if (!abilities_of(&source->desc)->is_round)
        return source->box;
    const local_box disc = box_around_pivot(source->desc.radius);
    return box_including(box_including(source->box, disc.low), disc.high);
}

// An arc lies between its chord and the point where the tangents at its ends meet.
static void add_arc(comparison *self, course_stretch stretch, double near, double far,
                    double margin) {
    const bar_course *course = &self->source->ribbon.course;
    const int steps = maxi(ceil_to_int((stretch.to - stretch.from) / 10), 1);
    vec2 from = rbar_priv_course_heading(course, stretch.from);
    for (int step = 1; step <= steps; step++) {
        const vec2 to =
            rbar_priv_course_heading(course, lerp(stretch.from, stretch.to, (double)step / steps));
        const vec2 apex = vec2_scale(vec2_add(from, to), 1 / maxd(1 + vec2_dot(from, to), 1e-12));
        const int rings = tiles_over(far - near);
        for (int ring = 0; ring < rings; ring++) {
            const double inner = lerp(near, far, (double)ring / rings);
            const double outer = lerp(near, far, (ring + 1.0) / rings);
            const vec2 points[] = {vec2_scale(from, inner), vec2_scale(to, inner),
                                   vec2_scale(from, outer), vec2_scale(to, outer),
                                   vec2_scale(apex, outer)};
            add_hull(self, points, (int)COUNT_OF(points), margin);
        }
        from = to;
    }
}

// An inset is in pixels, and so is a wider angle the nearer it is to the pivot. A sector that has
// one is taken in arcs, each at most 1.5 times as far out as the last, and widened by the angle at
// its inner side. Close to the pivot, the inset becomes a margin all round.
static void add_sector(comparison *self, course_stretch stretch) {
    const bar_source *source = self->source;
    const bar_ribbon *ribbon = &source->ribbon;
    // A stubby cell is not cut to its ring.
    const bool is_ring = source->desc.kind == RBAR_KIND_RING && !ribbon->stubby;
    const double inner = is_ring ? ribbon->middle - ribbon->half_width : 0;
    const double outer = is_ring ? ribbon->middle + ribbon->half_width
                                 : box_ground(extent_of(source), false).outer_radius;
    const double reach = -mind(stretch.from_inset, stretch.to_inset);
    double near = reach > 0 ? clampd(reach + 4, inner, outer) : outer;
    if (near > inner)
        add_arc(self, stretch, inner, near, MARGIN + reach);
    while (near < outer) {
        const double far = mind(1.5 * near, outer), per_pixel = 180 / PI / (near - 1);
        const course_stretch wide = {.from = stretch.from + stretch.from_inset * per_pixel,
                                     .to = stretch.to - stretch.to_inset * per_pixel};
        add_arc(self, wide, near, far, MARGIN);
        near = far;
    }
}

// The band crosses the whole bar, and the pixels that its sides pass through.
static void add_band(comparison *self, course_stretch stretch) {
    const bar_ribbon line = {self->source->ribbon.course, .middle = 0};
    const vec2 right = vec2_turn(line.course.axis);
    const local_box extent = extent_of(self->source);
    const double a = vec2_dot(extent.low, right), b = vec2_dot(extent.high, right);
    const double first = mind(a, b) - 1.5, last = maxd(a, b) + 1.5;
    const int tiles = tiles_over(last - first);
    for (int tile = 0; tile < tiles; tile++) {
        vec2 points[4];
        for (int i = 0; i < 4; i++)
            points[i] = rbar_priv_ribbon_point(&line, i < 2 ? stretch.from : stretch.to,
                                               lerp(first, last, (double)(tile + i % 2) / tiles));
        add_hull(self, points, 4, MARGIN);
    }
}

// A cut changes the triangles of its wedge, and which of their edges are anti-aliased.
static void add_wedges(comparison *self, course_stretch stretch) {
    const bar_wheel *wheel = self->source->wheel;
    const bar_ribbon *ribbon = &self->source->ribbon;
    for (const wheel_wedge *wedge = wheel->wedges; wedge < wheel->wedges + wheel->wedge_count;
         wedge++) {
        if (wedge->to < stretch.from || wedge->from > stretch.to)
            continue;
        vec2 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = rbar_priv_ribbon_point(ribbon, i < 2 ? wedge->from : wedge->to,
                                                i % 2 ? ribbon->half_width : -ribbon->half_width);
        add_hull(self, corners, 4, MARGIN + 1);
    }
}

// A straight bar that is empty or full is so even in what lies beyond the ends of its course.
static course_stretch with_overhang(const bar_source *source, course_stretch stretch) {
    const bar_course *course = &source->ribbon.course;
    const bool has_first = stretch.from <= -course->back, has_last = stretch.to >= course->ahead;
    for (int i = 0; i < 4 && (has_first || has_last); i++) {
        const double corner =
            rbar_priv_course_position(course, box_corner(box_inset(extent_of(source), -1), i));
        stretch.from = has_first ? mind(stretch.from, corner) : stretch.from;
        stretch.to = has_last ? maxd(stretch.to, corner) : stretch.to;
    }
    return stretch;
}

// Negative insets widen the stretch.
static void add_stretch(comparison *self, course_stretch stretch) {
    const bar_course *course = &self->source->ribbon.course;
    if (self->source->wheel) {
        add_wedges(self, stretch);
    } else if (course->type == COURSE_ANGULAR) {
        add_sector(self, stretch);
    } else {
        const double per_pixel = vec2_length(course_rise(course->axis, course->lean));
        stretch.from += stretch.from_inset * per_pixel;
        stretch.to -= stretch.to_inset * per_pixel;
        add_band(self, with_overhang(self->source, stretch));
    }
}

// How many pixels a hot edge can reach beyond a cap. It bends around that, and on a ring further
// toward the inside than the cap's own angle.
static double heat_reach(const bar_source *source) {
    const bar_ribbon *ribbon = &source->ribbon;
    const bool bends = has_capsules(ribbon) && ribbon->course.type == COURSE_ANGULAR;
    const double bend = bends ? ribbon->half_width * ribbon->half_width / ribbon->middle : 0;
    return source->desc.edge > 0 ? 1.05 * (source->desc.edge + bend) + 1 : 0;
}

// A round cap and a hot edge lie behind their front, but ahead of the place where a fill starts.
static void add_by_geometry(comparison *self, swept_range range) {
    const bar_source *source = self->source;
    const bar_ribbon *ribbon = &source->ribbon;
    const bar_course *course = &ribbon->course;
    const double cap =
        has_capsules(ribbon) ? rbar_priv_ribbon_advance(ribbon, ribbon->half_width) : 0;
    const double heat = range.is_lit ? heat_reach(source) : 0;
    const double leads = source->desc.origin > 0, feather = source->desc.feather;
    const course_stretch low = course_filled(course, range.low * (1 + 2 * feather) - 2 * feather);
    const course_stretch high = course_filled(course, range.high * (1 + 2 * feather));
    add_stretch(self, (course_stretch){low.to - cap, high.to + leads * cap, -heat, -leads * heat});
    // A fill that goes one way has a cap at its start, which it loses when it is full.
    if (course->back > 0 || (cap > 0 && range.high >= 1))
        add_stretch(
            self, (course_stretch){high.from - leads * cap, low.from + cap, -leads * heat, -heat});
}

static bool goes_by_geometry(const bar_source *source) {
    const bar_course *course = &source->ribbon.course;
    if (source->wheel)
        return true;
    // In a box that distorts angles, a hot edge has no even width.
    const bool is_uneven = source->desc.edge > 0 && course->stretch.x != course->stretch.y;
    return !needs_onsets(source) && course->type != COURSE_RADIAL && !is_uneven;
}

// ---- By search: the runs and pixels that fill between two thresholds.

// Where ripples move, a level by area depends on the time, so each draw has its own threshold.
static order_range thresholds_of(const comparison *self, swept_range range) {
    const float times[] = {(float)self->before->reading.time, (float)self->after->reading.time};
    order_range all = {INFINITY, -INFINITY};
    for (int n = 0; n < (self->placement->parcels ? 4 : 2); n++) {
        bar_front front;
        rbar_priv_front_place(&front, self->placement, n % 2 ? range.high : range.low,
                              times[n / 2]);
        all = (order_range){minf(all.low, front.threshold), maxf(all.high, front.threshold)};
    }
    return all;
}

static void add_by_search(comparison *self, swept_range range) {
    const bar_source *source = self->source;
    const orb_liquid *liquid = source->liquid;
    const order_range fronts = thresholds_of(self, range);
    const float spare = 1.01F * source->wave + 1e-5F;
    pixel_search search = {{fronts.low - spare, fronts.high + spare},
                           {half_filled_order(source, fronts.low) - spare,
                            half_filled_order(source, fronts.high) + spare},
                           range.is_lit ? source->desc.edge : 0,
                           fills_by_onsets(source)};
    if (range.is_lit && liquid && liquid->glow > 0) {
        search.filling.low -= LIFT_REACH + source->desc.feather + liquid->pixel;
        search.filling.high += GLOW_REACH + liquid->pixel;
    }
    const rbar_rect rows = self->placement->spans.area;
    for (int y = rows.y; y < rows.y + rows.height; y += SEARCHED_ROWS) {
        rbar_rect found[MOST_FOUND];
        const int count = self->kernels->find_changing(&self->placement->spans, &search, y, found);
        for (int n = 0; n < count; n++)
            add_rect(&self->joiner, found[n]);
    }
}

// ---- From two states to the ranges that they sweep.

static void add_range(comparison *self, double a, double b, bool is_lit) {
    const swept_range range = {mind(a, b), maxd(a, b), is_lit};
    (goes_by_geometry(self->source) ? add_by_geometry : add_by_search)(self, range);
}

static bool same_color(rbar_color a, rbar_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static bool same_filled_paint(const bar_paint *a, const bar_paint *b) {
    return same_color(a->colors[ZONE_FILLED], b->colors[ZONE_FILLED]) &&
           a->is_recolored == b->is_recolored && a->flash.strength == b->flash.strength &&
           same_color(a->flash.color, b->flash.color);
}

static bool liquid_drifts(const comparison *self) {
    const orb_liquid *liquid = self->source->liquid;
    return liquid && liquid->tile_bits > 0 &&
           self->before->reading.time != self->after->reading.time;
}

static bool ripples_move(const comparison *self) {
    return self->source->wave > 0 && self->before->reading.time != self->after->reading.time;
}

static bool is_between_ends(double level) {
    return level > 0 && level < 1;
}

static void add_swept_ranges(comparison *self) {
    const gauge_reading *a = &self->before->reading, *b = &self->after->reading;
    const bool ripples = ripples_move(self);
    const bool repaints =
        !same_filled_paint(&self->before->paint, &self->after->paint) || liquid_drifts(self);
    if (repaints && maxd(a->fill, b->fill) > 0) {
        add_range(self, mind(a->start, b->start), maxd(a->fill, b->fill), true);
    } else {
        if (a->fill != b->fill || (ripples && is_between_ends(a->fill)))
            add_range(self, a->fill, b->fill, true);
        if (a->start != b->start)
            add_range(self, a->start, b->start, true);
    }
    const bool has_trail = a->trail > a->fill || b->trail > b->fill;
    if (has_trail && (a->trail != b->trail || (ripples && is_between_ends(a->trail))))
        add_range(self, a->trail, b->trail, false);
}

static bool looks_alike(const comparison *self) {
    const gauge_reading *a = &self->before->reading, *b = &self->after->reading;
    return a->fill == b->fill && a->trail == b->trail && a->start == b->start &&
           a->life == b->life && self->before->paint.opacity == self->after->paint.opacity &&
           same_filled_paint(&self->before->paint, &self->after->paint) && !liquid_drifts(self) &&
           !ripples_move(self);
}

// Whether the two draws differ only near the ranges that their fronts sweep.
static bool changes_locally(const comparison *self, bool is_placed) {
    const bar_source *source = self->source;
    const draw_state *a = self->before, *b = self->after;
    if (a->reading.life != b->reading.life || a->paint.opacity != b->paint.opacity ||
        (a->reading.start > 0) != (b->reading.start > 0))
        return false;
    // A full ring has no front, and so fills what its round ends have outside the span too.
    const bool is_full = maxd(a->reading.fill, b->reading.fill) >= 1;
    const bool trail_ends = (a->reading.trail >= 1) != (b->reading.trail >= 1);
    if (source->ribbon.round_caps && source->ribbon.course.type == COURSE_ANGULAR &&
        (trail_ends || (is_full && a->reading.fill != b->reading.fill)))
        return false;
    if (!is_placed && (source->measures_shown || !goes_by_geometry(source)))
        return false;
    if (source->liquid)
        return source->ribbon.course.type == COURSE_STRAIGHT;
    // A sliced image and a squeezed strip move triangles that are far from the front.
    return !source->cut || (source->wheel && !source->wheel->squeeze && source->desc.edge == 0 &&
                            same_filled_paint(&a->paint, &b->paint));
}

// A shape that lies aslant, as a needle does, is bounded in pieces from one end to the other.
static void add_strip(comparison *self, const vec2 corners[4]) {
    const int tiles = tiles_over(vec2_length(vec2_sub(corners[1], corners[0])));
    for (int tile = 0; tile < tiles; tile++) {
        vec2 points[4];
        for (int i = 0; i < 4; i++) {
            const vec2 from = corners[i & 2], way = vec2_sub(corners[(i & 2) + 1], from);
            points[i] = vec2_add(from, vec2_scale(way, (double)(tile + i % 2) / tiles));
        }
        add_hull(self, points, 4, 1.5);
    }
}

static void add_box(comparison *self, local_box box) {
    const vec2 size = box_size(box), right = {box.high.x, box.low.y},
               left = {box.low.x, box.high.y};
    const bool lies = size.x > size.y;
    add_strip(self, (vec2[4]){box.low, lies ? right : left, lies ? left : right, box.high});
}

static void add_pose(comparison *self, const draw_state *draw) {
    const bar_source *source = self->source;
    self->placement = draw->placement;
    self->joiner.within = rbar_priv_area_with_marks(draw->placement);
    if (rbar_priv_body_is_clear(draw) && !source->gauge.lives &&
        source->desc.mark_count <= MOST_TILES) {
        for (size_t n = 0; n < source->desc.mark_count; n++) {
            vec2 ticks[2][4];
            for (int i = rbar_priv_find_ticks(draw->placement, source->desc.marks[n], ticks); i--;)
                add_strip(self, ticks[i]);
        }
    } else if (has_marks(source) || abilities_of(&source->desc)->is_round) {
        add_rect(&self->joiner, self->joiner.within);
    } else {
        add_box(self, source->box);
    }
}

rbar_status rbar_priv_bar_compare(rbar_context *context, const posed_bar *before,
                                  const posed_bar *after, rect_sink *sink, void *user) {
    const rbar_bar *bar = after->bar;
    const posed_bar *const layers[] = {before, after};
    bar_placement turned[2];
    draw_state draws[2];
    for (int n = 0; n < 2; n++) {
        TRY(rbar_priv_read_draw_state(context, bar, &layers[n]->state, &turned[n], &draws[n]));
        rbar_priv_bring_into_view(draws[n].placement, &draws[n].reading);
        set_paint_flash(&draws[n].paint, layers[n]->flash);
    }
    const bar_placement *placement = draws[1].placement;
    comparison self = {
        &bar->source,
        placement,
        &draws[0],
        &draws[1],
        KERNELS_FOR(context->isa, rbar_priv_order),
        .joiner = {sink, user, placement->area,
                   .slack = maxd(LEAST_SLACK, (double)rect_area(placement->area) / 256)}};
    const bool turns = before->state.turn != after->state.turn;
    if (!turns && looks_alike(&self))
        return RBAR_OK;
    if (!turns && changes_locally(&self, placement == &bar->placement)) {
        add_swept_ranges(&self);
    } else {
        add_pose(&self, &draws[0]);
        add_pose(&self, &draws[1]);
    }
    for (int n = 0; n < self.joiner.count; n++)
        sink(user, self.joiner.open[n].rect);
    return RBAR_OK;
}
