#include "bars/parts/triangles.h"

#include "core/context.h"

static bool coincide(const rbar_vertex *a, const rbar_vertex *b) {
    return a->x == b->x && a->y == b->y;
}

void rbar_priv_add_triangle(triangle_list *list, const rbar_vertex *a, const rbar_vertex *b,
                            const rbar_vertex *c) {
    if (coincide(a, b) || coincide(b, c) || coincide(c, a) || list->out_of_memory)
        return;
    list->vertices =
        rbar_priv_scratch(list->context, SCRATCH_VERTICES, (list->count + 3) * sizeof *a);
    list->out_of_memory = !list->vertices;
    if (!list->vertices)
        return;
    list->vertices[list->count++] = *a;
    list->vertices[list->count++] = *b;
    list->vertices[list->count++] = *c;
}

rbar_status rbar_priv_triangles_finish(const triangle_list *list, bool no_aa, rbar_mesh *mesh) {
    if (list->out_of_memory)
        return OUT_OF_MEMORY(list->context);
    *mesh = (rbar_mesh){list->vertices, list->count, .no_aa = no_aa};
    return RBAR_OK;
}
