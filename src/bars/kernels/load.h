// Brings a batch's values in from the stencil, and finds how much of each pixel is filled.
//
// Each run is written in whole vectors, and the next run overwrites what spills.
#ifndef RBAR_BARS_KERNELS_LOAD_H
#define RBAR_BARS_KERNELS_LOAD_H

#include "bars/shader.h"
#include "raster/simd.h"

INLINE void set_values(float *to, float value, int count) {
    for (int i = 0; i < count; i += LANES)
        store(to + i, splat(value));
}

// How far into its stencil run a batch's run begins.
INLINE int skipped(pixel_run run) {
    return run.x - ((const stencil_run *)run.tag)->x;
}

INLINE void load_plane(float *to, const float *from, plane_id plane, const pixel_batch *batch) {
    for (int n = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        const stencil_run *source = run.tag;
        const int32_t at = plane < RIM_PLANES ? source->rim_at : source->at;
        if (at == SOLID)
            set_values(to, solid_value(plane), run.count);
        else
            for (int i = 0; i < run.count; i += LANES)
                store_pixels(to + i, load_pixels(from + at + skipped(run) + i));
        to += run.count;
    }
}

INLINE floats smooth(floats t) {
    return t * t * (3 - 2 * t);
}

INLINE floats share_after(const rbar_bar *bar, floats lead, int at) {
    const float *rates = bar->stencil.planes[PLANE_RATE];
    return rates ? saturate(lead * load(rates + at))
                 : smooth(saturate(lead * (0.5F / bar->feather)));
}

INLINE void onset_shares(const bar_shader *shader, float threshold, pixel_run run, int slot,
                         float *shares) {
    const rbar_bar *bar = shader->bar;
    const int at = ((const stencil_run *)run.tag)->at + skipped(run);
    for (int i = 0; i < run.count; i += LANES) {
        const floats lead = threshold - load(bar->stencil.planes[PLANE_ONSET] + at + i);
        floats share = share_after(bar, lead, at + i);
        if (bar->stencil.planes[PLANE_LATE]) {
            const floats late = load(shader->values.planes[PLANE_LATE] + slot + i);
            share += (share_after(bar, lead - bar->seam_jump, at + i) - share) * late;
        }
        store(shares + slot + i, share);
    }
}

INLINE void load_shares(const bar_shader *shader, const bar_front *front, const pixel_batch *batch,
                        float *shares) {
    for (int n = 0, slot = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        const order_range range = ((const stencil_run *)run.tag)->order;
        const bool past = front_is_past(front, range);
        if (past || front_is_before(front, range))
            set_values(shares + slot, past, run.count);
        else if (shader->bar->stencil.planes[PLANE_ONSET])
            onset_shares(shader, front->threshold, run, slot, shares);
        else
            rbar_priv_front_shares(front, shader->bar, run,
                                   shader->values.planes[PLANE_COVER] + slot, shares + slot);
        slot += run.count;
    }
}

static void load_batch(bar_shader *shader, const pixel_batch *batch) {
    bar_batch *values = &shader->values;
    float *const *planes = shader->bar->stencil.planes;
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        if (planes[plane] && plane != PLANE_ONSET && plane != PLANE_RATE)
            load_plane(values->planes[plane], planes[plane], plane, batch);
    load_shares(shader, &shader->fill, batch, values->filled);
    if (shader->has_trail)
        load_shares(shader, &shader->trail, batch, values->trailed);
}

#endif
