#include "raster/shaders.h"

#include <string.h>

static void shade_vertex_color(span_shader *shader, span_pipeline *pipeline) {
    (void)shader;
    pipeline->kernels->set_color(&pipeline->batch, pipeline->batch.varying + VARYING_COLOR);
}

static void split_flat(span_shader *shader, span_pipeline *pipeline) {
    if (pipeline_allows_short_cuts(pipeline))
        pipeline->kernels->blend_flat(&pipeline->surface, &pipeline->pending,
                                      &((mesh_shader *)shader)->flat);
}

static void split_gradient(span_shader *shader, span_pipeline *pipeline) {
    (void)shader;
    if (pipeline_allows_short_cuts(pipeline))
        pipeline->kernels->store_gradient(&pipeline->surface, &pipeline->pending,
                                          pipeline->triangle);
}

// A triangle of one colour needs no interpolation, and an opaque one no blending.
static void begin_vertex_color(span_shader *shader, span_pipeline *pipeline) {
    const varying_plane *planes = pipeline->triangle->planes + VARYING_COLOR;
    const float alpha = clampf(planes[3].low, 0, 1);
    float color[4];
    bool is_flat = true, is_opaque = alpha == 1;
    for (int c = 0; c < 4; c++) {
        is_flat &= planes[c].low == planes[c].high;
        is_opaque &= planes[c].low >= 0 && planes[c].high <= 1;
        color[c] = c < 3 ? clampf(planes[c].low, 0, 1) * alpha : alpha;
    }
    shader->split = is_flat ? split_flat : is_opaque ? split_gradient : NULL;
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
