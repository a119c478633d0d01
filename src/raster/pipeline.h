// The pipeline that all drawing goes through. It gathers spans into batches, then interpolates,
// shades and blends those, either into the surface or into the samples of anti-aliased pixels.
#ifndef RBAR_RASTER_PIPELINE_H
#define RBAR_RASTER_PIPELINE_H

#include "core/context.h"
#include "raster/texture.h"
#include "raster/triangle.h"

enum {
    PIXEL_SAMPLES = 64
};

// Coverage alone cannot tell triangles that abut from triangles that overlap, but samples can. They
// are stored as patches: disjoint sets of a pixel's 64 samples that have one colour. Most pixels
// have one or two.
typedef struct {
    uint64_t mask;
    float color[4]; // premultiplied; what has been drawn, without the surface behind it
    uint32_t next;  // the pixel's next patch, or 0
} sample_patch;

// The samples of those pixels in a band that an edge crosses.
struct sample_buffer {
    rbar_context *context;
    rbar_rect band;
    int words_per_row;
    uint64_t *marks;       // a bit for each pixel: whether it keeps samples
    uint32_t *heads;       // a marked pixel's first patch, or 0
    sample_patch *patches; // the first is unused
    uint32_t patch_count, patch_room;
    bool out_of_memory;
};

// Starts a band with no pixel marked.
rbar_status rbar_priv_samples_begin(sample_buffer *buffer, rbar_context *context, rbar_rect band);

// Makes room for the most patches that one blend can add, and more.
bool rbar_priv_samples_grow(sample_buffer *buffer);

static inline uint32_t *head_of(const sample_buffer *buffer, int x, int y) {
    const rbar_rect band = buffer->band;
    return buffer->heads + (ptrdiff_t)(y - band.y) * band.width + (x - band.x);
}

static inline uint64_t *marks_of(const sample_buffer *buffer, int y) {
    return buffer->marks + (ptrdiff_t)(y - buffer->band.y) * buffer->words_per_row;
}

static inline void mark_pixels(sample_buffer *buffer, int y, row_span span) {
    uint64_t *row = marks_of(buffer, y);
    uint32_t *heads = head_of(buffer, buffer->band.x, y);
    for (int x = span.from - buffer->band.x, end = span.to - buffer->band.x; x < end; x++) {
        row[x >> 6] |= (uint64_t)1 << (x & 63);
        heads[x] = 0;
    }
}

static inline void add_patch(sample_buffer *buffer, uint32_t *head, uint64_t mask,
                             const float color[4]) {
    buffer->patches[buffer->patch_count] =
        (sample_patch){mask, {color[0], color[1], color[2], color[3]}, *head};
    *head = buffer->patch_count++;
}

// Blends a premultiplied colour over some samples of a marked pixel.
static inline void blend_samples(sample_buffer *buffer, int x, int y, uint64_t mask,
                                 const float color[4]) {
    if (color[3] == 0 || (buffer->patch_count + PIXEL_SAMPLES > buffer->patch_room &&
                          !rbar_priv_samples_grow(buffer)))
        return;
    uint32_t *head = head_of(buffer, x, y);
    for (uint32_t n = *head; n && mask; n = buffer->patches[n].next) {
        sample_patch *patch = &buffer->patches[n];
        const uint64_t overlap = patch->mask & mask;
        if (!overlap)
            continue;
        if (overlap != patch->mask)
            add_patch(buffer, head, patch->mask & ~overlap, patch->color);
        patch->mask = overlap;
        for (int c = 0; c < 4; c++)
            patch->color[c] = color[c] + patch->color[c] * (1 - color[3]);
        mask &= ~overlap;
    }
    if (mask)
        add_patch(buffer, head, mask, color);
}

typedef struct span_pipeline span_pipeline;
typedef struct span_shader span_shader;

// A shader of many pixels at once. One with data of its own has this as its first member.
struct span_shader {
    unsigned varyings;      // the set that it reads
    bool ignores_triangles; // a pixel's colour does not depend on which one it is in

    // Optional: called before each triangle's spans. It may narrow the pipeline's varyings.
    void (*begin)(span_shader *shader, span_pipeline *pipeline);
    // Optional: takes spans off the pending list, and skips each part of them, takes a fast path
    // for it or hands it to pipeline_queue(). This is where speed comes from. The spans that stay
    // on the list are queued whole.
    void (*split)(span_shader *shader, span_pipeline *pipeline);
    // Sets the colour of the pipeline's batch.
    void (*shade)(span_shader *shader, span_pipeline *pipeline);
    // Optional: the premultiplied colour of the current triangle, if it has only one.
    const float *only_color;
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
    uint64_t mask;              // the samples of the pixel that is being queued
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
static inline bool pipeline_allows_fast_paths(const span_pipeline *pipeline) {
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
