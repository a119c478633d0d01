// Colours for each of 64 samples, kept for the few pixels of a band that an edge passes through.
//
// Coverage alone cannot tell triangles that abut from triangles that overlap; samples can. They
// are stored as patches: disjoint sets of a pixel's samples that have one colour. Most pixels have
// one or two, and none can have more than 64.
#ifndef RBAR_RASTER_SAMPLES_H
#define RBAR_RASTER_SAMPLES_H

#include "raster/scan.h"

typedef struct {
    uint64_t mask;
    float color[4]; // premultiplied; what has been drawn, without the surface behind it
    uint32_t next;  // the pixel's next patch, or 0
} sample_patch;

typedef struct {
    rbar_context *context;
    rbar_rect band;
    int words_per_row;
    uint64_t *marks;       // a bit for each pixel: whether it keeps samples
    uint32_t *heads;       // a marked pixel's first patch, or 0
    sample_patch *patches; // the first is unused
    uint32_t patch_count, patch_room;
    bool out_of_memory;
} sample_buffer;

// Starts a band with no pixel marked.
rbar_status rbar_priv_samples_begin(sample_buffer *buffer, rbar_context *context, rbar_rect band);

void rbar_priv_samples_mark(sample_buffer *buffer, int y, row_span span);

// Blends a premultiplied colour over some samples of a marked pixel.
void rbar_priv_samples_blend(sample_buffer *buffer, int x, int y, uint64_t mask,
                             const float color[4]);

// The mean of a marked pixel's samples.
void rbar_priv_samples_resolve(const sample_buffer *buffer, int x, int y, float color[4]);

// The first marked pixel of a span, or the span's end.
static inline int first_marked(const sample_buffer *buffer, int y, row_span span) {
    const uint64_t *row = buffer->marks + (ptrdiff_t)(y - buffer->band.y) * buffer->words_per_row;
    const int end = span.to - buffer->band.x;
    for (int x = span.from - buffer->band.x; x < end; x = (x | 63) + 1) {
        const uint64_t ahead = row[x >> 6] >> (x & 63);
        if (ahead)
            return buffer->band.x + mini(x + __builtin_ctzll(ahead), end);
    }
    return span.to;
}

#endif
