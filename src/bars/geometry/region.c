#include "bars/geometry/region.h"

#include <string.h>

#include "bars/geometry/area.h"

region_piece rbar_priv_box_piece(local_box box) {
    const vec2 shift = {TIE_BREAK, TIE_BREAK};
    box = (local_box){vec2_sub(box.low, shift), vec2_sub(box.high, shift)};
    return (region_piece){4,
                          {line_edge(box.low, (vec2){-1, 0}), line_edge(box.low, (vec2){0, -1}),
                           line_edge(box.high, (vec2){1, 0}), line_edge(box.high, (vec2){0, 1})}};
}

void rbar_priv_region_add(bar_region *region, region_piece piece) {
    for (region_edge *edge = piece.edges; edge < piece.edges + piece.count; edge++) {
        if (edge->type == EDGE_DISC && edge->extent <= 0)
            return;
        if (edge->type == EDGE_LINE) {
            edge->vector = frame_direction(&region->frame, edge->vector);
            edge->extent += vec2_dot(region->frame.pivot, edge->vector);
        } else {
            edge->vector = frame_to_screen(&region->frame, edge->vector);
        }
    }
    region->pieces[region->count++] = piece;
}

// The pixels of a span whose centres lie from `low` to `high`.
static inline row_span centres_between(row_span span, double low, double high) {
    const int from = ceil_to_int(clampd(low - 0.5, span.from, span.to));
    const int to = floor_to_int(clampd(high + 0.5, span.from, span.to));
    return (row_span){from, maxi(from, to)};
}

static row_span behind_line(row_span span, double y, vec2 normal, double extent) {
    const double rest = extent - normal.y * y;
    // Most lines miss a short span, which needs no division to see.
    const bool first_behind = normal.x * (span.from + 0.5) <= rest;
    if (first_behind == (normal.x * (span.to - 0.5) <= rest))
        return first_behind ? span : (row_span){span.from, span.from};
    return normal.x > 0 ? centres_between(span, -INFINITY, rest / normal.x)
                        : centres_between(span, rest / normal.x, INFINITY);
}

static row_span within_circle(row_span span, double y, vec2 centre, double radius) {
    const double rise = fabs(y - centre.y);
    if (rise > radius)
        return (row_span){span.from, span.from};
    const double half_chord = sqrt((radius - rise) * (radius + rise));
    return centres_between(span, centre.x - half_chord, centre.x + half_chord);
}

typedef struct {
    row_span span, hole;
} holed_span;

static bool holds(row_span span, int x) {
    return x >= span.from && x < span.to;
}

// The pixels that a piece touches for an `outset` of 1, holds the centre of for 0, and covers
// wholly for -1.
static inline holed_span piece_span(const region_piece *piece, int y, row_span span,
                                    double outset) {
    holed_span found = {span, {0, 0}};
    for (int i = 0; i < piece->count && found.span.from < found.span.to; i++) {
        const region_edge edge = piece->edges[i];
        const double reach =
            edge.type == EDGE_LINE ? (fabs(edge.vector.x) + fabs(edge.vector.y)) / 2 : PIXEL_REACH;
        const double extent = inset_edge(edge, -outset * reach).extent;
        if (edge.type == EDGE_LINE)
            found.span = behind_line(found.span, y + 0.5, edge.vector, extent);
        else if (edge.type == EDGE_DISC)
            found.span = within_circle(found.span, y + 0.5, edge.vector, extent);
        else
            found.hole = within_circle(span, y + 0.5, edge.vector, extent);
    }
    return found;
}

static void add_piece(const region_piece *piece, bool hard, int y, row_span span, float *cover) {
    const holed_span touched = piece_span(piece, y, span, hard ? 0 : 1);
    if (touched.span.from == touched.span.to)
        return;
    const holed_span whole = hard ? touched : piece_span(piece, y, span, -1);
    for (int x = touched.span.from; x < touched.span.to;) {
        if (holds(touched.hole, x)) {
            x = touched.hole.to;
        } else if (holds(whole.span, x) && !holds(whole.hole, x)) {
            const bool hole_ahead = x < whole.hole.from && whole.hole.from < whole.hole.to;
            for (const int end = mini(whole.span.to, hole_ahead ? whole.hole.from : span.to);
                 x < end; x++)
                cover[x - span.from] = 1;
        } else {
            const double area =
                rbar_priv_area_inside(piece->edges, piece->count, pixel_centre(x, y));
            cover[x - span.from] = minf(cover[x - span.from] + (float)area, 1);
            x++;
        }
    }
}

void rbar_priv_region_cover(const bar_region *region, int y, row_span span, float *cover) {
    memset(cover, 0, (size_t)(span.to - span.from) * sizeof *cover);
    for (int i = 0; i < region->count; i++)
        add_piece(&region->pieces[i], region->hard, y, span, cover);
}

static bool touches(const region_piece *piece, vec2 centre) {
    for (int i = piece->count - 1; i >= 0; i--)
        if (edge_distance(&piece->edges[i], centre) >= PIXEL_REACH)
            return false;
    return true;
}

double rbar_priv_region_overlap(const bar_region *a, const bar_region *b, int x, int y) {
    const vec2 centre = pixel_centre(x, y);
    double area = 0;
    for (const region_piece *first = a->pieces; first < a->pieces + a->count; first++) {
        if (!touches(first, centre))
            continue;
        region_edge edges[2 * MAX_PIECE_EDGES];
        memcpy(edges, first->edges, sizeof first->edges);
        for (const region_piece *second = b->pieces; second < b->pieces + b->count; second++) {
            memcpy(edges + first->count, second->edges, sizeof second->edges);
            area += rbar_priv_area_inside(edges, first->count + second->count, centre);
        }
    }
    return area;
}
