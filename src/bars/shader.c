#include "bars/shader.h"

#include <string.h>

enum {
    MIXED = ZONE_COUNT
};

static int zone_of(const bar_shader *shader, order_range range) {
    if (front_is_past(&shader->fill, range))
        return ZONE_FILLED;
    if (front_is_before(&shader->trail, range))
        return ZONE_TRACK;
    const bool between =
        front_is_before(&shader->fill, range) && front_is_past(&shader->trail, range);
    return between ? ZONE_TRAIL : MIXED;
}

static void plan_zones(span_shader *base, const span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    float *const *planes = shader->bar->stencil.planes;
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++) {
        const bool clear = shader->inks[zone][3] == 0;
        const bool shows_empty = zone == ZONE_TRACK && planes[PLANE_EMPTY];
        shader->zones[zone] = (zone_plan){
            .is_flat = (clear || !planes[PLANE_SPRITE]) && !shows_empty,
            .is_hidden = clear && !shows_empty && (zone == ZONE_TRACK || !planes[PLANE_REACH]),
            .color = pipeline->kernels->flatten(&pipeline->surface, shader->inks[zone]),
        };
    }
}

static bool continues_solid(const bar_shader *shader, const stencil_run *run, int zone) {
    return run[1].rim_at == SOLID && run[1].x == run->x + run->count &&
           zone_of(shader, run[1].order) == zone;
}

static void split(span_shader *base, span_pipeline *pipeline, int y, row_span span) {
    const bar_shader *shader = (bar_shader *)base;
    const bar_stencil *stencil = &shader->bar->stencil;
    const stencil_run *run = row_begin(stencil, y), *end = row_begin(stencil, y + 1);
    while (run < end && run->x + run->count <= span.from)
        run++;
    for (; run < end && run->x < span.to; run++) {
        const int zone = zone_of(shader, run->order), from = maxi(run->x, span.from);
        if (zone != MIXED && shader->zones[zone].is_hidden)
            continue;
        const bool flat = zone != MIXED && run->rim_at == SOLID && shader->zones[zone].is_flat;
        while (flat && run + 1 < end && continues_solid(shader, run, zone))
            run++;
        const pixel_run part = {from, y, mini(run->x + run->count, span.to) - from, run};
        if (flat)
            pipeline_fill(pipeline, part, &shader->zones[zone].color);
        else
            pipeline_queue(pipeline, part);
    }
}

static void shade(span_shader *base, span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    shader->kernels->load(shader, &pipeline->batch);
    shader->kernels->paint(shader, &pipeline->batch);
}

void rbar_priv_bar_shader(bar_shader *shader, isa_id isa, const rbar_bar *bar, double fill,
                          double trail) {
    shader->base = (span_shader){.begin = plan_zones, .split = split, .shade = shade};
    shader->kernels = KERNELS_FOR(isa, rbar_priv_bar);
    shader->bar = bar;
    shader->has_trail = trail > fill;
    rbar_priv_front_place(&shader->fill, bar, fill);
    shader->trail.threshold = shader->fill.threshold;
    if (shader->has_trail)
        rbar_priv_front_place(&shader->trail, bar, trail);
    memcpy(shader->inks, bar->inks, sizeof shader->inks);
}
