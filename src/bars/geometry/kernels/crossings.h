// Where a piece's edges cross some rows, a row to a lane.
#ifndef RBAR_BARS_GEOMETRY_KERNELS_CROSSINGS_H
#define RBAR_BARS_GEOMETRY_KERNELS_CROSSINGS_H

#include "bars/geometry/area.h"
#include "bars/geometry/region.h"
#include "raster/doubles.h"

// In each lane, the pixels from `from` up to, but without, `to`.
typedef struct {
    doubles from, to;
} row_spans;

typedef struct {
    row_spans span, hole;
} holed_spans;

INLINE doubles within(doubles x, row_spans spans) {
    return dmin(dmax(x, spans.from), spans.to);
}

// The first pixel whose centre is not left of x, and the one after the last that is not right of
// it.
INLINE doubles first_centre(row_spans spans, doubles x) {
    return -dfloor(-within(x - 0.5, spans));
}

INLINE doubles end_of_centres(row_spans spans, doubles x) {
    return dfloor(within(x + 0.5, spans));
}

INLINE row_spans behind_line(row_spans spans, doubles y, vec2 normal, double extent) {
    const doubles rest = extent - normal.y * y;
    const longs first_behind = normal.x * (spans.from + 0.5) <= rest;
    const longs is_cut = first_behind ^ (normal.x * (spans.to - 0.5) <= rest);
    row_spans behind = {spans.from, dchoose(first_behind | is_cut, spans.to, spans.from)};
    // Most lines miss a short span, which needs no division to see.
    if (!dlane_bits(is_cut))
        return behind;
    if (normal.x > 0)
        behind.to = dchoose(is_cut, end_of_centres(spans, rest / normal.x), behind.to);
    else
        behind.from = dchoose(is_cut, first_centre(spans, rest / normal.x), behind.from);
    return behind;
}

INLINE row_spans within_circle(row_spans spans, doubles y, vec2 centre, double radius) {
    const doubles rise = dabs(y - centre.y);
    const doubles half_chord = dsqrt(dmax((radius - rise) * (radius + rise), dsplat(0)));
    const doubles from = first_centre(spans, centre.x - half_chord);
    const doubles to = dmax(from, end_of_centres(spans, centre.x + half_chord));
    return (row_spans){from, dchoose(rise > radius, from, to)};
}

INLINE bool any_pixels(row_spans spans) {
    return dlane_bits(spans.from < spans.to);
}

// The pixels that a piece touches for an `outset` of 1, holds the centre of for 0, and covers
// wholly for -1. `y` is at the rows' centres.
INLINE holed_spans piece_spans(const region_piece *piece, doubles y, row_spans spans,
                               double outset) {
    holed_spans found = {spans, {spans.to, spans.to}};
    for (int i = 0; i < piece->count && any_pixels(found.span); i++) {
        const region_edge edge = piece->edges[i];
        const double reach =
            edge.type == EDGE_LINE ? (fabs(edge.vector.x) + fabs(edge.vector.y)) / 2 : PIXEL_REACH;
        const double extent = inset_edge(edge, -outset * reach).extent;
        if (edge.type == EDGE_LINE)
            found.span = behind_line(found.span, y, edge.vector, extent);
        else if (edge.type == EDGE_DISC)
            found.span = within_circle(found.span, y, edge.vector, extent);
        else
            found.hole = within_circle(spans, y, edge.vector, extent);
    }
    return found;
}

// In each lane: edge pixels from the first place, whole ones from the second, edge pixels again
// from the third, and the end.
typedef struct {
    half_ints places[4];
} row_crossings;

INLINE row_crossings crossings_of(doubles from, doubles whole_from, doubles whole_to, doubles to) {
    to = dmax(from, to);
    whole_from = within(whole_from, (row_spans){from, to});
    whole_to = within(whole_to, (row_spans){whole_from, to});
    return (row_crossings){
        {dtruncate(from), dtruncate(whole_from), dtruncate(whole_to), dtruncate(to)}};
}

INLINE row_spans hole_or(row_spans hole, doubles otherwise) {
    const longs exists = hole.from < hole.to;
    return (row_spans){dchoose(exists, hole.from, otherwise), dchoose(exists, hole.to, otherwise)};
}

// Sets the crossings to the left of the piece's hole, and to its right. Gives how many of the two
// may have pixels.
INLINE int cross_rows(const region_piece *piece, bool hard, doubles y, row_spans spans,
                      row_crossings sides[2]) {
    const holed_spans touched = piece_spans(piece, y, spans, hard ? 0 : 1);
    if (!any_pixels(touched.span))
        return 0;
    const holed_spans whole = hard ? touched : piece_spans(piece, y, spans, -1);
    const row_spans outer = touched.span, inner = whole.span;
    // The hole in the whole pixels holds the one in the touched pixels, unless it was never found.
    const longs is_narrow = inner.from >= inner.to;
    const row_spans wide =
        hole_or((row_spans){dchoose(is_narrow, touched.hole.from, whole.hole.from),
                            dchoose(is_narrow, touched.hole.to, whole.hole.to)},
                outer.to);
    const row_spans hole = hole_or(touched.hole, wide.from);
    sides[0] =
        crossings_of(outer.from, inner.from, dmin(inner.to, wide.from), dmin(outer.to, hole.from));
    if (!dlane_bits(hole.to < outer.to))
        return 1;
    sides[1] =
        crossings_of(dmax(outer.from, hole.to), dmax(inner.from, wide.to), inner.to, outer.to);
    return 2;
}

#endif
