// Interpolation, and the colouring that the built-in mesh shaders do.
#ifndef RBAR_RASTER_KERNELS_SHADE_H
#define RBAR_RASTER_KERNELS_SHADE_H

#include "raster/kernels/planes.h"
#include "raster/kernels/sample.h"
#include "raster/triangle.h"

// A run's last vector spills over, and the next run overwrites the spill.
INLINE void locate_pixels(pixel_batch *batch) {
    static const float centres[] = {0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F};
    float *x = batch->x, *y = batch->y;
    for (int n = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        for (int i = 0; i < run.count; i += LANES) {
            store(x + i, load(centres) + (float)(run.x + i));
            store(y + i, splat((float)run.y + 0.5F));
        }
        x += run.count;
        y += run.count;
    }
}

// Each value comes from its own pixel's position, never from a neighbour's value, so it does not
// depend on where a run starts. The clamp matters where a centre lies outside a partly covered
// triangle.
static void interpolate(pixel_batch *batch, const raster_triangle *triangle, unsigned varyings) {
    locate_pixels(batch);
    const int count = batch->count;
    const float origin_x = triangle->origin_x, origin_y = triangle->origin_y;
    for (; varyings; varyings &= varyings - 1) {
        const varying_plane plane = triangle->planes[__builtin_ctz(varyings)];
        float *values = batch->varying[__builtin_ctz(varyings)];
        for (int i = 0; i < count; i += LANES) {
            const floats x = load(batch->x + i) - origin_x, y = load(batch->y + i) - origin_y;
            const floats value = plane.base + x * plane.per_x + y * plane.per_y;
            store(values + i, vclamp(value, plane.low, plane.high));
        }
    }
}

static void set_color(pixel_batch *batch, batch_plane *straight) {
    for (int i = 0, count = batch->count; i < count; i += LANES)
        store_colors(batch->color, i, premultiply(load_colors(straight, i)));
}

static void multiply_by_texture(pixel_batch *batch, const sampling_plan *plan, const float *u,
                                const float *v) {
    const sampling_plan local = *plan; // the stores below cannot alias a copy
    for (int i = 0, count = batch->count; i < count; i += LANES) {
        const colors texel = sample(&local, load(u + i), load(v + i));
        store_colors(batch->color, i, colors_multiply(load_colors(batch->color, i), texel));
    }
}

#endif
