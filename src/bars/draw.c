// Drawing a prepared bar at one state.
#include "raster/draw.h"
#include "bars/bar.h"
#include "bars/paint/shader.h"
#include "bars/techniques/wheel.h"
#include "raster/layer.h"

static rbar_status check_state(rbar_context *context, const bar_desc *desc,
                               const rbar_state *state) {
    const rbar_color color = state->color ? *state->color : WHITE;
    if (!isfinite(desc->rotate + state->turn))
        return FAIL(context, RBAR_INVALID, "the turn is not a finite number");
    if (!isfinite(state->fade))
        return FAIL(context, RBAR_INVALID, "the fade is not a finite number");
    if (!isfinite(color.r) || !isfinite(color.g) || !isfinite(color.b) || !isfinite(color.a))
        return FAIL(context, RBAR_INVALID, "the colour has a channel that is not a finite number");
    return RBAR_OK;
}

static bar_paint paint_of(const bar_source *source, const rbar_state *state, float fill) {
    const bar_desc *desc = &source->desc;
    const bool is_recolored = state->color && !abilities_of(desc)->keeps_colors;
    bar_paint paint = {{is_recolored ? *state->color : desc->filled.color, desc->trail_color,
                        desc->track.color, desc->border_color},
                       clampf(desc->opacity * (1 - state->fade), 0, 1),
                       .is_recolored = is_recolored};
    for (bar_zone zone = 0; zone <= ZONE_BORDER; zone++)
        paint.colors[zone] =
            gradient_in(source, &paint, zone) ? WHITE : clamp_color(paint.colors[zone]);
    if (desc->color_by_fill && desc->filled.stop_count && !is_recolored)
        paint.colors[ZONE_FILLED] =
            rbar_priv_gradient_mean(&desc->filled, (order_range){fill, fill});
    return paint;
}

rbar_status rbar_priv_read_draw_state(rbar_context *context, const rbar_bar *bar,
                                      const rbar_state *state, bar_placement *turned,
                                      draw_state *draw) {
    const bar_source *source = &bar->source;
    TRY(rbar_priv_gauge_read(&source->gauge, context, state, &draw->reading));
    TRY(check_state(context, &source->desc, state));
    draw->part = PART_WHOLE;
    draw->clip = (rbar_rect){0};
    draw->source = source;
    draw->paint = paint_of(source, state, (float)reading_value(&draw->reading));
    const float rotate = source->desc.rotate + state->turn;
    draw->placement = rotate == source->desc.rotate ? &bar->placement : turned;
    return draw->placement == turned ? rbar_priv_pose(context, source, rotate, turned) : RBAR_OK;
}

bool rbar_priv_body_is_clear(const draw_state *draw) {
    const bar_desc *desc = &draw->source->desc;
    const rbar_color *colors = draw->paint.colors;
    const bool is_only_paint = abilities_of(desc)->has_centre_line && !draw->source->cut &&
                               desc->edge == 0 && desc->sheen.stop_count == 0;
    const bool is_full =
        draw->reading.start == 0 && draw->reading.fill >= 1 && !draw->source->ends_short;
    return is_only_paint && colors[ZONE_FILLED].a == 0 && (colors[ZONE_TRACK].a == 0 || is_full) &&
           (colors[ZONE_TRAIL].a == 0 || draw->reading.trail <= draw->reading.fill) &&
           (colors[ZONE_BORDER].a == 0 || desc->border == 0);
}

// In bytes, of those with a value for every pixel. That is about the same at any angle.
static double largest_plane(const bar_spans *spans) {
    for (plane_id plane = EDGE_PLANES; plane < PLANE_COUNT; plane++)
        if (spans->planes[plane])
            return (double)sizeof(float) * spans->pixel_count;
    return 0;
}

// A thin bar needs many times the memory when it stands as when it lies. With blocks of this size,
// the first angle at which a bar is drawn leaves room for the others.
static size_t room_at_any_angle(const rbar_bar *bar) {
    const bar_source *source = &bar->source;
    const double bytes_per_row = 400, most = 16 << 20;
    const bar_kind *kind = abilities_of(&source->desc);
    const bool has_images = kind->has_images || source->dome;
    const double across = has_images || !kind->is_round ? vec2_length(box_size(source->box)) + 2
                                                        : 2.0 * source->desc.radius + 2;
    const double image = has_images ? 8 * across * across : 0;
    const double plane = has_images ? 0 : largest_plane(&bar->placement.spans);
    const double scan = (double)rbar_priv_most_scan_bytes(source, (int)mind(across, RBAR_MAX_SIDE));
    const double outline = (double)sizeof(region_piece) * source->outline_pieces;
    return (size_t)mind(maxd(bytes_per_row * across + image + plane, maxd(scan, outline)), most);
}

