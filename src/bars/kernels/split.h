// Sorts the runs of a span: hidden ones are skipped, those of one colour are blended on the spot,
// and only the rest are queued for shading.
#ifndef RBAR_BARS_KERNELS_SPLIT_H
#define RBAR_BARS_KERNELS_SPLIT_H

#include "bars/shader.h"
#include "raster/kernels/over.h"

// NULL if a front crosses the run.
INLINE const zone_plan *plan_for(const bar_shader *shader, order_range range) {
    if (front_is_past(&shader->fill, range))
        return &shader->zones[ZONE_FILLED];
    if (front_is_before(&shader->trail, range))
        return &shader->zones[ZONE_TRACK];
    const bool between =
        front_is_before(&shader->fill, range) && front_is_past(&shader->trail, range);
    return between ? &shader->zones[ZONE_TRAIL] : NULL;
}

// Works in whole vectors, with no cover in the lanes beyond the run, which leaves those as they
// are.
INLINE void blend_rim(uint8_t *first, const float *cover, int count, const flat_color *flat,
                      bool premultiplied) {
    for (; count > 0; count -= LANES, cover += LANES, first += sizeof(pixels)) {
        const floats area = (floats)((ints)load(cover) & first_lanes(count));
        const colors source = colors_scale(splat_color(flat->color), area);
        store_pixels(first, over(source, load_pixels(first), premultiplied));
    }
}

INLINE void split_span(const bar_shader *shader, span_pipeline *pipeline, pixel_span span,
                       bool premultiplied) {
    const bar_stencil *stencil = &shader->bar->stencil;
    const int y = span.y;
    const stencil_run *run = row_begin(stencil, y), *end = row_begin(stencil, y + 1);
    while (run < end && run->x + run->count <= span.from)
        run++;
    const float *cover = stencil->planes[PLANE_COVER];
    const rbar_rect clip = pipeline->surface.clip;
    uint8_t *row = surface_pixel(&pipeline->surface, clip.x, y);
    // The rows below have their runs in much the same places, too scattered for the processor to
    // guess.
    const ptrdiff_t below = y + 4 < clip.y + clip.height ? 4 * pipeline->surface.stride : 0;
    const bool in_place = pipeline_allows_short_cuts(pipeline);
    const int last_vector = clip.x + clip.width - LANES;

    for (; run < end && run->x < span.to; run++) {
        const zone_plan *plan = plan_for(shader, run->order);
        const int from = maxi(run->x, span.from);
        int to = mini(run->x + run->count, span.to);
        uint8_t *first = row + (ptrdiff_t)(from - clip.x) * 4;
        __builtin_prefetch(first + below, 1);
        if (in_place && plan) {
            if (plan->is_hidden)
                continue;
            if (run->rim_at == SOLID && plan->is_flat) {
                while (run + 1 < end && run[1].x == to && run[1].rim_at == SOLID &&
                       plan_for(shader, run[1].order) == plan) {
                    run++;
                    to = mini(run->x + run->count, span.to);
                }
                blend_flat_run(first, to - from, &plan->color, premultiplied);
                continue;
            }
            if (run->rim_at != SOLID && plan->has_flat_rim && to <= last_vector) {
                blend_rim(first, cover + run->rim_at + (from - run->x), to - from, &plan->color,
                          premultiplied);
                continue;
            }
        }
        pipeline_queue(pipeline, (pixel_run){from, y, to - from, run});
    }
}

INLINE void split_all(const bar_shader *shader, span_pipeline *pipeline, bool premultiplied) {
    const rbar_rect area = shader->bar->stencil.area;
    span_list *list = &pipeline->pending;
    for (const pixel_span *span = list->spans, *end = span + list->count; span < end; span++)
        if (span->y >= area.y && span->y < area.y + area.height)
            split_span(shader, pipeline, *span, premultiplied);
    list->count = 0;
}

static void split_spans(span_shader *base, span_pipeline *pipeline) {
    if (pipeline->surface.premultiplied)
        split_all((bar_shader *)base, pipeline, true);
    else
        split_all((bar_shader *)base, pipeline, false);
}

#endif
