// rbar_priv_area_inside() for a vector of pixels, of which nearly all have one edge through them.
#ifndef RBAR_BARS_GEOMETRY_KERNELS_AREAS_H
#define RBAR_BARS_GEOMETRY_KERNELS_AREAS_H

#include "bars/geometry/area.h"
#include "bars/geometry/region.h"
#include "raster/doubles.h"

// rbar_priv_area_behind(), for a normal of this length.
INLINE doubles areas_behind(vec2s normal, doubles length, doubles distance) {
    const doubles major = dmax(dabs(normal.x), dabs(normal.y)) / length;
    const doubles minor = dmin(dabs(normal.x), dabs(normal.y)) / length;
    const doubles depth = (major + minor) / 2 - dabs(distance);
    const longs is_trapezium = depth >= minor;
    const doubles area = dchoose(is_trapezium, depth - minor / 2, depth * depth) /
                         dchoose(is_trapezium, major, 2 * major * minor);
    const doubles cut_off = donly(is_trapezium | (depth > 0), area);
    return dchoose(distance < 0, cut_off, 1 - cut_off);
}

// An edge as the line that stands for it in each of some pixels.
typedef struct {
    vec2s normal;
    doubles length;   // of the normal
    doubles distance; // ahead of the pixel's centre
} tangents;

// What the edges so far do to each pixel.
typedef struct {
    tangents line;   // the last that crosses it
    longs is_out;    // of one of them
    longs is_cut;    // by one of them
    longs is_tricky; // several cut it, or a small circle does
} edge_findings;

INLINE void note_edge(edge_findings *found, doubles outside, tangents line, bool is_flat) {
    const longs cuts = outside > -PIXEL_REACH;
    found->is_out |= outside >= PIXEL_REACH;
    found->is_tricky |= is_flat ? cuts & found->is_cut : cuts;
    found->is_cut |= cuts;
    found->line = (tangents){{dchoose(cuts, line.normal.x, found->line.normal.x),
                              dchoose(cuts, line.normal.y, found->line.normal.y)},
                             dchoose(cuts, line.length, found->line.length),
                             dchoose(cuts, line.distance, found->line.distance)};
}

INLINE edge_findings survey_edges(const region_piece *piece, vec2s centres) {
    edge_findings found = {.line = {{dsplat(1), dsplat(0)}, dsplat(1), dsplat(1)}};
    tangents radial = found.line;
    const vec2 *middle = NULL; // that `radial` was measured from; a ring's circles share theirs
    for (const region_edge *edge = piece->edges; edge < piece->edges + piece->count; edge++) {
        const vec2 vector = edge->vector;
        if (edge->type == EDGE_LINE) {
            const doubles outside = vec2s_dot(centres, vector) - edge->extent;
            const tangents line = {{dsplat(vector.x), dsplat(vector.y)}, dsplat(1), -outside};
            if (dlane_bits(outside > -PIXEL_REACH))
                note_edge(&found, outside, line, true);
            continue;
        }
        if (!middle || middle->x != vector.x || middle->y != vector.y) {
            radial.normal = (vec2s){centres.x - vector.x, centres.y - vector.y};
            radial.length = vec2s_length(radial.normal);
            middle = &edge->vector;
        }
        const doubles outside = (radial.length - edge->extent) * edge_side(edge);
        radial.distance = -outside - edge_side(edge) * edge_sag(edge, 1);
        note_edge(&found, outside, radial, edge->extent >= FLAT_RADIUS);
    }
    return found;
}

INLINE doubles areas_inside(const region_piece *piece, vec2s centres) {
    const edge_findings found = survey_edges(piece, centres);
    doubles areas = donly(~found.is_out,
                          areas_behind(found.line.normal, found.line.length, found.line.distance));
    for (unsigned lanes = dlane_bits(found.is_tricky & ~found.is_out); lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        areas[lane] = rbar_priv_area_inside(piece->edges, piece->count,
                                            (vec2){centres.x[lane], centres.y[lane]});
    }
    return areas;
}

#endif
