// Makes a bar: its source, and its placement at an angle.
#include "bars/bar.h"

#include "bars/mask/figure.h"
#include "bars/paint/paint.h"
#include "bars/rules.h"
#include "bars/techniques/sketch.h"
#include "bars/techniques/wheel.h"
#include "core/image.h"
#include "raster/texture.h"

// Centred and in proportion.
static local_box fitted(local_box bounds, rbar_box box) {
    const vec2 size = box_size(bounds);
    const vec2 half = vec2_scale(size, mind(box.width / size.x, box.height / size.y) / 2);
    const vec2 middle = {box.x + box.width / 2.0, box.y + box.height / 2.0};
    return (local_box){vec2_sub(middle, half), vec2_add(middle, half)};
}

static rbar_box whole_pixels_around(rbar_box box) {
    const float left = floorf(box.x), top = floorf(box.y);
    return (rbar_box){left, top, maxf(ceilf(box.x + box.width) - left, 1),
                      maxf(ceilf(box.y + box.height) - top, 1)};
}

// Makes `*points` a moved copy.
static bool move_points(memory_arena *scratch, const rbar_point **points, size_t count,
                        rbar_point by) {
    if (!*points)
        return true;
    rbar_point *moved = rbar_priv_take(scratch, count * sizeof *moved);
    for (size_t i = 0; moved && i < count; i++)
        moved[i] = (rbar_point){(*points)[i].x + by.x, (*points)[i].y + by.y};
    *points = moved;
    return moved != NULL;
}

static vec2 in_mask(const bar_desc *desc, vec2 point) {
    return (vec2){(point.x - desc->box.x) * desc->mask.width / desc->box.width,
                  (point.y - desc->box.y) * desc->mask.height / desc->box.height};
}

// Fits the figure to the box, and draws it as a shape mask. So that this is not
// resampled, the box grows to whole pixels, and the points in it stay where they are.
static rbar_status mask_with_figure(rbar_context *context, memory_arena *scratch,
                                    bar_source *source) {
    bar_desc *desc = &source->desc;
    const bar_figure *figure = desc->figure;
    const rbar_box given = desc->box;
    // Pictures are stretched to the box, which must then stay as it is.
    if (!desc->sprite.pixels && !desc->empty.pixels)
        desc->box = whole_pixels_around(given);
    const float width = ceilf(desc->box.width), height = ceilf(desc->box.height);
    TRY(rbar_priv_check_size(context, "the shape, by its box,", width, height));
    rbar_texture_desc silhouette = {
        {.width = (int)width, .height = (int)height}, desc->filter, RBAR_WRAP_CLAMP};
    TRY(rbar_priv_texture_begin(context, &silhouette, &source->silhouette));
    desc->mask = silhouette.image;
    desc->mask_mode = RBAR_MASK_SHAPE;
    const rbar_point shift = {given.x - desc->box.x, given.y - desc->box.y};
    if (!move_points(scratch, &desc->center, 1, shift) ||
        !move_points(scratch, &desc->anchor, 1, shift) ||
        !move_points(scratch, &desc->path, desc->path_count, shift))
        return OUT_OF_MEMORY(context);

    const local_box on_screen = fitted(figure->bounds, given);
    const local_box place = {in_mask(desc, on_screen.low), in_mask(desc, on_screen.high)};
    source->figure_place = (local_box){{place.low.x / width, place.low.y / height},
                                       {place.high.x / width, place.high.y / height}};
    const winding_rule rule = desc->is_even_odd ? WINDING_EVEN_ODD : WINDING_NONZERO;
    TRY(rbar_priv_draw_figure(context, figure, rule, place, desc->no_aa, &desc->mask));
    rbar_priv_texture_end(source->silhouette);
    return RBAR_OK;
}

// The part of an area within `crop`. Where there is none, it keeps its nearest row or column.
static rbar_rect cropped(rbar_rect area, rbar_rect crop) {
    if (rect_is_empty(crop))
        return area;
    const int right = area.x + area.width, bottom = area.y + area.height;
    const int x = mini(maxi(crop.x, area.x), right - 1), y = mini(maxi(crop.y, area.y), bottom - 1);
    return (rbar_rect){x, y, maxi(mini(crop.x + crop.width, right) - x, 1),
                       maxi(mini(crop.y + crop.height, bottom) - y, 1)};
}

