// The area of one pixel that lies inside some edges.
#ifndef RBAR_BARS_AREA_H
#define RBAR_BARS_AREA_H

#include "bars/geometry/edge.h"

// Just over half a pixel's diagonal: the farthest that an edge can be from its centre and cut it.
#define PIXEL_REACH 0.7072

// A circle passes for its tangent in a square that is this many times smaller than its radius.
#define FLAT_RADIUS 8

// 1 if a circle's inside is its disc, and else -1.
static inline double edge_side(const region_edge *circle) {
    return circle->type == EDGE_DISC ? 1 : -1;
}

// Across a square of side s, an arc falls away from its tangent by s / (24 r) of s on average.
static inline double edge_sag(const region_edge *circle, double size) {
    return size / (24 * maxd(circle->extent, size));
}

// The share of a pixel behind a line that lies `distance` ahead of its centre.
double rbar_priv_area_behind(vec2 normal, double distance);

// For up to twice MAX_PIECE_EDGES edges.
double rbar_priv_area_inside(const region_edge *edges, int count, vec2 centre);

// How far a point is outside an edge; negative inside.
static inline double edge_distance(const region_edge *edge, vec2 point) {
    if (edge->type == EDGE_LINE)
        return vec2_dot(point, edge->vector) - edge->extent;
    const double beyond = vec2_length(vec2_sub(point, edge->vector)) - edge->extent;
    return edge->type == EDGE_DISC ? beyond : -beyond;
}

#endif
