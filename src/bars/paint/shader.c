#include "bars/paint/shader.h"

#include "bars/paint/orb/liquid.h"

static bool is_white(const float ink[4]) {
    return ink[0] == 1 && ink[1] == 1 && ink[2] == 1 && ink[3] == 1;
}

static zone_plan plan_zone(const bar_shader *shader, bar_zone zone, const span_pipeline *pipeline) {
    float *const *planes = shader->bar->spans.planes;
    const float *ink = shader->inks[zone];
    zone_plan plan = {.color = pipeline->kernels->flatten(&pipeline->surface, ink)};
    if (shader->bar->liquid)
        return plan;
    if (zone == ZONE_TRACK && planes[PLANE_EMPTY]) {
        plan.look = planes[PLANE_EMPTY];
        plan.copies = 1U << PLANE_EMPTY;
        return plan;
    }
    const plane_id own_plane = zone == ZONE_TRACK ? PLANE_TRACK_PAINT : PLANE_FILLED_PAINT;
    const float *own = zone == ZONE_TRAIL ? NULL : planes[own_plane];
    const float *sprite = planes[PLANE_SPRITE];
    plan.is_flat = ink[3] == 0 || (!own && !sprite);
    plan.has_flat_edge = plan.is_flat && !planes[PLANE_REACH] && !planes[PLANE_BORDER];
    plan.is_hidden =
        ink[3] == 0 && !planes[PLANE_BORDER] && (zone == ZONE_TRACK || !planes[PLANE_REACH]);
    if (!own != !sprite) {
        plan.look = own ? own : sprite;
        plan.tint = is_white(ink) ? NULL : ink;
        plan.copies = plan.tint ? 0 : 1U << (own ? own_plane : PLANE_SPRITE);
    }
    return plan;
}

static void begin(span_shader *base, span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++)
        shader->zones[zone] = plan_zone(shader, zone, pipeline);
    // A triangle that was cut at the fronts lies wholly in one zone.
    if (shader->bar->is_cut && shader->bar->feather == 0) {
        const bar_zone zone = zone_of_triangle(pipeline->triangle->vertices[0]);
        shader->fill.threshold = zone == ZONE_FILLED ? INFINITY : -INFINITY;
        shader->trail.threshold = zone == ZONE_TRACK ? -INFINITY : INFINITY;
    }
}

static void shade(span_shader *base, span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    shader->kernels->load(shader, &pipeline->batch);
    shader->kernels->paint(shader, &pipeline->batch);
}

static void set_liquid(bar_shader *shader, const orb_liquid *liquid, const gauge_reading *reading) {
    shader->time = (float)reading->time;
    shader->level = (float)reading->fill;
    shader->front_middle = shader->bar->feather > 0 ? shader->bar->feather : liquid->pixel / 2;
    // With no surface left to glow, an empty orb and a full one stay clean.
    shader->glow = liquid->glow * (float)mind(40 * mind(reading->fill, 1 - reading->fill), 1);
}

void rbar_priv_bar_shader(bar_shader *shader, isa_id isa, const rbar_bar *bar,
                          const bar_moment *moment) {
    const gauge_reading *reading = &moment->reading;
    shader->kernels = KERNELS_FOR(isa, rbar_priv_bar);
    shader->base = (span_shader){.begin = begin,
                                 .split = shader->kernels->split,
                                 .shade = shade,
                                 .ignores_triangles = !bar->is_cut};
    shader->bar = bar;
    shader->has_trail = reading->trail > reading->fill;
    rbar_priv_front_place(&shader->fill, bar, reading->fill, (float)reading->time);
    shader->trail.threshold = shader->fill.threshold;
    if (shader->has_trail)
        rbar_priv_front_place(&shader->trail, bar, reading->trail, (float)reading->time);

    shader->features = (unsigned)shader->has_trail << FEATURE_TRAIL;
    for (plane_id plane = PLANE_COVER + 1; plane < PLANE_ONSET; plane++)
        shader->features |= (unsigned)(bar->spans.planes[plane] != NULL) << plane;
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        shader->batch_planes[plane] = shader->values.planes[plane];
    for (bar_zone zone = 0; zone <= ZONE_BORDER; zone++)
        premultiply_color(moment->colors[zone], shader->inks[zone]);
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++)
        premultiply_color(bar->late_colors[zone], shader->late_inks[zone]);
    if (bar->liquid)
        set_liquid(shader, bar->liquid, reading);
}
