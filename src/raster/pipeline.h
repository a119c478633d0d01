// The one pipeline that all drawing goes through: spans in; interpolate, shade, blend.
#ifndef RBAR_RASTER_PIPELINE_H
#define RBAR_RASTER_PIPELINE_H

#include "core/maths.h"
#include "raster/kernels.h"
#include "raster/samples.h"
#include "raster/scan.h"

typedef struct span_pipeline span_pipeline;
typedef struct span_shader span_shader;

// A shader of many pixels at once. One with data of its own has this as its first member.
struct span_shader {
    unsigned varyings; // the set that it reads
    // Optional: called before each triangle's spans.
    void (*begin)(span_shader *shader, const span_pipeline *pipeline);
    // Optional: hands each part of a span to pipeline_queue() or pipeline_fill(), or skips it.
    // This is where speed comes from. Without it, the whole span is queued.
    void (*split)(span_shader *shader, span_pipeline *pipeline, int y, row_span span);
    // Sets the colour of the pipeline's batch.
    void (*shade)(span_shader *shader, span_pipeline *pipeline);
};

struct span_pipeline {
    _Alignas(32) pixel_batch batch;
    const raster_kernels *kernels;
    draw_surface surface;
    span_shader *shader;
    const raster_triangle *triangle;

    // If this is set, colours go to some of a pixel's samples instead of the surface.
    sample_buffer *samples;
    uint64_t mask;              // the samples that the current span covers
    uint64_t masks[BATCH_SIZE]; // those of each run in the batch
};

// Sends the queued pixels through. A pixel must not be in a batch twice, so each triangle ends
// with this.
void rbar_priv_pipeline_flush(span_pipeline *pipeline);

static inline void pipeline_queue(span_pipeline *pipeline, pixel_run run) {
    pixel_batch *batch = &pipeline->batch;
    while (run.count > 0) {
        const int count = mini(run.count, BATCH_SIZE - batch->count);
        pipeline->masks[batch->run_count] = pipeline->mask;
        batch->runs[batch->run_count++] = (pixel_run){run.x, run.y, count, run.tag};
        batch->count += count;
        if (batch->count == BATCH_SIZE)
            rbar_priv_pipeline_flush(pipeline);
        run.x += count;
        run.count -= count;
    }
}

// Gives the same pixels as queueing the run and shading all of it in this colour.
static inline void pipeline_fill(span_pipeline *pipeline, pixel_run run, const flat_color *flat) {
    if (flat->color[3] == 0)
        return;
    if (!pipeline->samples) {
        pipeline->kernels->blend_flat(&pipeline->surface, run, flat);
        return;
    }
    for (int x = run.x; x < run.x + run.count; x++)
        rbar_priv_samples_blend(pipeline->samples, x, run.y, pipeline->mask, flat->color);
}

static inline void pipeline_span(span_pipeline *pipeline, int y, row_span span) {
    if (span.from >= span.to)
        return;
    if (pipeline->shader->split)
        pipeline->shader->split(pipeline->shader, pipeline, y, span);
    else
        pipeline_queue(pipeline, (pixel_run){span.from, y, span.to - span.from, NULL});
}

// Fits the planes that the shader reads, and readies it for the triangle's spans.
void rbar_priv_pipeline_begin(span_pipeline *pipeline, raster_triangle *triangle);

#endif
