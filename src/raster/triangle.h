// Triangle setup: fixed-point edge functions, and a plane for each varying.
#ifndef RBAR_RASTER_TRIANGLE_H
#define RBAR_RASTER_TRIANGLE_H

#include "raster/batch.h"

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    // How far the outermost anti-aliasing sample lies from a pixel's centre, on either axis.
    SAMPLE_REACH = 126,
};

typedef struct {
    int32_t x, y;
} fixed_point;

// a * x + b * y + c, for a position in subpixels from the centre of pixel (0, 0). It is at least 0
// inside. Positions lie within 2^29 subpixels, so a and b are within 2^30, and c and each product
// within 2^60: nothing overflows.
typedef struct {
    int64_t a, b, c;
} edge_function;

typedef struct {
    float base, per_x, per_y; // from the triangle's origin
    float low, high;          // the corners' range, which the value is kept to
} varying_plane;

typedef struct {
    const rbar_vertex *vertices[3]; // clockwise from the topmost, whatever order they came in
    fixed_point corners[3];
    edge_function edges[3]; // edge i runs from corner i to the next
    float origin_x, origin_y;
    varying_plane planes[VARYING_COUNT];
} raster_triangle;

static inline int next_corner(int corner) {
    return corner == 2 ? 0 : corner + 1;
}

static inline int64_t edge_at_pixel(const edge_function *edge, int x, int y) {
    return (edge->a * x + edge->b * y) * SUBPIXELS + edge->c;
}

// The most by which the function differs between a pixel's centre and one of its samples.
static inline int64_t edge_spread(const edge_function *edge) {
    return ((edge->a < 0 ? -edge->a : edge->a) + (edge->b < 0 ? -edge->b : edge->b)) * SAMPLE_REACH;
}

// The number of triangles in a valid mesh.
size_t rbar_priv_triangle_count(const rbar_mesh *mesh);

// Sets up the vertices, corners and edges of a mesh's nth triangle. False if it has no area.
bool rbar_priv_triangle_setup(raster_triangle *triangle, const rbar_mesh *mesh, size_t index);

// Adds the planes of a set of varyings.
void rbar_priv_triangle_fit_planes(raster_triangle *triangle, unsigned varyings);

// The pixels whose centres lie within `reach` subpixels of the points' bounding box. As in the
// top-left rule, those exactly on its right or bottom side are out.
rbar_rect rbar_priv_pixel_bounds(const fixed_point *points, int count, int reach);

static inline rbar_footprint triangle_footprint(const raster_triangle *triangle) {
    const varying_plane *u = &triangle->planes[VARYING_U], *v = &triangle->planes[VARYING_V];
    return (rbar_footprint){u->per_x, v->per_x, u->per_y, v->per_y};
}

#endif