static rbar_status place_turned(rbar_context *context, const rbar_bar *bar, bar_placement *turned,
                                rbar_rect needed) {
    arena_rewind(&context->turned);
    context->turned.least = room_at_any_angle(bar);
    bar_draft draft = {context,
                       &context->turned,
                       &context->turned,
                       .source = turned->source,
                       .placement = turned,
                       .unturned = &bar->placement};
    return rbar_priv_place(&draft, needed);
}

// Only what the target shows is placed, so threads that draw bands share the work.
static rbar_status place_on_target(rbar_context *context, const rbar_target *target,
                                   const rbar_bar *bar, bar_placement *turned) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    return place_turned(context, bar, turned, surface.clip);
}

// One hard-edged quad, whose shader owns all coverage.
static void add_area(rbar_rect area, triangle_list *list) {
    rbar_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int x = area.x + i % 2 * area.width, y = area.y + i / 2 * area.height;
        corners[i] = vertex_at((vec2){x, y}, WHITE);
    }
    add_quad(list, corners);
}

static rbar_status tessellate(rbar_context *context, const draw_state *draw, rbar_mesh *mesh) {
    const bar_source *source = draw->source;
    triangle_list list = {.context = context};
    if (source->cut)
        source->cut(draw, &list);
    else
        add_area(draw->placement->area, &list);
    return rbar_priv_triangles_finish(&list, source->desc.no_aa || !source->cut, mesh);
}

static rbar_status triangles_at(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                                bar_flash flash, rbar_mesh *mesh) {
    bar_placement turned;
    draw_state draw;
    TRY(rbar_priv_read_draw_state(context, bar, state, &turned, &draw));
    if (draw.placement == &turned && bar->source.cut && bar->source.measures_shown)
        TRY(place_turned(context, bar, &turned, turned.area));
    rbar_priv_bring_into_view(draw.placement, &draw.reading);
    set_paint_flash(&draw.paint, flash);
    return tessellate(context, &draw, mesh);
}

rbar_status rbar_bar_triangles(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               rbar_mesh *mesh) {
    return triangles_at(context, bar, state, (bar_flash){0}, mesh);
}

static bar_shader *shader_memory(rbar_context *context) {
    return rbar_priv_aligned_scratch(context, SCRATCH_SHADER, sizeof(bar_shader));
}

static rbar_status draw_wheel(rbar_context *context, const rbar_target *target, draw_state draw) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    draw.clip = target->clip && !context->plain_path ? surface.clip : (rbar_rect){0};
    rbar_mesh mesh;
    TRY(tessellate(context, &draw, &mesh));
    return rbar_priv_wheel_draw(context, target, &draw, &mesh);
}

// A small clip often lies in a ring's hole, or in a corner beyond it.
static bool shows_body(const draw_state *draw, rbar_rect shown) {
    const bar_source *source = draw->source;
    const bar_desc *desc = &source->desc;
    const bool is_ring = desc->kind == RBAR_KIND_RING && !source->ribbon.stubby;
    return !rbar_priv_body_is_clear(draw) &&
           !(is_ring &&
             misses_ring(shown, draw->placement, desc->radius - desc->thickness, desc->radius));
}

// It takes its memory even if nothing shows, so that a later frame need not.
static rbar_status draw_body(rbar_context *context, const rbar_target *target,
                             const draw_state *draw) {
    if (draw->source->wheel)
        return draw_wheel(context, target, *draw);
    rbar_mesh mesh;
    TRY(tessellate(context, draw, &mesh));
    bar_shader *shader = shader_memory(context);
    if (!shader)
        return OUT_OF_MEMORY(context);
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    if (!context->plain_path && !shows_body(draw, surface.clip))
        return rbar_priv_reserve_pipelines(context);
    rbar_priv_bar_shader(shader, context, draw);
    return rbar_priv_draw(context, target, &mesh, &shader->base);
}

