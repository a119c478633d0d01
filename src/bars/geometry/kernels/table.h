// The kernels that find the coverage of spans of pixels by a region, and the nearest of some
// points.
#ifndef RBAR_BARS_GEOMETRY_KERNELS_TABLE_H
#define RBAR_BARS_GEOMETRY_KERNELS_TABLE_H

#include "bars/geometry/region.h"
#include "raster/words.h"

// rbar_priv_area_inside() for a vector of pixels, of which nearly all have one edge through them.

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

// `sags` holds how far each circle falls behind its tangent.
INLINE edge_findings survey_edges(const region_piece *piece, const double *sags, vec2s centres) {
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
        radial.distance = -outside - sags[edge - piece->edges];
        note_edge(&found, outside, radial, edge->extent >= FLAT_RADIUS);
    }
    return found;
}

// The line that stands for a plain ring's edge in each pixel, where only the nearer circle can cut
// a pixel. One that is not cut gets a distance that is clear of it.
INLINE tangents ring_tangents(const region_piece *piece, const double *sags, vec2s centres) {
    const int last = piece->count - 1;
    const region_edge *disc = &piece->edges[0], *hole = &piece->edges[last];
    const vec2s normal = {centres.x - disc->vector.x, centres.y - disc->vector.y};
    const doubles length = vec2s_length(normal);
    const doubles in_disc = disc->extent - length, in_hole = last ? length - hole->extent : in_disc;
    const doubles inside = dmin(in_disc, in_hole);
    const doubles sag = dchoose(in_disc < in_hole, dsplat(sags[0]), dsplat(sags[last]));
    return (tangents){normal, length,
                      dchoose(dabs(inside) < PIXEL_REACH, inside - sag, inside + inside)};
}

// ---- Where a piece's edges cross some rows, a row to a lane.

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

// Covers spans with a region: whole pixels are flagged at once, and edge pixels wait in a list
// until there are enough of them to fill vectors.

enum {
    LIST_SIZE = 256,
    NEAR_CORNER = 2, // pixels at the end of a row that a side of a box may cut
    LONG_EDGE = 2 * NEAR_CORNER + 16,
};

typedef struct {
    const region_piece *piece;
    pixel_coverage coverage;
    int count;
    int32_t x[LIST_SIZE + LANES], y[LIST_SIZE + LANES], at[LIST_SIZE + LANES];
} edge_list;

INLINE doubles centres_of(const int32_t *places) {
    return load_ints_as_doubles(places) + 0.5;
}

// Two short loops keep more vectors under way than one long one.
static void add_listed_shares(edge_list *list) {
    const region_piece *piece = list->piece;
    const int count = list->count;
    double sags[MAX_PIECE_EDGES];
    for (int n = 0; n < piece->count; n++)
        if (piece->edges[n].type != EDGE_LINE)
            sags[n] = edge_side(&piece->edges[n]) * edge_sag(&piece->edges[n], 1);
    tangents lines[LIST_SIZE / HALF_LANES];
    pixel_bits tricky[LIST_SIZE / WORD_PIXELS] = {0};
    const bool is_ring = is_plain_ring(piece);
    for (int i = 0; i < count && is_ring; i += HALF_LANES)
        lines[i / HALF_LANES] =
            ring_tangents(piece, sags, (vec2s){centres_of(list->x + i), centres_of(list->y + i)});
    for (unsigned i = 0; i < (unsigned)count && !is_ring; i += HALF_LANES) {
        const edge_findings found =
            survey_edges(piece, sags, (vec2s){centres_of(list->x + i), centres_of(list->y + i)});
        lines[i / HALF_LANES] = found.line;
        lines[i / HALF_LANES].distance = dchoose(found.is_out, dsplat(-1), found.line.distance);
        tricky[i / WORD_PIXELS] |= (pixel_bits)dlane_bits(found.is_tricky & ~found.is_out)
                                   << i % WORD_PIXELS;
    }
    float areas[LIST_SIZE], *shares = list->coverage.shares;
    const tangents *line = lines;
    for (int i = 0; i < count; i += HALF_LANES, line++)
        store_as_floats(areas + i, areas_behind(line->normal, line->length, line->distance));
    for (int first = 0; first < count; first += WORD_PIXELS) {
        for (pixel_bits bits = tricky[first / WORD_PIXELS]; bits; bits &= bits - 1) {
            const int i = first + __builtin_ctzll(bits);
            areas[i] = (float)rbar_priv_area_inside(piece->edges, piece->count,
                                                    pixel_centre(list->x[i], list->y[i]));
        }
    }
    for (int i = 0; i < count; i++)
        shares[list->at[i]] = minf(shares[list->at[i]] + areas[i], 1);
    list->count = 0;
}

