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
    floats least = splat(1), most = splat(0);
    for (int i = 0; i < count; i += LANES) {
        least = vmin(least, load(batch->color[3] + i));
        most = vmax(most, load(batch->color[3] + i));
    }
    if (in_all_lanes(most == 0))
        return;
    if (in_all_lanes(least == 1)) {
        for (int i = 0; i < count; i += LANES)
            store_pixels(staged + i, replace(load_colors(batch->color, i)));
    } else {
        const bool premultiplied = surface->premultiplied;
        store_pixels(staged + count, (pixels){0});
        exchange_runs(surface, batch, staged, false);
        for (int i = 0; i < count; i += LANES) {
            const colors source = load_colors(batch->color, i);
            store_pixels(staged + i, in_all_lanes(source.a == 1)
                                         ? replace(source)
                                         : over(source, load_pixels(staged + i), premultiplied));
        }
    }
    exchange_runs(surface, batch, staged, true);
}

static flat_color flatten(const draw_surface *surface, const float color[4]) {
    return (flat_color){{color[0], color[1], color[2], color[3]},
                        over(splat_color(color), (pixels){0}, surface->premultiplied)[0]};
}

static void blend_flat(const draw_surface *surface, span_list *list, const flat_color *flat) {
    const draw_surface local = *surface;
    for (const pixel_span *span = list->spans, *end = span + list->count; span < end; span++)
        blend_flat_run(surface_pixel(&local, span->from, span->y), span->to - span->from, flat,
                       local.premultiplied);
    list->count = 0;
}

#endif
