// Sorts the runs of a span: hidden ones are skipped, simple ones are blended on the spot,
// and only the rest are queued for shading.
#ifndef RBAR_BARS_KERNELS_SPLIT_H
#define RBAR_BARS_KERNELS_SPLIT_H

#include "bars/kernels/short_cuts.h"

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

// Whether a solid run goes straight on into another of the same zone.
INLINE bool continues(const bar_shader *shader, const stencil_run *run, const zone_plan *plan) {
    return run[1].x == run->x + run->count && run[1].rim_at == SOLID &&
           run[1].opaque == run->opaque && plan_for(shader, run[1].order) == plan;
}

// Returns false if there is no short cut for it.
INLINE bool blend_solid(const bar_shader *shader, const zone_plan *plan, direct_run run,
                        unsigned opaque) {
    if (plan && plan->is_flat)
        blend_flat_run(run.pixels, run.count, &plan->color, run.premultiplied);
    else if (plan && (plan->copies & opaque))
        memcpy(run.pixels, plan->look + run.at, (size_t)run.count * 4);
    else if (plan && plan->look && run.count >= LANES)
        blend_look(run, *plan);
    else if (!plan && shader->bar->by_onsets && run.count >= LANES)
        blend_onsets(shader, run);
    else
        return false;
    return true;
}

INLINE void split_span(const bar_shader *shader, span_pipeline *pipeline, pixel_span span,
                       bool premultiplied) {
    const bar_stencil *stencil = &shader->bar->stencil;
    const stencil_run *run = row_begin(stencil, span.y), *end = row_begin(stencil, span.y + 1);
    while (run < end && run->x + run->count <= span.from)
        run++;
    const rbar_rect clip = pipeline->surface.clip;
    uint8_t *row = surface_pixel(&pipeline->surface, clip.x, span.y);
    // The rows below have their runs in much the same places, too scattered for the processor to
    // guess.
    const ptrdiff_t below = span.y + 4 < clip.y + clip.height ? 4 * pipeline->surface.stride : 0;
    const bool short_cuts = pipeline_allows_short_cuts(pipeline);

    for (; run < end && run->x < span.to; run++) {
        const stencil_run *first = run;
        const zone_plan *plan = plan_for(shader, run->order);
        const bool solid = run->rim_at == SOLID;
        while (solid && plan && (plan->is_flat || plan->look) && run + 1 < end &&
               continues(shader, run, plan))
            run++;
        const int from = maxi(first->x, span.from), to = mini(run->x + run->count, span.to);
        const direct_run direct = {row + (ptrdiff_t)(from - clip.x) * 4,
                                   (solid ? first->at : first->rim_at) + from - first->x, to - from,
                                   premultiplied};
        __builtin_prefetch(direct.pixels + below, 1);
        if (short_cuts && ((plan && plan->is_hidden) ||
                           (solid && blend_solid(shader, plan, direct, first->opaque))))
            continue;
        if (short_cuts && !solid && plan && plan->has_flat_rim && to + LANES <= clip.x + clip.width)
            blend_rim(direct, stencil->planes[PLANE_COVER], &plan->color);
        else
            pipeline_queue(pipeline, (pixel_run){from, span.y, to - from, first});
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
