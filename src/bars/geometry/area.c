#include "bars/geometry/area.h"

#include "bars/geometry/frame.h"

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
    kept->count = 0;
    for (int i = 0; i < polygon->count && kept->count + 2 <= (int)COUNT_OF(kept->corners); i++) {
        const vec2 from = polygon->corners[i ? i - 1 : polygon->count - 1],
                   to = polygon->corners[i];
        const double from_beyond = vec2_dot(from, line.normal) - line.distance;
        const double to_beyond = vec2_dot(to, line.normal) - line.distance;
        if ((from_beyond <= 0) != (to_beyond <= 0))
            kept->corners[kept->count++] =
                vec2_lerp(from, to, from_beyond / (from_beyond - to_beyond));
        if (to_beyond <= 0)
            kept->corners[kept->count++] = to;
    }
}

// Where edges meet, neither the product nor the least of their areas is anywhere near the truth.
static double area_behind_all(const tangent_line *lines, int count) {
    convex_polygon polygons[2];
    polygons[0].count = 4;
    for (int i = 0; i < 4; i++)
        polygons[0].corners[i] = box_corner(box_around_pivot(0.5), i);
    for (int i = 0; i < count; i++)
        clip_polygon(&polygons[i % 2], lines[i], &polygons[(i + 1) % 2]);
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