static rbar_status draw_all(rbar_context *context, const rbar_target *target, const void *what) {
    const draw_state *draw = what;
    TRY(draw_body(context, target, draw));
    return rbar_priv_draw_marks(context, target, draw->placement, &draw->reading);
}

static rbar_status draw_whole(rbar_context *context, const rbar_target *target, draw_state *draw) {
    const rbar_rect area = rbar_priv_area_with_marks(draw->placement);
    // A bar that draws each pixel once can fade it on the way. Any other needs a layer.
    const bool draws_once = !draw->source->cut && !has_marks(draw->source);
    if (draw->paint.opacity == 1 || (draws_once && !context->plain_path))
        return rbar_priv_draw_as_one(context, target, area, draw_all, draw);
    const faded_layer layer = {area, draw->paint.opacity, draw_all, draw, SCRATCH_LAYER};
    draw->paint.opacity = 1;
    return rbar_priv_draw_layer(context, target, &layer);
}

// Leaves the rest out by taking its paint and its planes away. The shape is an empty bar whose
// track is white, unless an empty look takes the track's place.
static void keep_only(bar_part part, draw_state *draw, float *planes[PLANE_COUNT]) {
    rbar_color *colors = draw->paint.colors;
    draw->part = part;
    planes[PLANE_TRACK_PAINT] = planes[PLANE_GLOBE] = planes[PLANE_GLASS] = NULL;
    colors[ZONE_TRAIL] = colors[ZONE_TRACK] = colors[ZONE_BORDER] = (rbar_color){0};
    if (part == PART_FILLED) {
        planes[PLANE_EMPTY] = NULL;
        return;
    }
    draw->reading = (gauge_reading){0};
    if (!draw->source->empty)
        colors[ZONE_FILLED] = colors[ZONE_TRACK] = WHITE;
}

rbar_status rbar_priv_bar_draw_part(rbar_context *context, const rbar_target *target,
                                    const rbar_bar *bar, const rbar_state *state,
                                    const bar_placement *placed, bar_part part, bar_flash flash) {
    bar_placement turned;
    draw_state draw;
    TRY(rbar_priv_read_draw_state(context, bar, state, &turned, &draw));
    const bool has_only_marks =
        part == PART_WHOLE && !context->plain_path && rbar_priv_body_is_clear(&draw);
    if (placed)
        draw.placement = placed;
    else if (draw.placement == &turned && !has_only_marks)
        TRY(place_on_target(context, target, bar, &turned));
    rbar_priv_bring_into_view(draw.placement, &draw.reading);
    if (part != PART_SHAPE)
        set_paint_flash(&draw.paint, flash);
    bar_placement stripped = *draw.placement;
    draw.placement = &stripped;
    if (draw.paint.is_recolored && zone_gradient(draw.source, ZONE_FILLED))
        stripped.spans.planes[PLANE_FILLED_PAINT] = stripped.untinted_texture;
    if (part == PART_WHOLE)
        return draw_whole(context, target, &draw);
    keep_only(part, &draw, stripped.spans.planes);
    return draw_body(context, target, &draw);
}

rbar_status rbar_bar_draw(rbar_context *context, const rbar_target *target, const rbar_bar *bar,
                          const rbar_state *state) {
    return rbar_priv_bar_draw_part(context, target, bar, state, NULL, PART_WHOLE, (bar_flash){0});
}

static bar_placement *placement_memory(rbar_context *context) {
    return rbar_priv_scratch(context, SCRATCH_PLACEMENT, sizeof(bar_placement));
}

rbar_status rbar_priv_bar_place(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                                rbar_rect needed, const bar_placement **placed) {
    bar_placement *turned = placement_memory(context);
    if (!turned)
        return OUT_OF_MEMORY(context);
    draw_state draw;
    TRY(rbar_priv_read_draw_state(context, bar, state, turned, &draw));
    *placed = draw.placement;
    return draw.placement == turned ? place_turned(context, bar, turned, needed) : RBAR_OK;
}

size_t rbar_priv_bar_life_count(const rbar_bar *bar) {
    return bar->source.gauge.life_count;
}

