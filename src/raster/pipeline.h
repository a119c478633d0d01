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
    unsigned varyings;      // the set that it reads
    bool ignores_triangles; // a pixel's colour does not depend on which one it is in
                            // Optional: called before each triangle's spans. It may narrow the
                            // pipeline's varyings.
    void (*begin)(span_shader *shader, span_pipeline *pipeline);
    // Optional: takes spans off the pending list, and skips each part of them, takes a short cut
    // for it or hands it to pipeline_queue(). This is where speed comes from. The spans that stay
    // on the list are queued whole.
    void (*split)(span_shader *shader, span_pipeline *pipeline);
    // Sets the colour of the pipeline's batch.
    void (*shade)(span_shader *shader, span_pipeline *pipeline);
};

struct span_pipeline {
    _Alignas(64) pixel_batch batch;
    span_list pending;
    const raster_kernels *kernels;
    draw_surface surface;
    span_shader *shader;
    const raster_triangle *triangle;
    unsigned varyings; // those that the current triangle needs interpolated
    bool plain_path;

    // If this is set, colours go to some of a pixel's samples instead of the surface.
    sample_buffer *samples;
    uint64_t mask;              // the samples that the pending spans cover
    uint64_t masks[BATCH_SIZE]; // those of each run in the batch
};

// Splits or queues the pending spans.
void rbar_priv_pipeline_split(span_pipeline *pipeline);

// Interpolates, shades and blends the batch.
void rbar_priv_pipeline_run(span_pipeline *pipeline);

// A pixel must not be in a batch twice, so each triangle ends with this.
static inline void pipeline_flush(span_pipeline *pipeline) {
    rbar_priv_pipeline_split(pipeline);
    rbar_priv_pipeline_run(pipeline);
}

static inline void pipeline_queue(span_pipeline *pipeline, pixel_run run) {
    pixel_batch *batch = &pipeline->batch;
    while (run.count > 0) {
        const int count = mini(run.count, BATCH_SIZE - batch->count);
        pipeline->masks[batch->run_count] = pipeline->mask;
        batch->runs[batch->run_count++] = (pixel_run){run.x, run.y, count, run.tag};
        batch->count += count;
        if (batch->count == BATCH_SIZE)
            rbar_priv_pipeline_run(pipeline);
        run.x += count;
        run.count -= count;
    }
}

// Whether a shader's split may blend into the surface by itself. It must then give exactly the
// bytes that queueing would.
static inline bool pipeline_allows_short_cuts(const span_pipeline *pipeline) {
    return !pipeline->samples && !pipeline->plain_path;
}

static inline void pipeline_queue_span(span_pipeline *pipeline, pixel_span span) {
    pipeline_queue(pipeline, (pixel_run){span.from, span.y, span.to - span.from, NULL});
}

static inline void pipeline_span(span_pipeline *pipeline, int y, row_span span) {
    span_list *pending = &pipeline->pending;
    pending->spans[pending->count] = (pixel_span){y, span.from, span.to};
    pending->count += span.from < span.to;
    if (pending->count == (int)COUNT_OF(pending->spans))
        rbar_priv_pipeline_split(pipeline);
}

// Fits the planes that the shader reads, and readies it for the triangle's spans.
void rbar_priv_pipeline_begin(span_pipeline *pipeline, raster_triangle *triangle);

#endif
