// Bakes the paints that vary from pixel to pixel into a draft's planes.
#include "bars/paint/orb/orb.h"
#include "bars/paint/shader.h"
#include "raster/simd.h"
#include "raster/texture.h"

// Gives a place from 0 to 1, and how much of that range a pixel is wide there.
typedef double ribbon_measure(const bar_source *source, vec2 point, double *width);

static vec2 local_centre(const bar_draft *draft, int x, int y) {
    return to_local(&draft->placement->transform, pixel_centre(x, y));
}

static rbar_status take_ranges(const bar_draft *draft, ribbon_measure *measure,
                               pixel_ranges *ranges) {
    const bar_spans *spans = &draft->placement->spans;
    const double half = draft->source->desc.no_aa ? 0 : 0.5;
    *ranges = (pixel_ranges){take_plane(draft->scratch, spans->pixel_count),
                             take_plane(draft->scratch, spans->pixel_count)};
    if (!ranges->lows || !ranges->highs)
        return OUT_OF_MEMORY(draft->context);
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0; i < run->count; i++) {
            double width;
            const double place = measure(draft->source, local_centre(draft, run->x + i, y), &width);
            ranges->lows[run->at + i] = (float)(place - half * width);
            ranges->highs[run->at + i] = (float)(place + half * width);
        }
    }
    return RBAR_OK;
}

static double place_across(const bar_source *source, vec2 point, double *width) {
    *width = 0.5 / source->ribbon.half_width;
    return source->across(source, point);
}

// From the outer side to the inner, or from the top or the left.
static rbar_status ranges_across(const bar_draft *draft, pixel_ranges *ranges) {
    return take_ranges(draft, place_across, ranges);
}

static double share_along(const bar_course *course, double position) {
    return (position + course->back) / (course->back + course->ahead);
}

// A pixel on a closed ring's seam counts as at the start, as it does for the order.
static double place_along(const bar_source *source, vec2 point, double *width) {
    const bar_course *course = &source->ribbon.course;
    const double step = course->type == COURSE_ANGULAR ? 180 / PI / maxd(vec2_length(point), 1) : 1;
    const double place = share_along(course, rbar_priv_course_position(course, point));
    *width = step / (course->back + course->ahead);
    const bool has_seam = course_is_closed(course) && course->back == 0 && !source->desc.no_aa;
    return has_seam && place + *width / 2 > 1 ? 0 : place;
}

// From one end to the other, whatever a split, noise or by-area do to the order.
static rbar_status ranges_along(const bar_draft *draft, pixel_ranges *ranges) {
    return take_ranges(draft, place_along, ranges);
}

rbar_paint rbar_priv_steps_by_segment(const bar_ribbon *ribbon, const rbar_paint *gradient,
                                      rbar_stop *stops) {
    const bar_course *course = &ribbon->course;
    rbar_stop *next = stops;
    for (int n = 0; n < ribbon->segments; n++) {
        const double middle = lerp(-course->back, course->ahead, (n + 0.5) / ribbon->segments);
        const float order = (float)(middle < 0 ? -middle / course->back : middle / course->ahead);
        const rbar_color color = rbar_priv_gradient_mean(gradient, (order_range){order, order});
        for (int end = n; end <= n + 1; end++)
            *next++ = (rbar_stop){
                (float)share_along(course, rbar_priv_ribbon_boundary(ribbon, end)), color};
    }
    return (rbar_paint){gradient->color, stops, (size_t)(next - stops)};
}

// At a share s of the way from the centre line to the side, a cap lags by r (1 - sqrt(1 - s^2)).
// A round cap reaches a pixel later than its order says. This adds that delay to PLANE_ORDER.
static void bend_orders(const bar_draft *draft) {
    const bar_source *source = draft->source;
    const bar_spans *spans = &draft->placement->spans;
    if (!spans->planes[PLANE_SLOPE] || !has_capsules(&source->ribbon))
        return;
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0, at = run->at; i < run->count; i++, at++) {
            const double aside = 2 * source->across(source, local_centre(draft, run->x + i, y)) - 1;
            const double lag = source->ribbon.half_width * (1 - sqrt(maxd(1 - aside * aside, 0)));
            spans->planes[PLANE_ORDER][at] += (float)lag * spans->planes[PLANE_SLOPE][at];
        }
    }
}

