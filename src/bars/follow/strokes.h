// Smooth centre lines, measured along their length.
#ifndef RBAR_BARS_STROKES_H
#define RBAR_BARS_STROKES_H

#include "bars/follow/skeleton.h"

// A point near it has this measure plus its offset along the heading.
typedef struct {
    vec2 point, heading; // a heading of zero measures the distance from the point instead
    double measure;
    double bend; // the curvature, positive to the right
    double loop; // on a closed line, its length, at which the measure wraps; else 0
    int32_t node, island;
} stroke_point;

typedef struct {
    ridge_graph *graph;
    stroke_point *points; // at most one for each node
    int32_t count;
    // Room for one more than the nodes:
    int32_t *path;
    vec2 *sums;
} stroke_set;

// How a piece is come upon.
typedef struct {
    vec2 from;
    bool is_anchor; // start right there, and not at the end that is nearest
    vec2 heading;   // the way on, for a blob
    double start;   // the angle at which a loop is cut
} island_entry;

// Adds the first `count` nodes of the path as a line, measured from 0. Returns its first point.
stroke_point *rbar_priv_add_stroke(stroke_set *set, const int32_t *path, int32_t count,
                                   bool closed);

// Adds the lines of an island, and returns the place where it is left.
vec2 rbar_priv_trace_island(stroke_set *set, int32_t island, const island_info *info,
                            const island_entry *entry);

static inline double measure_near(const stroke_point *on, vec2 point) {
    const vec2 offset = vec2_sub(point, on->point);
    if (on->heading.x == 0 && on->heading.y == 0)
        return on->measure + vec2_length(offset);
    // Outside a bend, the way is longer than on the line.
    const double stretch = maxd(1 - on->bend * vec2_cross(on->heading, offset), 1);
    const double measure = on->measure + vec2_dot(offset, on->heading) / stretch;
    return on->loop > 0 ? measure - on->loop * floor_to_int(measure / on->loop) : measure;
}

#endif
