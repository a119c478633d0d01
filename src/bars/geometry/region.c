#include "bars/geometry/region.h"

#include <string.h>

enum {
    MAX_EDGES = 2 * MAX_PIECE_EDGES,
    FINEST_SPLIT = 16,
};

// A line in a unit square's coordinates, from the square's centre.
typedef struct {
    vec2 normal;
    double distance;
} tangent_line;

// As a line moves in from a corner, it cuts off a triangle and then a growing trapezium.
double rbar_priv_area_behind(vec2 normal, double distance) {
    const double major = maxd(fabs(normal.x), fabs(normal.y));
    const double minor = mind(fabs(normal.x), fabs(normal.y));
    const double depth = (major + minor) / 2 - fabs(distance);
    double cut_off = 0;
    if (depth >= minor)
        cut_off = (depth - minor / 2) / major;
    else if (depth > 0)
        cut_off = depth * depth / (2 * major * minor);
    return distance < 0 ? cut_off : 1 - cut_off;
}

typedef struct {
    int count;
    vec2 corners[4 + 2 * MAX_EDGES]; // a cut adds one; the rest is slack for rounding
} convex_polygon;

static void clip_polygon(const convex_polygon *polygon, tangent_line line, convex_polygon *kept) {
    vec2 from = polygon->corners[polygon->count - 1], *next = kept->corners;
    double from_beyond = vec2_dot(from, line.normal) - line.distance;
    for (int i = 0; i < polygon->count && next + 2 <= kept->corners + COUNT_OF(kept->corners);
         i++) {
        const vec2 to = polygon->corners[i];
        const double to_beyond = vec2_dot(to, line.normal) - line.distance;
        if ((from_beyond <= 0) != (to_beyond <= 0))
            *next++ = vec2_lerp(from, to, from_beyond / (from_beyond - to_beyond));
        if (to_beyond <= 0)
            *next++ = to;
        from = to;
        from_beyond = to_beyond;
    }
    kept->count = (int)(next - kept->corners);
}

// Where edges meet, neither the product nor the least of their areas is anywhere near the truth.
static double area_behind_all(const tangent_line *lines, int count) {
    convex_polygon polygons[2];
    polygons[0].count = 4;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        polygons[0].corners[i] = box_corner(box_around_pivot(0.5), i);
    for (int i = 0; i < count; i++) {
        clip_polygon(&polygons[i % 2], lines[i], &polygons[(i + 1) % 2]);
        if (polygons[(i + 1) % 2].count == 0)
            return 0;
    }
    const convex_polygon *left = &polygons[count % 2];
    double doubled = 0;
    for (int i = 0; i < left->count; i++)
        doubled += vec2_cross(left->corners[i ? i - 1 : left->count - 1], left->corners[i]);
    return clampd(doubled / 2, 0, 1);
}

static tangent_line tangent_of(const region_edge *edge, vec2 centre, double size, double outside) {
    if (edge->type == EDGE_LINE)
        return (tangent_line){edge->vector, -outside / size};
    const double side = edge_side(edge), sag = edge_sag(edge, size);
    return (tangent_line){vec2_scale(vec2_unit(vec2_sub(centre, edge->vector)), side),
                          -outside / size - side * sag};
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the size, down to 1 / FINEST_SPLIT
static double share_of_square(const region_edge *edges, int count, vec2 centre, double size) {
    tangent_line lines[MAX_EDGES];
    int crossing = 0;
    bool too_curved = false;
    for (const region_edge *edge = edges; edge < edges + count; edge++) {
        const double outside = edge_distance(edge, centre);
        if (outside >= PIXEL_REACH * size)
            return 0;
        if (outside <= -PIXEL_REACH * size)
            continue;
        too_curved |= edge->type != EDGE_LINE && edge->extent < FLAT_RADIUS * size;
        lines[crossing++] = tangent_of(edge, centre, size, outside);
    }
    if (too_curved && size * FINEST_SPLIT > 1) {
        double sum = 0;
        for (int i = 0; i < 4; i++) {
            const vec2 quarter = vec2_add(centre, box_corner(box_around_pivot(size / 4), i));
            sum += share_of_square(edges, count, quarter, size / 2);
        }
        return sum / 4;
    }
    if (crossing <= 1)
        return crossing ? rbar_priv_area_behind(lines[0].normal, lines[0].distance) : 1;
    return area_behind_all(lines, crossing);
}

double rbar_priv_area_inside(const region_edge *edges, int count, vec2 centre) {
    return share_of_square(edges, count, centre, 1);
}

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
            edge->vector = direction_to_screen(&region->transform, edge->vector);
            edge->extent += vec2_dot(region->transform.pivot, edge->vector);
        } else {
            edge->vector = to_screen(&region->transform, edge->vector);
        }
    }
    region->pieces[region->count++] = piece;
}

// The rows whose centres lie between two heights.
static row_range rows_between(double top, double bottom) {
    const double far = 2.0 * RBAR_MAX_COORDINATE;
    return (row_range){ceil_to_int(clampd(top, -far, far) - 0.5),
                       floor_to_int(clampd(bottom, -far, far) + 0.5)};
}

// Only level lines and discs count toward a piece's top and bottom.
piece_rows rbar_priv_piece_rows(const region_piece *piece) {
    double top = -INFINITY, bottom = INFINITY;
    for (const region_edge *edge = piece->edges; edge < piece->edges + piece->count; edge++) {
        const bool is_level = edge->type == EDGE_LINE && edge->vector.x == 0;
        if (edge->type == EDGE_DISC) {
            top = maxd(top, edge->vector.y - edge->extent);
            bottom = mind(bottom, edge->vector.y + edge->extent);
        } else if (is_level && edge->vector.y < 0) {
            top = maxd(top, -edge->extent);
        } else if (is_level) {
            bottom = mind(bottom, edge->extent);
        }
    }
    const double reach = PIXEL_REACH + 1e-3; // with room for rounding
    return (piece_rows){rows_between(top - reach, bottom + reach),
                        is_upright_box(piece) ? rows_between(top + reach, bottom - reach)
                                              : (row_range){0}};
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