static const bar_kernels *kernels_of(const bar_draft *draft) {
    return WIDE_KERNELS_FOR(draft->context->isa, rbar_priv_bar);
}

static rbar_status bake_image(const bar_draft *draft, plane_id plane, const rbar_image *image) {
    if (!image->pixels)
        return RBAR_OK;
    TRY(draft_add_plane(draft, plane));
    const bar_spans *spans = &draft->placement->spans;
    FOR_EACH_STRETCH (spans, y, stretch)
        memcpy(spans->planes[plane] + stretch.at, window_pixel(draft, image, stretch.from, y),
               (size_t)(stretch.to - stretch.from) * 4);
    return RBAR_OK;
}

// The orders along the window's first row, or down its first column.
static void measure_line(const bar_draft *draft, bool is_row, pixel_ranges line) {
    const rbar_rect window = draft->window;
    const bar_seam none = {.exists = false};
    for (int i = 0; is_row && i < window.width; i += WIDEST_VECTOR)
        rbar_priv_measure_few(draft, &none,
                              (pixel_span){window.y, window.x + i, window.x + i + WIDEST_VECTOR},
                              line.lows + i, line.highs + i);
    for (int i = 0; !is_row && i < window.height; i++)
        rbar_priv_measure_few(draft, &none, (pixel_span){window.y + i, window.x, window.x + 1},
                              line.lows + i, line.highs + i);
}

// Writes whole vectors, and the next stretch overwrites what spills.
static void repeat_pixel(float *to, const float *pixel, int count) {
    uint32_t bytes;
    memcpy(&bytes, pixel, sizeof bytes);
    for (int i = 0; i < count; i += LANES)
        store_pixels(to + i, (pixels){0} + bytes);
}

// Bakes one line along a course that follows an axis of the screen, and repeats it.
static rbar_status bake_by_line(const bar_draft *draft, const rbar_paint *gradient, float *plane) {
    const bar_spans *spans = &draft->placement->spans;
    const rbar_rect window = draft->window;
    const bool is_row =
        direction_to_screen(&draft->placement->transform, draft->source->ribbon.course.axis).y == 0;
    const int count = is_row ? window.width : window.height, room = count + WIDEST_VECTOR;
    float *baked = rbar_priv_take_zeros(draft->scratch, 3 * (size_t)room * sizeof *baked);
    if (!baked)
        return OUT_OF_MEMORY(draft->context);
    const pixel_ranges line = {baked + room, baked + (ptrdiff_t)2 * room};
    measure_line(draft, is_row, line);
    kernels_of(draft)->bake_gradient(gradient, line.lows, line.highs, count, baked);
    FOR_EACH_STRETCH (spans, y, stretch) {
        const int length = stretch.to - stretch.from;
        if (is_row)
            memcpy(plane + stretch.at, baked + (stretch.from - window.x), (size_t)length * 4);
        else
            repeat_pixel(plane + stretch.at, baked + (y - window.y), length);
    }
    return RBAR_OK;
}

// A draft that does not measure its orders has no ranges to give.
static rbar_status bake_gradient(const bar_draft *draft, plane_id plane, const rbar_paint *gradient,
                                 pixel_ranges ranges) {
    if (!gradient)
        return RBAR_OK;
    TRY(draft_add_plane(draft, plane));
    const bar_spans *spans = &draft->placement->spans;
    if (ranges.lows)
        kernels_of(draft)->bake_gradient(gradient, ranges.lows, ranges.highs, spans->pixel_count,
                                         spans->planes[plane]);
    else if (draft->source->ribbon.course.type == COURSE_ANGULAR)
        kernels_of(draft)->bake_sweep(draft, gradient, spans->planes[plane]);
    else
        return bake_by_line(draft, gradient, spans->planes[plane]);
    return RBAR_OK;
}

static rbar_status bake_sheen(const bar_draft *draft) {
    const rbar_paint *sheen = &draft->source->desc.sheen;
    if (sheen->stop_count == 0)
        return RBAR_OK;
    pixel_ranges across;
    TRY(ranges_across(draft, &across));
    return bake_gradient(draft, PLANE_SHEEN, sheen, across);
}

