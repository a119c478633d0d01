// The public functions for meshes: their built-in shaders, their checks, and quads and lines.
// A mesh is checked here once, so the rest of the rasterizer can trust it.
#include <string.h>

#include "raster/draw.h"

static void shade_vertex_color(span_shader *shader, span_pipeline *pipeline) {
    (void)shader;
    pipeline->kernels->set_color(&pipeline->batch, pipeline->batch.varying + VARYING_COLOR);
}

static void split_flat(span_shader *shader, span_pipeline *pipeline) {
    if (pipeline_allows_fast_paths(pipeline))
        pipeline->kernels->blend_flat(&pipeline->surface, &pipeline->pending,
                                      &((mesh_shader *)shader)->flat);
}

static void split_gradient(span_shader *shader, span_pipeline *pipeline) {
    (void)shader;
    if (pipeline_allows_fast_paths(pipeline))
        pipeline->kernels->store_gradient(&pipeline->surface, &pipeline->pending,
                                          pipeline->triangle);
}

// A triangle of one colour needs no interpolation, and an opaque one no blending.
static void begin_vertex_color(span_shader *shader, span_pipeline *pipeline) {
    const varying_plane *planes = pipeline->triangle->planes + VARYING_COLOR;
    const float alpha = clampf(planes[3].low, 0, 1);
    float *color = ((mesh_shader *)shader)->color;
    bool is_flat = true, is_opaque = alpha == 1;
    for (int c = 0; c < 4; c++) {
        is_flat &= planes[c].low == planes[c].high;
        is_opaque &= planes[c].low >= 0 && planes[c].high <= 1;
        color[c] = c < 3 ? clampf(planes[c].low, 0, 1) * alpha : alpha;
    }
    shader->split = is_flat ? split_flat : is_opaque ? split_gradient : NULL;
    shader->only_color = is_flat ? color : NULL;
    if (is_flat)
        ((mesh_shader *)shader)->flat = pipeline->kernels->flatten(&pipeline->surface, color);
}

// Stops interpolating four varyings if each is the same at all corners.
static bool drop_if_constant(span_pipeline *pipeline, int first) {
    for (int varying = first; varying < first + 4; varying++)
        if (pipeline->triangle->planes[varying].low != pipeline->triangle->planes[varying].high ||
            pipeline->plain_path)
            return false;
    pipeline->varyings &= ~(15U << first);
    return true;
}

static void begin_textured(span_shader *shader, span_pipeline *pipeline) {
    mesh_shader *self = (mesh_shader *)shader;
    const rbar_color color = pipeline->triangle->vertices[0]->color;
    self->sampling =
        rbar_priv_plan_sampling(self->mesh->texture, triangle_footprint(pipeline->triangle));
    if (color.r == 1 && color.g == 1 && color.b == 1 && color.a == 1)
        drop_if_constant(pipeline, VARYING_COLOR);
}

static void shade_textured(span_shader *shader, span_pipeline *pipeline) {
    pixel_batch *batch = &pipeline->batch;
    const bool is_white = !(pipeline->varyings & USES_COLOR);
    if (!is_white)
        shade_vertex_color(shader, pipeline);
    (is_white ? pipeline->kernels->set_to_texture : pipeline->kernels->multiply_by_texture)(
        batch, &((mesh_shader *)shader)->sampling, batch->varying[VARYING_U],
        batch->varying[VARYING_V]);
}

static void begin_callback(span_shader *shader, span_pipeline *pipeline) {
    (void)shader;
    drop_if_constant(pipeline, VARYING_COLOR);
    drop_if_constant(pipeline, VARYING_VALUES);
}

// The adapter that makes a span shader of a per-pixel callback.
static void shade_by_callback(span_shader *shader, span_pipeline *pipeline) {
    const rbar_mesh mesh = *((mesh_shader *)shader)->mesh;
    const rbar_vertex *corner = pipeline->triangle->vertices[0];
    const unsigned varyings = pipeline->varyings;
    pixel_batch *batch = &pipeline->batch;
    batch_plane *rgba = batch->varying + VARYING_COLOR, *values = batch->varying + VARYING_VALUES;
    rbar_fragment fragment = {.color = corner->color,
                              .footprint = triangle_footprint(pipeline->triangle)};
    memcpy(fragment.values, corner->values, sizeof fragment.values);
    for (int i = 0, count = batch->count; i < count; i++) {
        fragment.x = batch->x[i];
        fragment.y = batch->y[i];
        fragment.u = batch->varying[VARYING_U][i];
        fragment.v = batch->varying[VARYING_V][i];
        if (varyings & USES_COLOR)
            fragment.color = (rbar_color){rgba[0][i], rgba[1][i], rgba[2][i], rgba[3][i]};
        for (int n = 0; n < 4 && (varyings & USES_VALUES); n++)
            fragment.values[n] = values[n][i];
        rbar_color color = {0};
        const bool kept = mesh.shader(&fragment, mesh.user, &color);
        batch->color[0][i] = color.r;
        batch->color[1][i] = color.g;
        batch->color[2][i] = color.b;
        batch->color[3][i] = kept ? color.a : 0;
    }
    pipeline->kernels->set_color(batch, batch->color);
}

mesh_shader rbar_priv_mesh_shader(const rbar_mesh *mesh) {
    span_shader base = {USES_COLOR, .begin = begin_vertex_color, .shade = shade_vertex_color};
    if (mesh->shader)
        base = (span_shader){USES_UV | USES_COLOR | USES_VALUES, .begin = begin_callback,
                             .shade = shade_by_callback};
    else if (mesh->texture)
        base =
            (span_shader){USES_UV | USES_COLOR, .begin = begin_textured, .shade = shade_textured};
    return (mesh_shader){.base = base, .mesh = mesh};
}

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

static rbar_vertex *put_corners(rbar_vertex *vertices, const vec2 points[4],
                                const rbar_color colors[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    static const float u[4] = {0, 1, 1, 0}, v[4] = {0, 0, 1, 1};
    for (int i = 0; i < 6; i++) {
        const int n = order[i];
        vertices[i] =
            (rbar_vertex){(float)points[n].x, (float)points[n].y, u[n], v[n], .color = colors[n]};
    }
    return vertices + 6;
}

rbar_vertex *rbar_put_quad(rbar_vertex vertices[6], rbar_box box, const rbar_color colors[4]) {
    const float right = box.x + box.width, bottom = box.y + box.height;
    const vec2 points[4] = {{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    return put_corners(vertices, points, colors);
}

rbar_vertex *rbar_put_line(rbar_vertex vertices[6], rbar_point from, rbar_point to, float width,
                           rbar_color color) {
    const vec2 start = {from.x, from.y}, end = {to.x, to.y};
    const vec2 side = vec2_scale(vec2_turn(vec2_unit(vec2_sub(end, start))), width / 2);
    const vec2 points[4] = {vec2_sub(start, side), vec2_sub(end, side), vec2_add(end, side),
                            vec2_add(start, side)};
    return put_corners(vertices, points, (rbar_color[4]){color, color, color, color});
}
