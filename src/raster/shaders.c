#include "raster/shaders.h"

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
static void begin_vertex_color(span_shader *shader, const span_pipeline *pipeline) {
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

static void begin_textured(span_shader *shader, const span_pipeline *pipeline) {
    mesh_shader *self = (mesh_shader *)shader;
    self->sampling =
        rbar_priv_plan_sampling(self->mesh->texture, triangle_footprint(pipeline->triangle));
}

static void shade_textured(span_shader *shader, span_pipeline *pipeline) {
    shade_vertex_color(shader, pipeline);
    pixel_batch *batch = &pipeline->batch;
    pipeline->kernels->multiply_by_texture(batch, &((mesh_shader *)shader)->sampling,
                                           batch->varying[VARYING_U], batch->varying[VARYING_V]);
}

// The adapter that makes a span shader of a per-pixel callback.
static void shade_by_callback(span_shader *shader, span_pipeline *pipeline) {
    const rbar_mesh mesh = *((mesh_shader *)shader)->mesh;
    pixel_batch *batch = &pipeline->batch;
    batch_plane *rgba = batch->varying + VARYING_COLOR, *values = batch->varying + VARYING_VALUES;
    const rbar_footprint footprint = triangle_footprint(pipeline->triangle);
    for (int i = 0, count = batch->count; i < count; i++) {
        const rbar_fragment fragment = {
            .x = batch->x[i],
            .y = batch->y[i],
            .u = batch->varying[VARYING_U][i],
            .v = batch->varying[VARYING_V][i],
            .color = {rgba[0][i], rgba[1][i], rgba[2][i], rgba[3][i]},
            .values = {values[0][i], values[1][i], values[2][i], values[3][i]},
            .footprint = footprint,
        };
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
        base = (span_shader){USES_UV | USES_COLOR | USES_VALUES, .shade = shade_by_callback};
    else if (mesh->texture)
        base =
            (span_shader){USES_UV | USES_COLOR, .begin = begin_textured, .shade = shade_textured};
    return (mesh_shader){.base = base, .mesh = mesh};
}