// The whole pixels that a bar's extremes span.
static rbar_status find_area(rbar_context *context, bar_placement *placement) {
    vec2 points[MOST_EXTREMES];
    const int count = placement->source->extremes(placement->source, &placement->transform, points);
    local_box span = {points[0], points[0]};
    for (int i = 1; i < count; i++)
        span = box_including(span, points[i]);
    span =
        (local_box){{floor(span.low.x), floor(span.low.y)}, {ceil(span.high.x), ceil(span.high.y)}};
    const vec2 size = {maxd(box_size(span).x, 1), maxd(box_size(span).y, 1)};
    TRY(rbar_priv_check_size(context, "the bar, by its box, radius and rotation,", size.x, size.y));
    if (mind(span.low.x, span.low.y) < -RBAR_MAX_COORDINATE ||
        maxd(span.high.x, span.high.y) >= RBAR_MAX_COORDINATE)
        return FAIL(context, RBAR_LIMIT,
                    "the bar is at %.0f,%.0f; the limit is %ld (2^21) pixels from the origin",
                    span.low.x, span.low.y, RBAR_MAX_COORDINATE);
    placement->uncropped = (rbar_rect){(int)span.low.x, (int)span.low.y, (int)size.x, (int)size.y};
    placement->area = cropped(placement->uncropped, placement->source->crop);
    return RBAR_OK;
}

rbar_status rbar_priv_pose(rbar_context *context, const bar_source *source, float rotate,
                           bar_placement *placement) {
    const vec2 up = rbar_priv_heading(rotate);
    *placement = (bar_placement){
        source,
        .transform = {source->pivot, vec2_scale(vec2_turn(up), source->desc.flip_x ? -1 : 1),
                      vec2_scale(up, source->desc.flip_y ? 1 : -1)},
        .shown = source->shown};
    return find_area(context, placement);
}

// An image bar's border and a vessel's rim follow the images' alpha, and not the outline.
static bool needs_depths(const bar_source *source) {
    return source->dome || (abilities_of(&source->desc)->has_images && source->desc.border > 0);
}

// Areas, depths and hidden ends depend on all of a bar's pixels.
static bool is_placed_whole(const bar_source *source) {
    return source->desc.by_area || needs_depths(source) || source->measures_shown;
}

// A row depends on those next to it for its slopes.
static rbar_rect window_for(const bar_placement *placement, rbar_rect needed) {
    const rbar_rect area = placement->area;
    const rbar_rect rows = {area.x, needed.y - 1, area.width, needed.height + 2};
    return is_placed_whole(placement->source) ? area : rbar_priv_rect_intersect(area, rows);
}

static rbar_status find_shape(bar_draft *draft) {
    TRY(rbar_priv_place_images(draft));
    if (needs_depths(draft->source))
        TRY(rbar_priv_measure_depths(draft));
    return rbar_priv_scan_shape(draft);
}

