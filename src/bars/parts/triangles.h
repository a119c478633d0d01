// A list of triangles that grows in a context's scratch memory.
#ifndef RBAR_BARS_TRIANGLES_H
#define RBAR_BARS_TRIANGLES_H

#include "core/maths.h"
#include "radialbar/mesh.h"

// What a bar keeps in its vertices' free values.
enum {
    VALUE_ORDER,
    VALUE_ZONE,
};

typedef struct {
    rbar_context *context;
    rbar_vertex *vertices;
    size_t count;
    bool out_of_memory;
} triangle_list;

static inline rbar_vertex vertex_at(vec2 point, rbar_color color) {
    const double far = RBAR_MAX_COORDINATE;
    return (rbar_vertex){(float)clampd(point.x, -far, far), (float)clampd(point.y, -far, far),
                         .color = color};
}

// One that has two corners in the same place is left out.
void rbar_priv_add_triangle(triangle_list *list, const rbar_vertex *a, const rbar_vertex *b,
                            const rbar_vertex *c);

// The corners come in the order of a strip, so each triangle is welded to the one before.
static inline void add_quad(triangle_list *list, const rbar_vertex corners[4]) {
    rbar_priv_add_triangle(list, &corners[0], &corners[1], &corners[2]);
    rbar_priv_add_triangle(list, &corners[1], &corners[2], &corners[3]);
}

// Whether a triangle among the first `count` vertices overlaps any other. To touch is not enough.
bool rbar_priv_triangles_overlap(const triangle_list *list, size_t count);

rbar_status rbar_priv_triangles_finish(const triangle_list *list, bool no_aa, rbar_mesh *mesh);

#endif
