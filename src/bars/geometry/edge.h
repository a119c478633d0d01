// A line or a circle, and which side of it is inside.
#ifndef RBAR_BARS_EDGE_H
#define RBAR_BARS_EDGE_H

#include <stdbool.h>

#include "core/maths.h"

typedef enum {
    EDGE_LINE, // inside is where point . vector <= extent
    EDGE_DISC, // inside is within `extent` of the centre `vector`
    EDGE_HOLE, // inside is beyond that; a piece has at most one
} edge_type;

typedef struct {
    edge_type type;
    vec2 vector;
    double extent;
} region_edge;

enum {
    MAX_PIECE_EDGES = 6 // that bound one piece of a region
};

// The side of the line through `point` that `normal` points away from.
static inline region_edge line_edge(vec2 point, vec2 normal) {
    const vec2 unit = vec2_unit(normal);
    return (region_edge){EDGE_LINE, unit, vec2_dot(point, unit)};
}

static inline region_edge disc_edge(vec2 centre, double radius) {
    return (region_edge){EDGE_DISC, centre, radius};
}

static inline region_edge other_side(region_edge edge) {
    if (edge.type == EDGE_LINE)
        return (region_edge){EDGE_LINE, vec2_scale(edge.vector, -1), -edge.extent};
    return (region_edge){edge.type == EDGE_DISC ? EDGE_HOLE : EDGE_DISC, edge.vector, edge.extent};
}

// Moves an edge toward its inside.
static inline region_edge inset_edge(region_edge edge, double inset) {
    edge.extent += edge.type == EDGE_HOLE ? inset : -inset;
    return edge;
}

#endif