// A bar keeps its commonest planes in one block. Allocators hand several middling blocks back to
// the system sooner than one large one, and the next bar then pays for fresh pages.
static rbar_status take_common_planes(const bar_draft *draft) {
    bar_spans *spans = &draft->placement->spans;
    const bool is_needed[PLANE_COUNT] = {[PLANE_SPRITE] = draft->sprite.pixels,
                                         [PLANE_EMPTY] = draft->empty.pixels,
                                         [PLANE_ONSET] = needs_onsets(draft->source),
                                         [PLANE_RATE] = needs_onsets(draft->source)};
    const size_t room = (size_t)spans->pixel_count + WIDEST_VECTOR;
    size_t count = 0;
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        count += is_needed[plane];
    if (count < 2 || draft->kept->is_reused)
        return RBAR_OK;
    float *next = rbar_priv_take(draft->kept, count * room * sizeof *next);
    for (plane_id plane = 0; plane < PLANE_COUNT && next; plane++) {
        if (!is_needed[plane])
            continue;
        spans->planes[plane] = next;
        memset(next + spans->pixel_count, 0, WIDEST_VECTOR * sizeof *next);
        next += room;
    }
    return next ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

rbar_status rbar_priv_place(bar_draft *draft, rbar_rect needed) {
    const bar_desc *desc = &draft->source->desc;
    draft->window = window_for(draft->placement, needed);
    if (draft->source->wheel || rect_is_empty(draft->window))
        return RBAR_OK;
    TRY(find_shape(draft));
    if (!is_placed_whole(draft->source))
        rbar_priv_keep_columns(&draft->placement->spans,
                               (row_span){needed.x, needed.x + needed.width});
    TRY(take_common_planes(draft));
    TRY(rbar_priv_measure_order(draft));
    if (desc->by_area)
        TRY(rbar_priv_order_by_area(draft));
    TRY(rbar_priv_bake_paints(draft));
    if (desc->by_area && desc->no_aa) // after the paints, so that a row has one colour
        TRY(rbar_priv_break_ties(draft));
    if (draft->source->measures_shown)
        draft->placement->shown = rbar_priv_measure_shown(draft);
    rbar_priv_bake_fronts(draft);
    if (!desc->by_area)
        return RBAR_OK;
    return desc->wave > 0 ? rbar_priv_gather_parcels(draft) : rbar_priv_tabulate_levels(draft);
}

enum {
    // Fresh pages cost as much as the work on them, so a context keeps blocks up to this size.
    MOST_KEPT_SCRATCH = 4 << 20,
    // A bar of more pixels than this is cropped, if it also has several times those of its view.
    MOST_UNCROPPED_PIXELS = 4 << 20,
    SMALL_COPY_PIXELS = 1 << 20,
};

static void *copy_list(const bar_sketch *sketch, const void *items, size_t size, bool *failed) {
    void *copy = size ? rbar_priv_take_copy(sketch->arena, items, size) : NULL;
    *failed |= size && !copy;
    return copy;
}

static const rbar_stop *copy_stops(const bar_sketch *sketch, const rbar_paint *paint,
                                   bool *failed) {
    return copy_list(sketch, paint->stops, paint->stop_count * sizeof(rbar_stop), failed);
}

// A gradient's stops become the bar's own, cell by cell if that is asked for.
static void keep_gradient(const bar_sketch *sketch, rbar_paint *paint, bool *failed) {
    const bar_ribbon *ribbon = &sketch->source->ribbon;
    if (!sketch->source->desc.colors_by_segment || paint->stop_count == 0) {
        paint->stops = copy_stops(sketch, paint, failed);
        return;
    }
    rbar_stop *stops = rbar_priv_take(sketch->arena, 2 * (size_t)ribbon->segments * sizeof *stops);
    *failed |= !stops;
    if (stops)
        *paint = rbar_priv_steps_by_segment(ribbon, paint, stops);
}

// The caller's lists and images may be gone once the bar is made.
static rbar_status let_go_of_caller(const bar_sketch *sketch) {
    bar_desc *desc = &sketch->source->desc;
    bool failed = false;
    keep_gradient(sketch, &desc->filled, &failed);
    keep_gradient(sketch, &desc->track, &failed);
    sketch->source->desc.sheen.stops = copy_stops(sketch, &sketch->source->desc.sheen, &failed);
    desc->marks = copy_list(sketch, desc->marks, desc->mark_count * sizeof(float), &failed);
    desc->center = desc->anchor = NULL;
    desc->lives = NULL;
    desc->slices = NULL;
    desc->texture = desc->second_texture = desc->sprite = desc->empty = desc->mask =
        (rbar_image){0};
    return failed ? OUT_OF_MEMORY(sketch->context) : RBAR_OK;
}

static rbar_status make_source(const bar_sketch *sketch) {
    static rbar_status (*const techniques[])(const bar_sketch *) = {
        [RBAR_KIND_RING] = rbar_priv_sketch_ring,
        [RBAR_KIND_IMAGE] = rbar_priv_sketch_image,
        [RBAR_KIND_BAR] = rbar_priv_sketch_straight,
        [RBAR_KIND_ORB] = rbar_priv_sketch_orb,
        [RBAR_KIND_PIE] = rbar_priv_sketch_pie,
        [RBAR_KIND_HUE_WHEEL] = rbar_priv_sketch_hue_wheel,
    };
    bar_source *source = sketch->source;
    const bar_desc *desc = &source->desc;
    const bool is_strip = desc->sides && !abilities_of(desc)->is_wheel;
    TRY(is_strip ? rbar_priv_sketch_strip(sketch) : techniques[desc->kind](sketch));
    TRY(rbar_priv_gauge_create(&source->gauge, sketch->context, sketch->arena, desc));
    const rbar_texture_desc wrapped = {desc->texture, desc->filter, RBAR_WRAP_CLAMP};
    if (wrapped.image.pixels)
        TRY(rbar_texture_create(sketch->context, &wrapped, &source->texture));
    return let_go_of_caller(sketch);
}

// Makes a bar that lacks only its spans. Destroy it whether or not this succeeds.
static rbar_status sketch_and_pose(bar_draft *draft, const bar_desc *desc, rbar_bar **made) {
    memory_arena arena = {draft->context, .first = NULL};
    rbar_bar *bar = *made = rbar_priv_take_zeros(&arena, sizeof *bar);
    if (!bar)
        return OUT_OF_MEMORY(draft->context);
    bar->arena = arena;
    draft->kept = &bar->arena;
    draft->source = &bar->source;
    draft->placement = &bar->placement;
    bar->source.desc = *desc;
    if (desc->figure)
        TRY(mask_with_figure(draft->context, draft->scratch, &bar->source));
    TRY(rbar_priv_check_bar(draft->context, &bar->source.desc));
    TRY(make_source(&(bar_sketch){draft->context, &bar->arena, &bar->source}));
    return rbar_priv_pose(draft->context, &bar->source, desc->rotate, &bar->placement);
}

static double pixel_count(rbar_rect rect) {
    return (double)rect.width * rect.height;
}

// The crop's edge passes for an outline, so it stays further from the view than a border reaches.
// Filling by area, and a tip that is found in the pixels, need every pixel at its own size.
static rbar_rect choose_crop(const bar_source *source, rbar_rect area) {
    const double reach = mind(2 * maxf(source->desc.border, source->rim), RBAR_MAX_SIDE);
    const rbar_rect crop = rect_grown(source->desc.view, ceil_to_int(reach) + 4);
    const bool needs_all =
        source->desc.by_area || (source->desc.has_tips && !has_centre_line(source));
    const bool pays = pixel_count(area) > MOST_UNCROPPED_PIXELS &&
                      pixel_count(area) > 2 * pixel_count(rbar_priv_rect_intersect(area, crop));
    return pays && !needs_all && !rect_is_empty(source->desc.view) ? crop : (rbar_rect){0};
}

// Makes `*points` a scaled copy.
static bool scale_points(memory_arena *scratch, const rbar_point **points, size_t count,
                         float factor) {
    if (!*points)
        return true;
    rbar_point *scaled = rbar_priv_take(scratch, count * sizeof *scaled);
    for (size_t i = 0; scaled && i < count; i++)
        scaled[i] = (rbar_point){(*points)[i].x * factor, (*points)[i].y * factor};
    *points = scaled;
    return scaled != NULL;
}

static bool scale_bar(memory_arena *scratch, bar_desc *desc, float factor) {
    float *const lengths[] = {&desc->box.x,  &desc->box.y,     &desc->box.width, &desc->box.height,
                              &desc->radius, &desc->thickness, &desc->border,    &desc->gap,
                              &desc->corner, &desc->wave,      &desc->bridge};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] *= factor;
    return scale_points(scratch, &desc->center, 1, factor) &&
           scale_points(scratch, &desc->anchor, 1, factor) &&
           scale_points(scratch, &desc->path, desc->path_count, factor);
}

