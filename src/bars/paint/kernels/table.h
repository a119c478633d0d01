// The kernels that paint a bar. bake.h has those that prepare one.
#ifndef RBAR_BARS_PAINT_KERNELS_TABLE_H
#define RBAR_BARS_PAINT_KERNELS_TABLE_H

#include "bars/paint/kernels/bake.h"
#include "bars/paint/kernels/fast_paths.h"
#include "raster/kernels/over.h"

// ---- Sorts the runs of a span: hidden ones are skipped, simple ones are blended on the spot, and
// only the rest are queued for shading.

// Copies of what every run asks for. A store to the surface could alias the originals.
typedef struct {
    bar_shader *shader;
    span_pipeline *pipeline;
    draw_surface surface;
    const float *coverage;
    float fill, trail; // the fronts' thresholds
    float opacity;
    bool has_start;
} splitter;

// NULL if a front crosses the run.
INLINE const zone_plan *plan_for(const splitter *self, order_range range) {
    const zone_plan *zones = self->shader->zones;
    if (self->has_start && self->shader->start.threshold > range.low)
        return self->shader->start.threshold >= range.high ? &zones[ZONE_TRACK] : NULL;
    if (self->fill >= range.high)
        return &zones[ZONE_FILLED];
    if (self->trail <= range.low)
        return &zones[ZONE_TRACK];
    return self->fill <= range.low && self->trail >= range.high ? &zones[ZONE_TRAIL] : NULL;
}

// Whether a run is still within the clip when it is rounded up to whole vectors.
INLINE bool fits_vectors(const splitter *self, int x, int count) {
    return x + ((count + LANES - 1) & -LANES) <= self->surface.clip.x + self->surface.clip.width;
}

// The last of the solid runs that go straight on from one, and can be blended with it.
INLINE const bar_run *last_alike(const splitter *self, const bar_run *run, const bar_run *end,
                                 const zone_plan *plan) {
    while (run + 1 < end && run[1].edge_at == SOLID && run[1].x == run->x + run->count &&
           run[1].opaque == run->opaque && plan_for(self, run[1].order) == plan)
        run++;
    return run;
}

// These three return false if there is no fast path for the run.
INLINE bool blend_vectors(const splitter *self, const zone_plan *plan, direct_run run,
                          pixel_span span, const bar_run *source) {
    bar_shader *shader = self->shader;
    if (plan && plan->look)
        blend_look(run, *plan);
    else if (!plan && shader->by_onsets && can_cross_fade(shader, source->opaque))
        cross_fade(shader, run);
    else if (has(shader->features, PLANE_GLOBE) && (plan || shader->by_onsets))
        blend_liquid(shader, plan, run);
    else if (plan)
        blend_zone(shader, zone_of(shader, plan), run);
    else if (shader->by_onsets)
        blend_onsets(shader, run);
    else if (!shader->source->liquid)
        add_crossed(shader, &self->pipeline->surface, span, run.at, source->order);
    else
        return false;
    return true;
}

INLINE bool blend_solid(const splitter *self, const zone_plan *plan, direct_run run,
                        pixel_span span, const bar_run *source) {
    if (plan && plan->is_flat)
        blend_flat_run(run.pixels, run.count, &plan->color, run.layout.premultiplied);
    else if (plan && (plan->copies & source->opaque))
        store_run(run.pixels, (const uint8_t *)(plan->look + run.at), run.count, run.layout);
    else
        return run.count >= LANES && (plan || !self->has_start) &&
               blend_vectors(self, plan, run, span, source);
    return true;
}

// `run.at` is its place in the edges' planes, and `at` in the others.
INLINE bool blend_on_edge(const splitter *self, const zone_plan *plan, direct_run run, int x,
                          int at) {
    if (!plan || !fits_vectors(self, x, run.count))
        return false;
    if (plan->has_flat_edge)
        blend_edge(run, self->coverage, plan->rgba);
    else if (!self->has_start && !self->shader->source->liquid)
        blend_zone_edge(self->shader, zone_of(self->shader, plan), run, at);
    else
        return false;
    return true;
}

INLINE void split_span(const splitter *self, pixel_span span, const bar_run *run,
                       const bar_run *end) {
    const rbar_rect clip = self->surface.clip;
    uint8_t *row = surface_pixel(&self->surface, clip.x, span.y);
    // The rows below have their runs in much the same places, too scattered for the processor to
    // guess.
    const ptrdiff_t below = span.y + 4 < clip.y + clip.height ? 4 * self->surface.stride : 0;
    for (; run < end && run->x < span.to; run++) {
        const bar_run *first = run;
        const zone_plan *plan = plan_for(self, run->order);
        const int from = maxi(run->x, span.from);
        direct_run direct = {row + (ptrdiff_t)(from - clip.x) * 4, from - run->x, 0,
                             self->surface.layout, self->opacity};
        __builtin_prefetch(direct.pixels + below, 1);
        if (plan && plan->is_hidden)
            continue;
        if (run->edge_at != SOLID) {
            direct.at += run->edge_at;
            direct.count = mini(run->x + run->count, span.to) - from;
            if (blend_on_edge(self, plan, direct, from, run->at + from - run->x))
                continue;
        } else {
            direct.at += run->at;
            run = plan && (plan->is_flat || plan->look) ? last_alike(self, run, end, plan) : run;
            direct.count = mini(run->x + run->count, span.to) - from;
            if (blend_solid(self, plan, direct, (pixel_span){span.y, from, from + direct.count},
                            run))
                continue;
        }
        pipeline_queue(self->pipeline, (pixel_run){from, span.y, direct.count, first});
    }
}

