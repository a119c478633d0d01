// The span shader that draws every spans.
#ifndef RBAR_BARS_SHADER_H
#define RBAR_BARS_SHADER_H

#include "bars/order/front.h"
#include "raster/pipeline.h"

// A batch's values from the spans, and the share of each pixel's cover behind each front.
typedef struct {
    _Alignas(32) batch_plane planes[PLANE_COUNT];
    batch_plane filled, trailed;
} bar_batch;

// Where a kernel finds each plane: in a batch's values, or in the spans itself.
typedef const float *const plane_set[PLANE_COUNT];

typedef struct bar_shader bar_shader;

typedef struct {
    void (*split)(span_shader *shader, span_pipeline *pipeline);
    void (*load)(bar_shader *shader, const pixel_batch *batch);
    void (*paint)(bar_shader *shader, pixel_batch *batch);
} bar_kernels;

extern const bar_kernels rbar_priv_bar_portable, rbar_priv_bar_avx2;

typedef struct {
    bool is_flat;       // its solid runs are all `color`
    bool has_flat_edge; // its other runs are `color` times their cover
    bool is_hidden;     // none of its runs draws anything
    const float *look;  // if set, its solid runs are this plane times `tint`
    const float *tint;  // NULL for white
    unsigned copies; // the look's bit, if it has no tint: a run that is opaque in it is only copied
    flat_color color;
} zone_plan;

// Beside the planes' numbers, in a set of what a draw has.
enum {
    FEATURE_TRAIL = PLANE_COUNT
};

struct bar_shader {
    span_shader base;
    const bar_kernels *kernels;
    const rbar_bar *bar;
    bar_front fill, trail; // the trail is never behind the fill
    bool has_trail;
    unsigned features;
    float inks[ZONE_COUNT + 1][4], late_inks[ZONE_COUNT][4]; // premultiplied
    zone_plan zones[ZONE_COUNT];

    // For an orb.
    float time, level, glow;
    float front_middle; // how far past a pixel's onset the front is when it halves the pixel

    bar_batch values;
    const float *batch_planes[PLANE_COUNT]; // those of `values`
};

void rbar_priv_bar_shader(bar_shader *shader, isa_id isa, const rbar_bar *bar,
                          const bar_moment *moment);

#endif
