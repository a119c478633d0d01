#include "bars/geometry/course.h"

// Two half-planes can bound only a wedge below 180 degrees, and well below if they are inset. Wider
// ones are cut into parts.
static int wedge_parts(course_stretch stretch) {
    const double widest = stretch.from_inset > 0 || stretch.to_inset > 0 ? 120 : 175;
    return mini(ceil_to_int((stretch.to - stretch.from) / widest), 3);
}

static bar_course angular_course(const rbar_bar_desc *desc, const course_ground *ground) {
    const double back = desc->direction == RBAR_DIRECTION_SPLIT ? desc->span / 2 : 0;
    return (bar_course){
        .type = COURSE_ANGULAR,
        .origin = fmod(desc->start, 360),
        .sign = desc->direction == RBAR_DIRECTION_CCW ? -1 : 1,
        .back = back,
        .ahead = desc->span - back,
        .stretch = ground->box_angles ? box_size(ground->bounds) : (vec2){1, 1},
    };
}

// A point's distance along a straight course is its dot product with this.
static vec2 rise_of(vec2 axis, double lean) {
    return vec2_add(axis, vec2_scale(vec2_turn(axis), lean));
}

static bar_course straight_course(vec2 axis, bool split, double slant,
                                  const course_ground *ground) {
    const vec2 front = rbar_priv_heading(slant);
    const double lean = -front.x / front.y;
    const vec2 rise = rise_of(axis, lean);
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        const double reach = ground->is_round
                                 ? (i < 2 ? -1 : 1) * ground->outer_radius * vec2_length(rise)
                                 : vec2_dot(box_corner(ground->bounds, i), rise);
        low = mind(low, reach);
        high = maxd(high, reach);
    }
    // A split starts at the pivot, but leaves each side at least a sliver to cross.
    const double origin = split ? clampd(0, lerp(low, high, 1e-6), lerp(high, low, 1e-6)) : low;
    return (bar_course){COURSE_STRAIGHT, origin,       1,           origin - low,
                        high - origin,   .axis = axis, .lean = lean};
}

static bar_course radial_course(double from, double to) {
    return (bar_course){COURSE_RADIAL, from, to < from ? -1 : 1, .ahead = fabs(to - from)};
}

bar_course rbar_priv_course(const rbar_bar_desc *desc, const course_ground *ground) {
    static const vec2 axes[] = {
        [RBAR_DIRECTION_RIGHT] = {1, 0},   [RBAR_DIRECTION_LEFT] = {-1, 0},
        [RBAR_DIRECTION_UP] = {0, -1},     [RBAR_DIRECTION_DOWN] = {0, 1},
        [RBAR_DIRECTION_SPLIT_X] = {1, 0}, [RBAR_DIRECTION_SPLIT_Y] = {0, 1},
    };
    switch (desc->direction) {
    case RBAR_DIRECTION_RIGHT:
    case RBAR_DIRECTION_LEFT:
    case RBAR_DIRECTION_UP:
    case RBAR_DIRECTION_DOWN:
        return straight_course(axes[desc->direction], false, desc->slant, ground);
    case RBAR_DIRECTION_SPLIT_X:
    case RBAR_DIRECTION_SPLIT_Y:
        return straight_course(axes[desc->direction], true, desc->slant, ground);
    case RBAR_DIRECTION_OUTWARD:
        return radial_course(ground->inner_radius, ground->outer_radius);
    case RBAR_DIRECTION_INWARD:
        return radial_course(ground->outer_radius, ground->inner_radius);
    default:
        return angular_course(desc, ground);
    }
}

vec2 rbar_priv_course_heading(const bar_course *course, double position) {
    const vec2 square = rbar_priv_heading(course->origin + course->sign * position);
    return vec2_unit((vec2){square.x * course->stretch.x, square.y * course->stretch.y});
}

region_edge rbar_priv_course_edge(const bar_course *course, double position) {
    const double place = course->origin + course->sign * position;
    region_edge edge;
    if (course->type == COURSE_ANGULAR) {
        const vec2 clockwise = vec2_turn(rbar_priv_course_heading(course, position));
        edge = (region_edge){EDGE_LINE, vec2_scale(clockwise, -course->sign), 0};
    } else if (course->type == COURSE_STRAIGHT) {
        edge = line_edge(vec2_scale(course->axis, place),
                         vec2_scale(rise_of(course->axis, course->lean), -1));
    } else {
        edge = (region_edge){course->sign > 0 ? EDGE_HOLE : EDGE_DISC, {0, 0}, place};
    }
    return inset_edge(edge, -TIE_BREAK);
}

// A point as it would be if the box were square.
static vec2 squared_up(const bar_course *course, vec2 point) {
    return (vec2){point.x * course->stretch.y, point.y * course->stretch.x};
}

