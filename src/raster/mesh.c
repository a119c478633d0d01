// Checks a caller's mesh, so that the rasterizer behind it need not.
#include <string.h>

#include "core/context.h"
#include "raster/draw.h"
#include "raster/shaders.h"

static rbar_status check_vertex(rbar_context *context, const rbar_vertex *vertex, size_t index) {
    float numbers[sizeof *vertex / sizeof(float)];
    memcpy(numbers, vertex, sizeof numbers);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!isfinite(numbers[i]))
            return FAIL(context, RBAR_INVALID, "vertex %zu has a number that is not finite", index);
    // Clamping a vertex instead would bend its edges.
    if (fabsf(vertex->x) > RBAR_MAX_COORDINATE || fabsf(vertex->y) > RBAR_MAX_COORDINATE)
        return FAIL(context, RBAR_LIMIT,
                    "vertex %zu is at %g,%g; the limit is %ld (2^21) pixels from the origin", index,
                    vertex->x, vertex->y, RBAR_MAX_COORDINATE);
    return RBAR_OK;
}

static rbar_status check_description(rbar_context *context, const rbar_mesh *mesh) {
    if ((unsigned)mesh->topology > RBAR_TRIANGLE_FAN)
        return FAIL(context, RBAR_INVALID, "the mesh has an unknown topology");
    if ((mesh->vertex_count && !mesh->vertices) || (mesh->index_count && !mesh->indices))
        return FAIL(context, RBAR_INVALID, "the mesh counts vertices or indices that are NULL");
    if (mesh->shader && mesh->texture)
        return FAIL(context, RBAR_INVALID,
                    "the mesh has both a shader and a texture; sample the texture in the shader");
    const size_t corners = mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (mesh->topology == RBAR_TRIANGLE_LIST && corners % 3 != 0)
        return FAIL(context, RBAR_INVALID, "a triangle list needs a multiple of 3 corners, not %zu",
                    corners);
    if (rbar_priv_triangle_count(mesh) > RBAR_MAX_TRIANGLES)
        return FAIL(context, RBAR_LIMIT, "the mesh has %zu triangles; the limit is %ld (2^20)",
                    rbar_priv_triangle_count(mesh), RBAR_MAX_TRIANGLES);
    return RBAR_OK;
}

static rbar_status check_mesh(rbar_context *context, const rbar_mesh *mesh) {
    TRY(check_description(context, mesh));
    for (size_t i = 0; i < mesh->vertex_count; i++)
        TRY(check_vertex(context, &mesh->vertices[i], i));
    for (size_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return FAIL(context, RBAR_INVALID, "index %zu is %lu, but there are %zu vertices", i,
                        (unsigned long)mesh->indices[i], mesh->vertex_count);
    return RBAR_OK;
}

rbar_status rbar_mesh_draw(rbar_context *context, const rbar_target *target,
                           const rbar_mesh *mesh) {
    TRY(check_mesh(context, mesh));
    mesh_shader shader = rbar_priv_mesh_shader(mesh);
    return rbar_priv_draw(context, target, mesh, &shader.base);
}
