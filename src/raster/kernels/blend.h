// Blending a batch, or one colour, over a surface's pixels.
#ifndef RBAR_RASTER_KERNELS_BLEND_H
#define RBAR_RASTER_KERNELS_BLEND_H

#include "raster/kernels/over.h"

INLINE void exchange_runs(const draw_surface *surface, const pixel_batch *batch, uint32_t *staged,
                          bool to_surface) {
    const draw_surface local = *surface; // the stores below cannot alias a copy
    for (int n = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        uint8_t *there = surface_pixel(&local, run.x, run.y), *here = (uint8_t *)staged;
        copy_pixels(to_surface ? there : here, to_surface ? here : there, run.count);
        staged += run.count;
    }
}

static void blend(const draw_surface *surface, pixel_batch *batch) {
    uint32_t staged[BATCH_ROOM];
    const int count = batch->count;
    const pixel_layout layout = surface->layout;
    floats least = splat(1), most = splat(0);
    for (int i = 0; i < count; i += LANES) {
        least = vmin(least, load(batch->color[3] + i));
        most = vmax(most, load(batch->color[3] + i));
    }
    if (in_all_lanes(most == 0))
        return;
    if (in_all_lanes(least == 1)) {
        for (int i = 0; i < count; i += LANES)
            store_to(staged + i, replace(load_colors(batch->color, i)), layout);
    } else {
        store_pixels(staged + count, (pixels){0});
        exchange_runs(surface, batch, staged, false);
        for (int i = 0; i < count; i += LANES) {
            const colors source = load_colors(batch->color, i);
            const pixels blended =
                in_all_lanes(source.a == 1)
                    ? replace(source)
                    : over(source, load_from(staged + i, layout), layout.premultiplied);
            store_to(staged + i, blended, layout);
        }
    }
    exchange_runs(surface, batch, staged, true);
}

// Blending treats red and blue alike, so one colour can be reordered in place of every pixel.
static flat_color flatten(const draw_surface *surface, const float color[4]) {
    flat_color flat;
    for (int n = 0; n < 4; n++)
        flat.color[n] = color[channel_in_byte(n, surface->layout)];
    flat.on_clear = over(splat_color(flat.color), (pixels){0}, surface->layout.premultiplied)[0];
    return flat;
}

static void blend_flat(const draw_surface *surface, span_list *list, const flat_color *flat) {
    const draw_surface local = *surface;
    for (const pixel_span *span = list->spans, *end = span + list->count; span < end; span++)
        blend_flat_run(surface_pixel(&local, span->from, span->y), span->to - span->from, flat,
                       local.layout.premultiplied);
    list->count = 0;
}

#endif