double rbar_priv_course_position(const bar_course *course, vec2 point) {
    if (course->type == COURSE_STRAIGHT)
        return vec2_dot(point, rise_of(course->axis, course->lean)) - course->origin;
    if (course->type == COURSE_RADIAL)
        return (vec2_length(point) - course->origin) * course->sign;
    // Angles wrap opposite the middle of the span.
    const double first = (course->ahead - course->back) / 2 - 180;
    const double position =
        (rbar_priv_bearing(squared_up(course, point)) - course->origin) * course->sign;
    return position - 360 * floor_to_int((position - first) / 360);
}

static double order_at(const bar_course *course, double position) {
    return position < 0 && course->back > 0 ? -position / course->back : position / course->ahead;
}

double rbar_priv_course_order(const bar_course *course, vec2 point) {
    return order_at(course, rbar_priv_course_position(course, point));
}

void rbar_priv_course_cut(const bar_course *course, course_stretch stretch, region_piece within,
                          bar_region *region) {
    const double length = stretch.to - stretch.from;
    const bool angular = course->type == COURSE_ANGULAR;
    if (angular && length >= 360 && stretch.from_inset == 0) {
        rbar_priv_region_add(region, within);
        return;
    }
    const int parts = angular ? wedge_parts(stretch) : 1;
    region_edge start = inset_edge(rbar_priv_course_edge(course, stretch.from), stretch.from_inset);
    for (int part = 1; part <= parts; part++) {
        const region_edge end = rbar_priv_course_edge(course, stretch.from + length * part / parts);
        const double inset = part == parts ? stretch.to_inset : 0;
        rbar_priv_region_add(
            region, cut_piece(cut_piece(within, start), inset_edge(other_side(end), inset)));
        start = end;
    }
}

// Whether the front has a rear edge. Otherwise the shape's own edge ends the filled part, and to
// count that edge twice would thin it.
static bool has_rear(const bar_course *course) {
    return course->type == COURSE_ANGULAR || course->back > 0;
}

void rbar_priv_course_front(const bar_course *course, double order, bar_region *region) {
    const course_stretch filled = course_filled(course, order);
    const region_piece everything = {0};
    if (has_rear(course))
        rbar_priv_course_cut(course, filled, everything, region);
    else
        rbar_priv_region_add(
            region, cut_piece(everything, other_side(rbar_priv_course_edge(course, filled.to))));
}

// Bounds a patch's angles by that of its middle, and a tangent, which is never less than its angle.
// That takes one arc tangent for four. False if it is too rough: near the pivot, the start or the
// wrap.
static bool estimate_angles(const bar_course *course, const vec2 corners[4],
                            course_stretch *found) {
    const vec2 middle = vec2_lerp(corners[0], corners[2], 0.5), ray = squared_up(course, middle);
    double widest = 0, nearest = INFINITY;
    for (int i = 0; i < 4; i++) {
        widest = maxd(widest, fabs(vec2_cross(ray, squared_up(course, corners[i]))));
        nearest = mind(nearest, vec2_dot(ray, squared_up(course, corners[i])));
    }
    if (widest * 16 >= nearest)
        return false;
    const double position = rbar_priv_course_position(course, middle),
                 spread = widest / nearest * (180 / PI);
    *found = (course_stretch){.from = position - spread, .to = position + spread};
    return fabs(position) > spread &&
           fabs(position - (course->ahead - course->back) / 2) < 180 - spread;
}

static course_stretch positions_of(const bar_course *course, const vec2 corners[4]) {
    course_stretch found;
    if (course->type == COURSE_ANGULAR && estimate_angles(course, corners, &found))
        return found;
    if (course->type == COURSE_RADIAL) {
        // The nearest point can lie between corners, so go by a circle around the patch.
        const double middle =
            rbar_priv_course_position(course, vec2_lerp(corners[0], corners[2], 0.5));
        const double radius = vec2_length(vec2_sub(corners[2], corners[0])) / 2;
        return (course_stretch){.from = middle - radius, .to = middle + radius};
    }
    found = (course_stretch){.from = INFINITY, .to = -INFINITY};
    for (int i = 0; i < 4; i++) {
        const double position = rbar_priv_course_position(course, corners[i]);
        found.from = mind(found.from, position);
        found.to = maxd(found.to, position);
    }
    // A patch that holds the pivot, or lies across the wrap, can have any angle.
    const bool wraps = course->type == COURSE_ANGULAR && found.to - found.from > 179;
    return wraps ? (course_stretch){.from = -INFINITY, .to = INFINITY} : found;
}

order_range rbar_priv_course_range(const bar_course *course, const vec2 corners[4]) {
    const course_stretch patch = positions_of(course, corners);
    const double first = order_at(course, patch.from), last = order_at(course, patch.to);
    const double slack = 1e-6; // more than a float's rounding
    order_range range = {(float)(mind(first, last) - slack), (float)(maxd(first, last) + slack)};
    if (patch.from < 0 && patch.to >= 0)
        range.low = 0;
    // Behind the start of a sweep, nothing ever fills.
    if (patch.from < 0 && has_rear(course) && course->back == 0)
        range = (order_range){patch.to < 0 ? INFINITY : 0, INFINITY};
    return range;
}