// split_span() for the commonest bars, whose zones are each one colour. `is_whole` says that the
// span holds all of the row.
INLINE void split_flat_row(const splitter *self, pixel_span span, const bar_run *run,
                           const bar_run *end, bool is_whole) {
    const draw_surface *surface = &self->surface;
    const int y = span.y;
    uint8_t *row = surface_pixel(surface, surface->clip.x, y);
    const ptrdiff_t below =
        y + 4 < surface->clip.y + surface->clip.height ? 4 * surface->stride : 0;
    for (; run < end && (is_whole || run->x < span.to); run++) {
        const zone_plan *plan = plan_for(self, run->order);
        const int x = is_whole ? run->x : maxi(run->x, span.from);
        const int count = is_whole ? run->count : mini(run->x + run->count, span.to) - x;
        const direct_run direct = {row + (ptrdiff_t)(x - surface->clip.x) * 4,
                                   run->edge_at + (x - run->x), count, surface->layout,
                                   self->opacity};
        __builtin_prefetch(direct.pixels + below, 1);
        if (plan && plan->is_hidden)
            continue;
        if (plan && run->edge_at == SOLID) {
            run = is_whole && count == MAX_RUN ? last_alike(self, run, end, plan) : run;
            const int length = is_whole ? run->x + run->count - x : count;
            for (int i = 16; i < count; i += 16)
                __builtin_prefetch(pixel_of(direct, i) + below, 1);
            blend_flat_run(direct.pixels, length, &plan->color, direct.layout.premultiplied);
        } else if (plan && fits_vectors(self, x, count)) {
            blend_edge(direct, self->coverage, plan->rgba);
        } else if (run->edge_at == SOLID && count >= LANES) {
            add_crossed(self->shader, &self->pipeline->surface, (pixel_span){y, x, x + count}, 0,
                        ANY_ORDER);
        } else {
            pipeline_queue(self->pipeline, (pixel_run){x, y, count, run});
        }
    }
}

INLINE bool holds_row(pixel_span span, const bar_run *first, const bar_run *last) {
    return first->x >= span.from && last->x + last->count <= span.to;
}

static void queue_span(span_pipeline *pipeline, pixel_span span, const bar_run *run,
                       const bar_run *end) {
    for (; run < end && run->x < span.to; run++) {
        const int from = maxi(run->x, span.from), to = mini(run->x + run->count, span.to);
        pipeline_queue(pipeline, (pixel_run){from, span.y, to - from, run});
    }
}

INLINE void split_all(bar_shader *shader, span_pipeline *pipeline, bool premultiplied,
                      float opacity, bool has_start) {
    const bar_spans spans = shader->placement->spans;
    splitter self = {shader,
                     pipeline,
                     pipeline->surface,
                     spans.planes[PLANE_COVERAGE],
                     shader->fill.threshold,
                     shader->trail.threshold,
                     opacity,
                     has_start};
    self.surface.layout.premultiplied = premultiplied; // as a constant
    const bool fast_paths = pipeline_allows_fast_paths(pipeline) && (!has_start || shader->culls);
    const zone_plan *zones = shader->zones;
    const bool is_flat = fast_paths && !has_start && !shader->by_onsets &&
                         zones[ZONE_FILLED].has_flat_edge && zones[ZONE_TRAIL].has_flat_edge &&
                         zones[ZONE_TRACK].has_flat_edge;
    span_list *list = &pipeline->pending;
    for (const pixel_span *span = list->spans, *last = span + list->count; span < last; span++) {
        if (span->y < spans.area.y || span->y >= spans.area.y + spans.area.height)
            continue;
        const bar_run *run = row_begin(&spans, span->y), *end = row_begin(&spans, span->y + 1);
        if (is_flat && run < end && holds_row(*span, run, end - 1)) {
            split_flat_row(&self, *span, run, end, true);
            continue;
        }
        while (run < end && run->x + run->count <= span->from)
            run++;
        if (is_flat)
            split_flat_row(&self, *span, run, end, false);
        else if (fast_paths)
            split_span(&self, *span, run, end);
        else
            queue_span(pipeline, *span, run, end);
    }
    blend_crossed(shader, &pipeline->surface);
    list->count = 0;
}

__attribute__((noinline)) static void split_from_start(bar_shader *shader,
                                                       span_pipeline *pipeline) {
    split_all(shader, pipeline, pipeline->surface.layout.premultiplied, shader->opacity, true);
}

// The common cases get their own copies of the loop, with constants in it.
static void split_spans(span_shader *base, span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    if (has(shader->features, FEATURE_START))
        split_from_start(shader, pipeline);
    else if (shader->opacity < 1)
        split_all(shader, pipeline, pipeline->surface.layout.premultiplied, shader->opacity, false);
    else if (pipeline->surface.layout.premultiplied)
        split_all(shader, pipeline, true, 1, false);
    else
        split_all(shader, pipeline, false, 1, false);
}

const bar_kernels KERNEL_TABLE = {
    .split = split_spans,
    .load = load_batch,
    .paint = paint_batch,
    .fade = fade_color,
    .bake_gradient = bake_gradient,
    .bake_sweep = bake_sweep,
    .find_opaque = find_opaque,
};

#endif
