#include "bars/paint/shader.h"

#include "bars/paint/orb/orb.h"
#include "core/context.h"

static bool is_white(const float rgba[4]) {
    return rgba[0] == 1 && rgba[1] == 1 && rgba[2] == 1 && rgba[3] == 1;
}

// Whether a zone's colour takes more than its colour and one plane.
static bool is_worked_out(const bar_shader *shader, bar_zone zone) {
    const unsigned of_filled = 1U << PLANE_SHEEN | 1U << FEATURE_HOT_EDGE | 1U << FEATURE_FLASH;
    if (shader->source->liquid)
        return true;
    return zone == ZONE_FILLED
               ? shader->features & of_filled
               : shader->features >> FEATURE_FLAT_TINT & 1 && shader->zone_colors[zone][3] > 0;
}

static zone_plan plan_zone(const bar_shader *shader, bar_zone zone, const span_pipeline *pipeline) {
    float *const *planes = shader->placement->spans.planes;
    const float *rgba = shader->zone_colors[zone];
    const bool is_faded = shader->opacity < 1;
    float faded[4];
    shader->kernels->fade(shader, rgba, faded);
    zone_plan plan = {.color = pipeline->kernels->flatten(&pipeline->surface, faded)};
    const int red = pipeline->surface.layout.blue_first ? 2 : 0;
    memcpy(plan.rgba, (float[4]){rgba[red], rgba[1], rgba[2 - red], rgba[3]}, sizeof plan.rgba);
    if (is_worked_out(shader, zone))
        return plan;
    if (zone == ZONE_TRACK && planes[PLANE_EMPTY]) {
        plan.look = planes[PLANE_EMPTY];
        plan.copies = is_faded ? 0 : 1U << PLANE_EMPTY;
        return plan;
    }
    const plane_id own_plane = zone == ZONE_TRACK ? PLANE_TRACK_PAINT : PLANE_FILLED_PAINT;
    const float *own = zone == ZONE_TRAIL ? NULL : planes[own_plane];
    const float *sprite = planes[PLANE_SPRITE];
    plan.is_flat = rgba[3] == 0 || (!own && !sprite);
    plan.has_flat_edge = plan.is_flat && !planes[PLANE_REACH] && !planes[PLANE_BORDER];
    plan.is_hidden =
        rgba[3] == 0 && !planes[PLANE_BORDER] && (zone == ZONE_TRACK || !planes[PLANE_REACH]);
    if (!own != !sprite) {
        plan.look = own ? own : sprite;
        plan.tint = is_white(rgba) ? NULL : rgba;
        plan.copies = plan.tint || is_faded ? 0 : 1U << (own ? own_plane : PLANE_SPRITE);
    }
    return plan;
}

static void begin(span_shader *base, span_pipeline *pipeline) {
    bar_shader *shader = (bar_shader *)base;
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++)
        shader->zones[zone] = plan_zone(shader, zone, pipeline);
    // A triangle that was cut at the fronts lies wholly in one zone.
    if (shader->source->cut && shader->source->desc.feather == 0) {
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
    shader->chord = rbar_priv_chord_at(shader->placement, (float)reading->fill);
    shader->front_middle =
        shader->source->desc.feather > 0 ? shader->source->desc.feather : liquid->pixel / 2;
    shader->line_steepness = 1 / clampf(1.5F * liquid->pixel, 0.012F, GLOW_REACH);
    // With no surface left to glow, an empty orb and a full one stay clean.
    shader->glow = liquid->glow * (float)mind(40 * reading->margin, 1);
}

// A pixel on the seam holds a gradient's first colour, and needs its last as well.
static void set_colors(bar_shader *shader, const bar_paint *paint) {
    for (bar_zone zone = 0; zone <= ZONE_BORDER; zone++)
        premultiply_color(paint->colors[zone], shader->zone_colors[zone]);
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++) {
        const rbar_paint *gradient = gradient_in(shader->source, paint, zone);
        shader->has_late_color[zone] =
            gradient && !(zone == ZONE_FILLED && shader->source->texture);
        if (shader->has_late_color[zone])
            premultiply_color(rbar_priv_gradient_mean(gradient, (order_range){0.9999F, 1}),
                              shader->late_colors[zone]);
    }
}

