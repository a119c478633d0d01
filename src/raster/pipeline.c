#include "raster/pipeline.h"

rbar_status rbar_priv_samples_begin(sample_buffer *buffer, rbar_context *context, rbar_rect band) {
    const int words_per_row = (band.width + 63) / 64;
    const size_t marks_size = (size_t)words_per_row * (size_t)band.height * sizeof(uint64_t);
    const size_t heads_size = (size_t)band.width * (size_t)band.height * sizeof(uint32_t);
    *buffer = (sample_buffer){
        .context = context,
        .band = band,
        .words_per_row = words_per_row,
        .marks = rbar_priv_scratch(context, SCRATCH_MARKS, marks_size),
        .heads = rbar_priv_scratch(context, SCRATCH_PIXEL_HEADS, heads_size),
        .patch_count = 1,
    };
    if (!buffer->marks || !buffer->heads)
        return OUT_OF_MEMORY(context);
    memset(buffer->marks, 0, marks_size);
    return RBAR_OK;
}

bool rbar_priv_samples_grow(sample_buffer *buffer) {
    const uint32_t room = buffer->patch_count + 4 * PIXEL_SAMPLES;
    sample_patch *patches =
        rbar_priv_scratch(buffer->context, SCRATCH_PATCHES, room * sizeof(sample_patch));
    if (!patches) {
        buffer->out_of_memory = true;
        return false;
    }
    buffer->patches = patches;
    buffer->patch_room = room;
    return true;
}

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
            blend_samples(pipeline->samples, x, run.y, pipeline->masks[n], color);
        }
    }
}

static void split_pending(span_pipeline *pipeline) {
    span_shader *shader = pipeline->shader;
    if (shader->split)
        shader->split(shader, pipeline);
    for (int n = 0; n < pipeline->pending.count; n++)
        pipeline_queue_span(pipeline, pipeline->pending.spans[n]);
    pipeline->pending.count = 0;
}

// Each pixel has its own samples, so the shader splits one at a time.
static void split_by_samples(span_pipeline *pipeline) {
    span_list *pending = &pipeline->pending;
    const int count = pending->count;
    for (int n = 0; n < count; n++) {
        const pixel_span span = pending->spans[n];
        for (int x = span.from; x < span.to; x++) {
            pipeline->mask = pipeline->kernels->sample_mask(pipeline->triangle, x, span.y);
            pending->spans[0] = (pixel_span){span.y, x, x + 1};
            pending->count = 1;
            if (pipeline->mask)
                split_pending(pipeline);
        }
    }
    pending->count = 0;
}

void rbar_priv_pipeline_split(span_pipeline *pipeline) {
    const float *color = pipeline->shader->only_color;
    if (pipeline->pending.count == 0)
        return;
    if (!pipeline->samples)
        split_pending(pipeline);
    else if (color && !pipeline->plain_path)
        pipeline->kernels->blend_flat_samples(pipeline->samples, pipeline->triangle,
                                              &pipeline->pending, color);
    else
        split_by_samples(pipeline);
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