// Gives a cropped bar what is measured over all of its pixels. Those are shares of the order and
// of the breadth, and so are the same at any size.
static rbar_status measure_small_copy(const bar_draft *draft, bar_desc desc, rbar_bar *bar) {
    bar_source *source = &bar->source;
    const float factor = (float)sqrt(SMALL_COPY_PIXELS / pixel_count(bar->placement.uncropped));
    if (!scale_bar(draft->scratch, &desc, factor))
        return OUT_OF_MEMORY(draft->context);
    bar_draft own = {.context = draft->context, .scratch = draft->scratch};
    rbar_bar *copy;
    rbar_status status = sketch_and_pose(&own, &desc, &copy);
    if (status == RBAR_OK)
        status = rbar_priv_place(&own, copy->placement.area);
    if (status == RBAR_OK) {
        source->shown = copy->placement.shown;
        source->measures_shown = false;
    }
    if (status == RBAR_OK && source->dome) {
        source->chords = rbar_priv_take_copy(&bar->arena, copy->placement.chords,
                                             (CHORD_STEPS + 1) * sizeof(surface_chord));
        status = source->chords ? RBAR_OK : OUT_OF_MEMORY(draft->context);
    }
    rbar_bar_destroy(copy);
    return status;
}

static rbar_status crop_to_view(const bar_draft *draft, const bar_desc *desc, rbar_bar *bar) {
    bar_source *source = &bar->source;
    source->crop = choose_crop(source, bar->placement.area);
    if (rect_is_empty(source->crop))
        return RBAR_OK;
    if (source->measures_shown || source->dome)
        TRY(measure_small_copy(draft, *desc, bar));
    return rbar_priv_pose(draft->context, source, desc->rotate, &bar->placement);
}

rbar_status rbar_priv_prepare(bar_draft *draft, const bar_desc *desc, rbar_bar **made) {
    TRY(sketch_and_pose(draft, desc, made));
    rbar_bar *bar = *made;
    TRY(crop_to_view(draft, desc, bar));
    TRY(rbar_priv_keep_marks(draft));
    return rbar_priv_place(draft, bar->placement.area);
}