// A filled part of one colour is flashed here, once, and so keeps its fast paths.
static void set_flash(bar_shader *shader, bar_flash flash) {
    const unsigned varied = 1U << PLANE_FILLED_PAINT | 1U << PLANE_SPRITE | 1U << PLANE_SHEEN |
                            1U << PLANE_GLOBE | 1U << FEATURE_HOT_EDGE;
    shader->flash = flash;
    if (shader->features & varied || shader->source->liquid) {
        shader->features |= 1U << FEATURE_FLASH;
        return;
    }
    float *color = shader->zone_colors[ZONE_FILLED];
    for (int c = 0; c < 3; c++)
        color[c] = flashed(&flash, c, color[c], color[3]);
}

static void set_fronts(bar_shader *shader, const gauge_reading *reading) {
    shader->by_onsets = fills_by_onsets(shader->source);
    shader->has_trail = reading->trail > reading->fill;
    rbar_priv_front_place(&shader->fill, shader->placement, reading->fill, (float)reading->time);
    shader->trail.threshold = shader->fill.threshold;
    if (shader->has_trail)
        rbar_priv_front_place(&shader->trail, shader->placement, reading->trail,
                              (float)reading->time);
}

// Makes the filled part and the trail begin at the reading's start. Round caps need a round end
// there too, so their fronts become capsules that leave nothing to take away.
static void set_start(bar_shader *shader, const gauge_reading *reading) {
    const bar_ribbon *ribbon = &shader->source->ribbon;
    rbar_priv_front_place(&shader->start, shader->placement, reading->start, (float)reading->time);
    if (!has_capsules(ribbon) || reading->start == 0)
        return;
    shader->culls = false;
    rbar_priv_front_between(&shader->fill, shader->placement, reading->start, reading->fill);
    if (shader->has_trail)
        rbar_priv_front_between(&shader->trail, shader->placement, reading->start, reading->trail);
}

// Sixteen lanes pay where most pixels are worked out. Flat runs, and those of a thin shape, are too
// short.
static const bar_kernels *kernels_for(isa_id isa, const bar_placement *placement) {
    const bar_spans *spans = &placement->spans;
    const bool is_thick =
        placement->source->liquid ||
        2.0 * spans->pixel_count >= (double)spans->area.width * spans->area.height;
    return needs_onsets(placement->source) && is_thick ? WIDE_KERNELS_FOR(isa, rbar_priv_bar)
                                                       : KERNELS_FOR(isa, rbar_priv_bar);
}

void rbar_priv_bar_shader(bar_shader *shader, const rbar_context *context, const draw_state *draw) {
    shader->kernels = kernels_for(context->isa, draw->placement);
    shader->geometry = KERNELS_FOR(context->isa, rbar_priv_geometry);
    shader->base = (span_shader){.begin = begin,
                                 .split = shader->kernels->split,
                                 .shade = shade,
                                 .ignores_triangles = !draw->source->cut};
    shader->source = draw->source;
    shader->placement = draw->placement;
    shader->opacity = draw->paint.opacity;
    shader->culls = !context->plain_path;
    shader->crossed.count = 0;
    set_fronts(shader, &draw->reading);
    set_colors(shader, &draw->paint);
    if (draw->reading.start > 0 || draw->reading.runs_back)
        set_start(shader, &draw->reading);
    shader->edge = hot_edge_at(draw, draw->reading.runs_back ? shader->start.threshold
                                                             : shader->fill.threshold);

    shader->features = (unsigned)shader->has_trail << FEATURE_TRAIL |
                       (unsigned)draw->source->desc.tints_flat << FEATURE_FLAT_TINT |
                       (unsigned)(draw->reading.start > 0) << FEATURE_START |
                       (unsigned)is_lit(&shader->edge) << FEATURE_HOT_EDGE;
    for (plane_id plane = PLANE_COVERAGE + 1; plane < PLANE_ONSET; plane++)
        shader->features |= (unsigned)(draw->placement->spans.planes[plane] != NULL) << plane;
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        shader->batch_planes[plane] = shader->values.planes[plane];
    if (draw->paint.flash.strength > 0)
        set_flash(shader, draw->paint.flash);
    if (draw->source->liquid)
        set_liquid(shader, draw->source->liquid, &draw->reading);
}