static rbar_color texture_color(const bar_draft *draft, int x, int y, order_range orders) {
    const bar_source *source = draft->source;
    const double v =
        source->across(source, to_local(&draft->placement->transform, pixel_centre(x, y)));
    // A pixel is as wide one way as another, so its footprint may as well lie along u and v.
    const rbar_footprint footprint = {.dudx = orders.high - orders.low,
                                      .dvdy = (float)(0.5 / source->ribbon.half_width)};
    return rbar_texture_sample(source->texture, (orders.low + orders.high) / 2, (float)v,
                               &footprint);
}

// The wrapped texture, times the gradient if there is one. Each pixel has its own footprint, and so
// its own level and taps.
static rbar_status bake_texture(const bar_draft *draft, pixel_ranges along) {
    const rbar_paint *gradient = zone_gradient(draft->source, ZONE_FILLED);
    const bar_spans *spans = &draft->placement->spans;
    TRY(draft_add_plane(draft, PLANE_FILLED_PAINT));
    float *untinted = gradient ? take_plane(draft->kept, spans->pixel_count) : NULL;
    if (gradient && !untinted)
        return OUT_OF_MEMORY(draft->context);
    draft->placement->untinted_texture = untinted;
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0; i < run->count; i++) {
            const order_range orders = orders_at(draft, run->at + i),
                              place = {along.lows[run->at + i], along.highs[run->at + i]};
            const rbar_color tint = gradient ? rbar_priv_gradient_mean(gradient, place) : WHITE;
            const rbar_color texel = texture_color(draft, run->x + i, y, orders);
            put_color(&spans->planes[PLANE_FILLED_PAINT][run->at + i],
                      multiply_colors(tint, texel));
            if (untinted)
                put_color(&untinted[run->at + i], texel);
        }
    }
    return RBAR_OK;
}

static rbar_status bake_zones(const bar_draft *draft) {
    const bar_source *source = draft->source;
    pixel_ranges along = {draft->lows, draft->highs};
    if (source->desc.colors_by_segment)
        TRY(ranges_along(draft, &along));
    TRY(source->texture
            ? bake_texture(draft, along)
            : bake_gradient(draft, PLANE_FILLED_PAINT, zone_gradient(source, ZONE_FILLED), along));
    return bake_gradient(draft, PLANE_TRACK_PAINT, zone_gradient(source, ZONE_TRACK), along);
}

static rbar_status bake_glass(const bar_draft *draft) {
    static const plane_id planes[] = {PLANE_GLOBE, PLANE_ACROSS, PLANE_SPRITE, PLANE_GLASS};
    const bar_source *source = draft->source;
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        TRY(draft_add_plane(draft, planes[i]));
    rbar_priv_light_glass(draft);
    return source->dome ? rbar_priv_measure_chords(draft) : RBAR_OK;
}

// Whether what a plane was baked from is opaque all over.
static bool is_from_opaque_paint(const bar_source *source, plane_id plane) {
    if (plane == PLANE_SPRITE || plane == PLANE_EMPTY)
        return (plane == PLANE_SPRITE ? source->sprite : source->empty)->is_opaque;
    return plane == PLANE_TRACK_PAINT
               ? has_only_opaque_stops(&source->desc.track)
               : !source->texture && has_only_opaque_stops(&source->desc.filled);
}

static void mark_opaque_runs(const bar_draft *draft, plane_id plane) {
    const bar_spans *spans = &draft->placement->spans;
    if (!is_from_opaque_paint(draft->source, plane)) {
        kernels_of(draft)->find_opaque(spans, plane);
        return;
    }
    for (int32_t n = 0; n < spans->run_count; n++)
        spans->runs[n].opaque |= (uint16_t)(1U << plane);
}

rbar_status rbar_priv_bake_paints(const bar_draft *draft) {
    const bar_spans *spans = &draft->placement->spans;
    TRY(bake_image(draft, PLANE_SPRITE, &draft->sprite));
    TRY(bake_image(draft, PLANE_EMPTY, &draft->empty));
    TRY(bake_zones(draft));
    TRY(bake_sheen(draft));
    bend_orders(draft);
    for (plane_id plane = PLANE_FILLED_PAINT; plane <= PLANE_EMPTY; plane++)
        if (spans->planes[plane])
            mark_opaque_runs(draft, plane);
    return draft->source->liquid ? bake_glass(draft) : RBAR_OK;
}