// `shift` takes a pixel's x to its place in the coverage. Whole vectors are written, and the next
// pixels overwrite what spills.
INLINE void list_edge_pixels(edge_list *list, int y, int shift, int from, int to) {
    set_bits(list->coverage.edge, from + shift, to + shift);
    for (int x = from; x < to; x += LANES) {
        const int count = list->count;
        const ints columns = lane_numbers() + x;
        store_pixels(list->x + count, (pixels)columns);
        store_pixels(list->y + count, (pixels)((ints){0} + y));
        store_pixels(list->at + count, (pixels)(columns + shift));
        list->count = count + mini(to - x, LANES);
        if (list->count > LIST_SIZE - LANES)
            add_listed_shares(list);
    }
}

// Along the top or the bottom of an upright box, only the pixels near a corner have shares of their
// own.
__attribute__((noinline)) static void add_level_edge(edge_list *list, int y, int shift, int from,
                                                     int to) {
    const int first = from + NEAR_CORNER, end = first + ((to - NEAR_CORNER - first) & -LANES);
    const float area = (float)rbar_priv_area_inside(list->piece->edges, list->piece->count,
                                                    pixel_centre(first, y));
    float *shares = list->coverage.shares;
    for (int at = first + shift; at < end + shift; at += LANES)
        store(shares + at, vmin(load(shares + at) + area, splat(1)));
    set_bits(list->coverage.edge, first + shift, end + shift);
    list_edge_pixels(list, y, shift, from, first);
    list_edge_pixels(list, y, shift, end, to);
}

INLINE void add_edge_pixels(edge_list *list, int y, int shift, int from, int to) {
    if (to - from >= LONG_EDGE && is_upright_box(list->piece))
        add_level_edge(list, y, shift, from, to);
    else
        list_edge_pixels(list, y, shift, from, to);
}

INLINE void add_crossing(edge_list *list, const covered_span *span, const row_crossings *side,
                         int lane) {
    const int from = side->places[0][lane], whole_from = side->places[1][lane],
              whole_to = side->places[2][lane], to = side->places[3][lane];
    const int shift = span->at - span->from;
    add_edge_pixels(list, span->y, shift, from, whole_from);
    set_bits(list->coverage.whole, whole_from + shift, whole_to + shift);
    add_edge_pixels(list, span->y, shift, whole_to, to);
}

// `count` may be more than there are lanes.
INLINE void cover_some_spans(edge_list *list, bool hard, const covered_span *spans, int count) {
    half_ints y = {0}, from = {0}, to = {0};
#pragma GCC unroll 4
    for (int lane = 0; lane < HALF_LANES; lane++) {
        const covered_span *span = &spans[mini(lane, count - 1)];
        y[lane] = span->y;
        from[lane] = span->from;
        to[lane] = span->to;
    }
    const row_spans columns = {ints_to_doubles(from), ints_to_doubles(to)};
    row_crossings sides[2];
    const int side_count = cross_rows(list->piece, hard, ints_to_doubles(y) + 0.5, columns, sides);
    for (int side = 0; side < side_count; side++)
        for (int lane = 0; lane < mini(count, HALF_LANES); lane++)
            add_crossing(list, &spans[lane], &sides[side], lane);
}

static void coverage(const bar_region *region, const covered_span *spans, int count,
                     const pixel_coverage *coverage) {
    edge_list list;
    list.coverage = *coverage;
    list.count = 0;
    for (list.piece = region->pieces; list.piece < region->pieces + region->count; list.piece++) {
        for (int n = 0; n < count; n += HALF_LANES)
            cover_some_spans(&list, region->hard, spans + n, count - n);
        if (list.count == 0)
            continue;
        // The last vector reaches past the list.
        store_pixels(list.x + list.count, (pixels){0});
        store_pixels(list.y + list.count, (pixels){0});
        add_listed_shares(&list);
    }
}

// ---- Spreads the seeds of a point map, in the same sweeps as nearest.c.