size_t rbar_priv_bar_life_at(const rbar_bar *bar, double fill) {
    return rbar_priv_gauge_life_at(&bar->source.gauge, fill);
}

rbar_rect rbar_priv_bar_area(const rbar_bar *bar) {
    return rbar_priv_area_with_marks(
        &(bar_placement){&bar->source, .area = bar->placement.uncropped});
}

vec2 rbar_priv_bar_pivot(const rbar_bar *bar) {
    return bar->source.pivot;
}

// They are found in the bar's own placement, so a turn needs no new one.
rbar_status rbar_priv_bar_tips(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               bar_transform tips[MOST_TIPS], int *count) {
    bar_placement turned;
    draw_state draw;
    TRY(rbar_priv_read_draw_state(context, bar, state, &turned, &draw));
    rbar_priv_bring_into_view(&bar->placement, &draw.reading);
    const bar_transform *transform = &draw.placement->transform;
    *count = rbar_priv_find_tips(&bar->placement, &draw.reading, tips);
    for (bar_transform *tip = tips; tip < tips + *count; tip++)
        *tip = (bar_transform){to_screen(transform, tip->pivot),
                               direction_to_screen(transform, tip->x_axis),
                               direction_to_screen(transform, tip->y_axis)};
    return RBAR_OK;
}

static rbar_status add_marks_needs(rbar_context *context, const rbar_bar *bar, size_t life,
                                   mesh_needs *needs) {
    bar_marks marks;
    if (bar->placement.marks)
        marks = *bar->placement.marks;
    else
        TRY(rbar_priv_make_marks(context, &bar->placement, life, NULL, &marks));
    return rbar_priv_add_needs(context, &marks.mesh, needs);
}

// A bar has the most triangles near an end, with all its zones showing. The first life bar has the
// most pips, and another may have the most marks. A flash unwelds a wheel's spokes, which are then
// anti-aliased too.
rbar_status rbar_priv_add_bar_needs(rbar_context *context, const rbar_bar *bar, bool flashes,
                                    mesh_needs *needs) {
    static const rbar_state states[] = {{0.01, .trail = 0.02}, {0.98, .trail = 0.99}};
    const bar_gauge *gauge = &bar->source.gauge;
    rbar_mesh mesh;
    if (!bar->source.cut) // its one quad
        raise_needs(needs, (mesh_needs){.triangles = 2, .listed = 2});
    for (size_t n = 0; n < COUNT_OF(states) && bar->source.cut; n++) {
        TRY(triangles_at(context, bar, &states[n], (bar_flash){WHITE, flashes}, &mesh));
        TRY(rbar_priv_add_needs(context, &mesh, needs));
    }
    size_t busiest = 0;
    for (const gauge_life *life = gauge->lives; life && life < gauge->lives + gauge->life_count;
         life++)
        if (life[1].first_phase - life->first_phase >
            gauge->lives[busiest + 1].first_phase - gauge->lives[busiest].first_phase)
            busiest = (size_t)(life - gauge->lives);
    TRY(add_marks_needs(context, bar, 0, needs));
    return busiest ? add_marks_needs(context, bar, busiest, needs) : RBAR_OK;
}

// A few rows take as many blocks as all of them.
rbar_status rbar_priv_add_turn_needs(rbar_context *context, const rbar_bar *bar,
                                     turn_needs *needs) {
    bar_placement turned;
    TRY(rbar_priv_pose(context, &bar->source, bar->source.desc.rotate, &turned));
    const rbar_rect area = turned.area;
    TRY(place_turned(context, bar, &turned,
                     (rbar_rect){area.x, area.y + area.height / 2, area.width, 1}));
    const size_t count = rbar_priv_arena_count(&context->turned), size = context->turned.least;
    needs->count = count > needs->count ? count : needs->count;
    needs->size = count > 0 && size > needs->size ? size : needs->size;
    return RBAR_OK;
}

rbar_status rbar_priv_reserve_for_bars(rbar_context *context, turn_needs needs) {
    arena_rewind(&context->turned);
    context->turned.least = needs.size;
    for (size_t n = 0; n < needs.count; n++)
        if (!rbar_priv_take(&context->turned, 0))
            return OUT_OF_MEMORY(context);
    return shader_memory(context) && placement_memory(context) ? RBAR_OK : OUT_OF_MEMORY(context);
}
