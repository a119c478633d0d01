// The kernels for triangles: interpolation and the built-in shaders. At the end, the table that
// KERNEL_TABLE names gathers all of the rasterizer's kernels.
#ifndef RBAR_RASTER_KERNELS_TABLE_H
#define RBAR_RASTER_KERNELS_TABLE_H

#include "raster/kernels.h"
#include "raster/kernels/blend.h"
#include "raster/kernels/coverage.h"
#include "raster/kernels/sample.h"
#include "raster/kernels/texels.h"

INLINE floats centres_from(int x) {
    static const float centres[] = {0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F};
    return load(centres) + (float)x;
}

// A run's last vector spills over, and the next run overwrites the spill.
INLINE void locate_pixels(pixel_batch *batch) {
    float *x = batch->x, *y = batch->y;
    for (int n = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        for (int i = 0; i < run.count; i += LANES) {
            store(x + i, centres_from(run.x + i));
            store(y + i, splat((float)run.y + 0.5F));
        }
        x += run.count;
        y += run.count;
    }
}

// `x` and `y` are measured from the triangle's origin.
INLINE floats value_on(const varying_plane *plane, floats x, floats y) {
    return vclamp(plane->base + y * plane->per_y + x * plane->per_x, plane->low, plane->high);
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
            store(values + i, value_on(&plane, x, y));
        }
    }
}

static void set_color(pixel_batch *batch, batch_plane *straight) {
    for (int i = 0, count = batch->count; i < count; i += LANES)
        store_colors(batch->color, i, premultiply(load_colors(straight, i)));
}

// Stores the first `count` lanes of a vector. With `room` for all of it, the pixels beyond are
// written too, as they are.
INLINE void store_tail(uint8_t *to, pixels value, int count, int room) {
    if (room >= LANES)
        store_pixels(to,
                     (pixels)choose(first_lanes(count), (floats)value, (floats)load_pixels(to)));
    else
        copy_pixels(to, (const uint8_t *)&value, count);
}

// All three stages at once, for an opaque triangle whose colours are all within 0..1.
static void store_gradient(const draw_surface *surface, span_list *list,
                           const raster_triangle *triangle) {
    const draw_surface local = *surface;
    const varying_plane *planes = triangle->planes + VARYING_COLOR;
    const varying_plane first = planes[channel_in_byte(0, local.layout)], green = planes[1],
                        third = planes[channel_in_byte(2, local.layout)];
    const floats first_x = centres_from(0) - triangle->origin_x;
    const float first_y = 0.5F - triangle->origin_y;
    for (const pixel_span *next = list->spans, *end = next + list->count; next < end; next++) {
        const pixel_span span = *next;
        const floats y = splat(first_y + (float)span.y);
        uint8_t *to = surface_pixel(&local, span.from, span.y);
        const pixel_span *later = next + 4 < end ? next + 4 : next;
        __builtin_prefetch(surface_pixel(&local, later->to - 1, later->y), 1);
        for (int left = span.from;; left += LANES, to += sizeof(pixels)) {
            const floats x = first_x + (float)left;
            const pixels color = round_to_channel(value_on(&first, x, y) * 255, 0) |
                                 round_to_channel(value_on(&green, x, y) * 255, 1) |
                                 round_to_channel(value_on(&third, x, y) * 255, 2) |
                                 round_to_channel(splat(255), 3);
            if (span.to - left <= LANES) {
                store_tail(to, color, span.to - left, local.clip.x + local.clip.width - left);
                break;
            }
            store_pixels(to, color);
        }
    }
    list->count = 0;
}

INLINE void apply_texture(pixel_batch *batch, sampling_plan plan, const float *u, const float *v,
                          bool multiply) {
    // Finding all the places first keeps the loads from waiting on the arithmetic before them.
    tap_place places[BATCH_SIZE / LANES];
    const int count = batch->count;
    const bool placed = is_one_bilinear_tap(&plan);
    const texture_level level = *plan.level;
    for (int i = 0; i < count && placed; i += LANES)
        places[i / LANES] = place_tap(&plan, load(u + i), load(v + i));
    for (int i = 0; i < count; i += LANES) {
        const colors texel = placed ? sample_once(&level, &places[i / LANES])
                                    : sample(&plan, load(u + i), load(v + i));
        store_colors(batch->color, i,
                     multiply ? colors_multiply(load_colors(batch->color, i), texel) : texel);
    }
}

static void set_to_texture(pixel_batch *batch, const sampling_plan *plan, const float *u,
                           const float *v) {
    apply_texture(batch, *plan, u, v, false);
}

static void multiply_by_texture(pixel_batch *batch, const sampling_plan *plan, const float *u,
                                const float *v) {
    apply_texture(batch, *plan, u, v, true);
}

const raster_kernels KERNEL_TABLE = {
    .interpolate = interpolate,
    .set_color = set_color,
    .set_to_texture = set_to_texture,
    .multiply_by_texture = multiply_by_texture,
    .store_gradient = store_gradient,
    .blend = blend,
    .flatten = flatten,
    .blend_flat = blend_flat,
    .blend_image = blend_image,
    .sample_mask = sample_mask,
    .cover_samples = cover_samples,
    .blend_flat_samples = blend_flat_samples,
    .resolve = resolve,
    .read_row = read_row,
    .is_opaque_row = is_opaque_row,
    .halve = halve,
    .to_rgba = to_rgba,
    .to_rgb565 = to_rgb565,
};

#endif