_Static_assert(POINT_PADDING >= LANES, "a vector may start at a row's last pixel");

typedef struct {
    float *x, *y, *distances;
    int number, width;
} point_row;

typedef struct {
    floats x, y, distances;
} near_points;

// Some seeds, as candidates for the pixels from `x` on.
INLINE near_points points_for(point_row row, int x, floats seed_x, floats seed_y) {
    const floats dx = to_floats(lane_numbers() + x) + 0.5F - seed_x;
    const floats dy = (float)row.number + 0.5F - seed_y;
    return (near_points){seed_x, seed_y, dx * dx + dy * dy};
}

// Those that are `shift` places on in the map.
INLINE near_points offer_points(point_row row, int x, ptrdiff_t shift) {
    return points_for(row, x, load(row.x + x + shift), load(row.y + x + shift));
}

INLINE void keep_points(point_row row, int x, near_points points) {
    store_first(row.x + x, (pixels)points.x, row.width - x);
    store_first(row.y + x, (pixels)points.y, row.width - x);
    store_first(row.distances + x, (pixels)points.distances, row.width - x);
}

INLINE near_points nearer_points(near_points held, near_points offered) {
    const ints is_nearer = offered.distances < held.distances;
    return (near_points){choose(is_nearer, offered.x, held.x), choose(is_nearer, offered.y, held.y),
                         vmin(offered.distances, held.distances)};
}

// `before` leads to the row before, or is 0 in the first, which only measures its own seeds.
INLINE void hear_row_before(point_row row, ptrdiff_t before) {
    for (int x = 0; x < row.width; x += LANES) {
        near_points best = offer_points(row, x, 0);
        if (before != 0) {
            best = nearer_points(best, offer_points(row, x, before));
            best = nearer_points(best, offer_points(row, x, before - 1));
            best = nearer_points(best, offer_points(row, x, before + 1));
        }
        keep_points(row, x, best);
    }
}

// Offers a seed to a pixel, and gives the one that this then holds.
INLINE rbar_point hear_point(point_row row, int x, rbar_point seed) {
    const float distance = squared_distance(seed, x, row.number);
    if (distance >= row.distances[x])
        return (rbar_point){row.x[x], row.y[x]};
    row.x[x] = seed.x;
    row.y[x] = seed.y;
    row.distances[x] = distance;
    return seed;
}

INLINE rbar_point point_at(point_row row, int x) {
    return (rbar_point){row.x[x], row.y[x]};
}

// Passes seeds along a row, to the right for a `way` of 1. Mostly one seed takes all of a
// vector, or no pixel's neighbour has a nearer one.
INLINE void hear_along(point_row row, int way) {
    const int last = (row.width - 1) & -LANES;
    for (int first = way > 0 ? 0 : last; first >= 0 && first <= last; first += way * LANES) {
        const int count = mini(LANES, row.width - first);
        const floats held = (floats)load_first(row.distances + first, count);
        int x = way > 0 ? first : first + count - 1;
        rbar_point seed = point_at(row, x - way);
        const near_points same = points_for(row, first, splat(seed.x), splat(seed.y));
        if (in_all_lanes(same.distances < held)) {
            keep_points(row, first, same);
            continue;
        }
        if (!lane_bits(offer_points(row, first, -way).distances < held))
            continue;
        for (int n = 0; n < count; n++, x += way)
            seed = hear_point(row, x, seed);
    }
}

static void sweep_points(const point_map *map, float *distances, int first, int step) {
    for (int y = first; y >= 0 && y < map->height; y += step) {
        float *of_row = distances + (ptrdiff_t)y * map->width;
        const point_row row = {map->x + y * map->stride, map->y + y * map->stride, of_row, y,
                               map->width};
        hear_row_before(row, y == first ? 0 : -step * map->stride);
        for (int x = 0; x < row.width && y == first; x++) {
            hear_point(row, x, point_at(row, x - 1));
            hear_point(row, x, point_at(row, x + 1));
        }
        hear_along(row, 1);
        hear_along(row, -1);
    }
}

static void spread_points(const point_map *map, float *distances) {
    sweep_points(map, distances, 0, 1);
    sweep_points(map, distances, map->height - 1, -1);
}

const geometry_kernels KERNEL_TABLE = {.coverage = coverage, .spread_points = spread_points};

#endif