static rbar_status finish(rbar_context *context, rbar_status status, rbar_bar **bar) {
    rbar_priv_arena_trim(&context->drafting, MOST_KEPT_SCRATCH);
    if (status != RBAR_OK) {
        rbar_bar_destroy(*bar);
        *bar = NULL;
    }
    return status;
}

rbar_status rbar_priv_bar_create(rbar_context *context, const bar_desc *desc, rbar_bar **bar) {
    bar_draft draft = {.context = context, .scratch = &context->drafting};
    return finish(context, rbar_priv_prepare(&draft, desc, bar), bar);
}

static rbar_status place_copy(bar_draft *draft, const bar_desc *desc, bar_source *source) {
    source->desc.box = desc->box;
    source->desc.range_from = desc->range_from;
    source->desc.range_to = desc->range_to;
    source->pivot = vec2_sub((vec2){desc->box.x, desc->box.y}, source->box.low);
    TRY(rbar_priv_gauge_create(&source->gauge, draft->context, draft->kept, desc));
    TRY(rbar_priv_pose(draft->context, source, desc->rotate, draft->placement));
    TRY(rbar_priv_keep_marks(draft));
    return rbar_priv_place(draft, draft->placement->area);
}

rbar_status rbar_priv_bar_copy(rbar_context *context, const rbar_bar *model, const bar_desc *desc,
                               rbar_bar **copy) {
    memory_arena arena = {context, .first = NULL};
    rbar_bar *bar = *copy = rbar_priv_take(&arena, sizeof *bar);
    if (!bar)
        return OUT_OF_MEMORY(context);
    *bar = (rbar_bar){arena, model->source, .borrows_source = true};
    bar_draft draft = {.context = context,
                       .scratch = &context->drafting,
                       .kept = &bar->arena,
                       .source = &bar->source,
                       .placement = &bar->placement};
    return finish(context, place_copy(&draft, desc, &bar->source), copy);
}

rbar_status rbar_bar_create(rbar_context *context, const rbar_bar_desc *desc, rbar_bar **bar) {
    const bar_desc own = rbar_priv_bar_desc(desc);
    return rbar_priv_bar_create(context, &own, bar);
}

static void release_source(const bar_source *source) {
    rbar_texture_destroy(source->sprite);
    rbar_texture_destroy(source->empty);
    rbar_texture_destroy(source->silhouette);
    rbar_texture_destroy(source->texture);
    for (bar_zone zone = 0; zone < ZONE_COUNT && source->wheel; zone++)
        rbar_texture_destroy(source->wheel->gradients[zone]);
    rbar_priv_release(source->field.order);
    rbar_priv_release(source->liquid);
}

void rbar_bar_destroy(rbar_bar *bar) {
    if (!bar)
        return;
    if (!bar->borrows_source)
        release_source(&bar->source);
    rbar_priv_arena_free(bar->arena);
}

bool rbar_priv_bar_is_cropped(const rbar_bar *bar) {
    return !rect_is_empty(bar->source.crop);
}

rbar_mask_info rbar_bar_mask_info(const rbar_bar *bar) {
    return bar->source.mask_info;
}

bool rbar_priv_nest_skewed(bar_desc *inner, const bar_desc *outer) {
    const rbar_box in = inner->box, out = outer->box;
    const float margin = in.y - out.y;
    const float unevenness = fabsf(in.x - out.x - margin) +
                             fabsf(out.width - in.width - 2 * margin) +
                             fabsf(out.height - in.height - 2 * margin);
    if (inner->skew != outer->skew || margin <= 0 || unevenness > margin / 2)
        return false;
    // Leaning moves the outer end in by more than the inner one, and a slanted margin is wider.
    const vec2 end = rbar_priv_heading(fabsf(inner->skew));
    const float cut = margin * (float)((end.x + 1) / -end.y - 1);
    const bool is_upright =
        rbar_priv_skewed_box(inner, (local_box){{0, 0}, {in.width, in.height}}).is_upright;
    const vec2 cuts = {is_upright ? 0 : cut, is_upright ? cut : 0};
    const local_box left = {cuts, {in.width - cuts.x, in.height - cuts.y}};
    const skewed_box shortened = rbar_priv_skewed_box(inner, left);
    if (shortened.is_empty || shortened.is_upright != is_upright ||
        mind(box_size(left).x, box_size(left).y) <= 0)
        return false;
    inner->box = (rbar_box){in.x + (float)cuts.x, in.y + (float)cuts.y, (float)box_size(left).x,
                            (float)box_size(left).y};
    inner->corner =
        maxf(inner->corner, outer->corner - margin); // or its sharp tips would stick out
    return true;
}
