// Smooth centre lines, measured along their length.
#ifndef RBAR_BARS_STROKES_H
#define RBAR_BARS_STROKES_H

#include "bars/order/follow/sides.h"
#include "bars/order/follow/skeleton.h"

// A point near it has this measure plus its offset along the heading.
typedef struct {
    vec2 point, heading; // a heading of zero measures the distance from the point instead
    double measure;
    double bend;     // the curvature, positive to the right
    double loop;     // on a closed line, its length, at which the measure wraps; else 0
    bool is_folded;  // the measure rises both ways from 0
    vec2 rough;      // where it was before smoothing, and from where it spreads
    float radius;    // of the stroke
    float mitre;     // at a corner's tip, how far a pointed join may reach; else 0
    bool is_centred; // its rough place is midway between two plain sides
    bool is_in_corner;
    bool ends_leg; // at a corner's tip
    int32_t node;  // or NO_NODE, beyond the ridge's end
    int32_t line;  // the number of its line's first point
    bool is_idle;  // it measures no pixels
    int32_t island;
} stroke_point;

typedef struct {
    const silhouette *shape;
    ridge_graph *graph;
    stroke_point *points;
    int32_t count;
    int32_t spare; // the room for points beyond one for each node
    // Room for one more than the points:
    int32_t *path;
    vec2 *sums, *drafts;
} stroke_set;

// How a piece is come upon.
typedef struct {
    vec2 from;
    bool is_anchor; // start right there, and not at the end that is nearest
    bool in_row;    // it is one of several
    vec2 heading;   // the way on
    double start;   // the angle at which a loop is cut
} island_entry;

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
    if (on->loop > 0)
        return measure - on->loop * floor_to_int(measure / on->loop);
    return on->is_folded ? fabs(measure) : measure;
}

#endif
