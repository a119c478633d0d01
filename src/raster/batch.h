// The pixels that go through the pipeline together, with one array for each quantity.
//
// A batch gathers runs from many rows of one triangle, so that vectors stay full along an edge,
// where a run is two or three pixels long.
#ifndef RBAR_RASTER_BATCH_H
#define RBAR_RASTER_BATCH_H

#include <stddef.h>
#include <stdint.h>

#include "radialbar/mesh.h"

enum {
    WIDEST_VECTOR = 16,
    BATCH_SIZE = 128,
    // Kernels work in whole vectors, and so run past a batch's last pixel into this spare room.
    // What they find there is stale but harmless, and what they leave there is never used.
    BATCH_ROOM = BATCH_SIZE + 2 * WIDEST_VECTOR,
};

// What is interpolated, in the order of rbar_vertex.
enum {
    VARYING_U,
    VARYING_V,
    VARYING_COLOR,
    VARYING_VALUES = VARYING_COLOR + 4,
    VARYING_COUNT = VARYING_VALUES + 4,
};

// Sets of varyings.
enum {
    USES_UV = 3 << VARYING_U,
    USES_COLOR = 15 << VARYING_COLOR,
    USES_VALUES = 15 << VARYING_VALUES,
};

// Neighbours in one row.
typedef struct {
    int x, y, count;
    const void *tag; // from the shader that split the span, for its own use
} pixel_run;

// The pixels of one row from `from` up to, but without, `to`.
typedef struct {
    int y, from, to;
} pixel_span;

// Spans are handed on many at a time, since a thin triangle's are only a few pixels long.
typedef struct {
    pixel_span spans[64];
    int count;
} span_list;

typedef float batch_plane[BATCH_ROOM];

typedef struct {
    batch_plane color[4]; // what the shader gives, premultiplied
    batch_plane x, y;     // pixel centres; set only for a shader that uses varyings
    batch_plane varying[VARYING_COUNT];
    pixel_run runs[BATCH_SIZE];
    int count, run_count;
} pixel_batch;

// How a surface's four bytes hold a pixel.
typedef struct {
    bool premultiplied;
    bool blue_first;
} pixel_layout;

// A target, seen in the drawing's coordinates.
typedef struct {
    uint8_t *corner; // of the clip rectangle
    ptrdiff_t stride;
    rbar_rect clip;
    pixel_layout layout;
} draw_surface;

static inline uint8_t *surface_pixel(const draw_surface *surface, int x, int y) {
    return surface->corner + (y - surface->clip.y) * surface->stride +
           (ptrdiff_t)(x - surface->clip.x) * 4;
}

// One colour for a whole run, with its channels in the surface's order.
typedef struct {
    float color[4];    // premultiplied
    uint32_t on_clear; // the pixel that it makes of a zero pixel
} flat_color;

#endif
