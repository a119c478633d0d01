#include "raster/pipeline.h"

void rbar_priv_pipeline_begin(span_pipeline *pipeline, raster_triangle *triangle) {
    span_shader *shader = pipeline->shader;
    if (shader->varyings)
        rbar_priv_triangle_fit_planes(triangle, shader->varyings);
    pipeline->triangle = triangle;
    pipeline->varyings = shader->varyings;
    if (shader->begin)
        shader->begin(shader, pipeline);
}

static void blend_into_samples(const span_pipeline *pipeline) {
    const pixel_batch *batch = &pipeline->batch;
    for (int n = 0, i = 0; n < batch->run_count; n++) {
        const pixel_run run = batch->runs[n];
        for (int x = run.x; x < run.x + run.count; x++, i++) {
            const float color[4] = {batch->color[0][i], batch->color[1][i], batch->color[2][i],
                                    batch->color[3][i]};
            rbar_priv_samples_blend(pipeline->samples, x, run.y, pipeline->masks[n], color);
        }
    }
}

void rbar_priv_pipeline_split(span_pipeline *pipeline) {
    span_shader *shader = pipeline->shader;
    if (shader->split && pipeline->pending.count > 0)
        shader->split(shader, pipeline);
    for (int n = 0; n < pipeline->pending.count; n++)
        pipeline_queue_span(pipeline, pipeline->pending.spans[n]);
    pipeline->pending.count = 0;
}

void rbar_priv_pipeline_run(span_pipeline *pipeline) {
    pixel_batch *batch = &pipeline->batch;
    span_shader *shader = pipeline->shader;
    if (batch->count == 0)
        return;
    if (shader->varyings)
        pipeline->kernels->interpolate(batch, pipeline->triangle, pipeline->varyings);
    shader->shade(shader, pipeline);
    if (pipeline->samples)
        blend_into_samples(pipeline);
    else
        pipeline->kernels->blend(&pipeline->surface, batch);
    batch->count = batch->run_count = 0;
}
