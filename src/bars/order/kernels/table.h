// The order at the centres of some pixels: from the course or a field, and with noise.
#ifndef RBAR_BARS_ORDER_KERNELS_TABLE_H
#define RBAR_BARS_ORDER_KERNELS_TABLE_H

#include "bars/geometry/kernels/points.h"
#include "bars/order/kernels/bounds.h"
#include "raster/words.h"

enum {
    MOST_CENTRES = 64 // that are worked out at once
};

// rbar_priv_course_position() of a course that is not angular.
INLINE doubles course_positions(const bar_course *course, vec2s point) {
    if (course->type == COURSE_STRAIGHT)
        return vec2s_dot(point, course_rise(course->axis, course->lean)) - course->origin;
    return (vec2s_length(point) - course->origin) * course->sign;
}

// That of an angular one, but for the wrapping.
INLINE void angular_positions(const bar_course *course, const bar_transform *transform,
                              pixel_span span, double *positions) {
    const int count = span.to - span.from;
    vec2s squared_up[MOST_CENTRES / HALF_LANES];
    for (int i = 0, n = 0; i < count; i += HALF_LANES, n++) {
        const vec2s point = local_centres(transform, span.from + i, span.y);
        squared_up[n] = (vec2s){point.x * course->stretch.y, point.y * course->stretch.x};
        dstore(positions + i, octant_tangents(squared_up[n]));
    }
    for (int i = 0; i < count; i += HALF_LANES)
        dstore(positions + i, arc_tangents(dload(positions + i)));
    for (int i = 0, n = 0; i < count; i += HALF_LANES, n++)
        dstore(positions + i,
               (bearings_from(squared_up[n], dload(positions + i)) - course->origin) *
                   course->sign);
}

// position - 360 floor((position - first) / 360), for positions within two turns of 0.
INLINE doubles wrapped(doubles position, double first) {
    const doubles past = position - first, turn = dsplat(360);
    return position - ((donly(past >= 360, turn) + donly(past >= 720, turn)) -
                       (donly(past < 0, turn) + donly(past < -360, turn)));
}

// rbar_priv_course_order(). Several short loops keep more vectors under way than one long one.
INLINE void course_orders(const bar_placement *placement, pixel_span span, double *orders) {
    const bar_course course = placement->source->ribbon.course;
    const bar_transform transform = placement->transform;
    const int count = span.to - span.from;
    if (course.type == COURSE_ANGULAR)
        angular_positions(&course, &transform, span, orders);
    for (int i = 0; i < count && course.type != COURSE_ANGULAR; i += HALF_LANES)
        dstore(orders + i,
               course_positions(&course, local_centres(&transform, span.from + i, span.y)));
    const double back = course.back > 0 ? -course.back : course.ahead;
    for (int i = 0; i < count; i += HALF_LANES) {
        doubles position = dload(orders + i);
        if (course.type == COURSE_ANGULAR)
            position = wrapped(position, (course.ahead - course.back) / 2 - 180);
        dstore(orders + i, position / dchoose(position < 0, dsplat(back), dsplat(course.ahead)));
    }
}

// A pixel on the seam has the order of its early side.
INLINE void course_centres(const bar_placement *placement, const bar_seam *seam, pixel_span span,
                           row_span near_seam, float *orders) {
    double exact[MOST_CENTRES];
    course_orders(placement, span, exact);
    for (int x = maxi(span.from, near_seam.from); x < mini(span.to, near_seam.to); x++)
        if (exact[x - span.from] > 0.5 && rbar_priv_seam_share(seam, x, span.y) > 0)
            exact[x - span.from] -= 1;
    for (int i = 0; i < span.to - span.from; i += HALF_LANES)
        store_as_floats(orders + i, dload(exact + i));
}

// A row of a field whose texels are the area's pixels, with NaN around it.
INLINE void copy_field_row(const order_memory *memory, int y, float *orders) {
    const order_field *field = &memory->draft->source->field;
    const rbar_rect area = memory->draft->placement->area;
    const bool is_inside = y >= area.y && y < area.y + area.height;
    for (int i = is_inside ? field->width & -LANES : 0; i < memory->stride; i += LANES)
        store(orders + i, splat(NAN));
    orders[0] = NAN;
    if (is_inside)
        memcpy(orders + 1, field_texel(field, 0, y - area.y),
               (size_t)field->width * sizeof *orders);
}

// Which texels to mix is decided anew for each pixel, so this goes lane by lane.
INLINE floats field_samples(const bar_draft *draft, int x, int y) {
    const bar_source *source = draft->source;
    const rbar_rect window = draft->window;
    const rbar_image *shape = draft->silhouette.pixels ? &draft->silhouette : &draft->sprite;
    const vec2 size = box_size(source->box);
    const vec2 footprint = {source->field.width / size.x, source->field.height / size.y};
    float orders[LANES];
    store(orders, splat(NAN));
    if (y < window.y || y >= window.y + window.height)
        return load(orders);
    for (int at = maxi(x, window.x); at < mini(x + LANES, window.x + window.width); at++) {
        if (window_alpha(draft, shape, at, y) == 0)
            continue;
        const vec2 point = to_local(&draft->placement->transform, pixel_centre(at, y));
        orders[at - x] = rbar_priv_field_sample(&source->field, box_uv(source->box, point),
                                                footprint, source->desc.filter);
    }
    return load(orders);
}

// From 0 to 1, about evenly, in blotches that scale with the box.
INLINE doubles roughness(const bar_source *source, vec2s point) {
    const vec2 size = box_size(source->box);
    const double blotch = maxd(sqrt(size.x * size.y) / 9, 2), scale = 1 / blotch;
    const vec2s place = {(point.x - source->box.low.x) * scale,
                         (point.y - source->box.low.y) * scale};
    const doubles noise = 2.2 * noise_at(place, 1 << 16, blotch > 8 ? 3 : 2, source->desc.seed);
    return 0.5 + 0.5 * noise / dsqrt(0.6 + noise * noise);
}

// Noise takes a share of the order, which so stays within 0..1.
INLINE floats with_noise(const bar_placement *placement, floats orders, int x, int y) {
    doubles rough[2];
    for (int half = 0; half < 2; half++)
        rough[half] = roughness(placement->source,
                                local_centres(&placement->transform, x + half * HALF_LANES, y));
    return orders + (narrow(rough[0], rough[1]) - orders) * placement->source->desc.noise;
}

// The span is whole vectors, and at most MOST_CENTRES pixels.
static void centre_orders(const order_memory *memory, int y, row_span columns, row_span near_seam,
                          float *orders) {
    const pixel_span span = {y, columns.from, columns.to};
    const bar_source *source = memory->draft->source;
    const bar_placement *placement = memory->draft->placement;
    if (!source->field.order)
        course_centres(placement, &memory->seam, span, near_seam, orders);
    else
        for (int x = span.from; x < span.to; x += LANES)
            store(orders + (x - span.from), field_samples(memory->draft, x, span.y));
    for (int i = 0; i < span.to - span.from && source->desc.noise > 0; i += LANES)
        store(orders + i, with_noise(placement, load(orders + i), span.from + i, span.y));
}

// ---- The orders within each pixel: that at its centre, plus and minus half its slope.

// One of the memory's rows. Pixel x is at x - left.
typedef struct {
    int y, left;
    row_span near_seam;
    float *orders;
    int32_t *rows;
} order_row;

INLINE order_row open_row(const order_memory *memory, int y) {
    const rbar_rect window = memory->draft->window;
    const int at = (y - window.y + 1) % 3 * memory->stride, left = window.x - 1;
    if (memory->is_in_place) // it is then whole, and nothing need be recalled
        copy_field_row(memory, y, memory->orders + at);
    return (order_row){
        y, left, rbar_priv_seam_crossing(&memory->seam, y, (row_span){left, left + memory->stride}),
        memory->orders + at, memory->rows + at};
}

// Works out those of a span's vectors that the row does not hold yet.
INLINE void recall(const order_memory *memory, const order_row *row, row_span span) {
    const int32_t number = row->y - memory->draft->window.y + 2;
    for (int at = (span.from - row->left) & -LANES, end = span.to - row->left; at < end;) {
        const int first = at;
        for (; at < mini(end, first + MOST_CENTRES) && row->rows[at / LANES] != number; at += LANES)
            row->rows[at / LANES] = number;
        if (at == first)
            at += LANES;
        else
            centre_orders(memory, row->y, (row_span){row->left + first, row->left + at},
                          row->near_seam, row->orders + first);
    }
}

// gentler_slope(). A comparison with NaN is false, and vmin() then gives its second argument.
INLINE floats gentler_slopes(floats before, floats here, floats after, bool has_holes) {
    const floats back = vabs(here - before), ahead = vabs(after - here);
    if (!has_holes)
        return vmin(back, ahead);
    const ints has_back = back >= 0, has_ahead = ahead >= 0;
    const floats least = choose(has_ahead, vmin(back, ahead), back);
    return (floats)((ints)least & ((has_back & has_ahead) | (least < 0.5F)));
}

// Only a field has holes, where the order is NaN.
INLINE floats slopes_at(const float *above, const float *here, const float *below, floats order,
                        bool has_holes) {
    const floats across = gentler_slopes(load(here - 1), order, load(here + 1), has_holes),
                 down = gentler_slopes(load(above), order, load(below), has_holes);
    return vsqrt(across * across + down * down);
}

// How much of its slope a pixel's orders reach to either side of its centre's.
INLINE float slope_share(const bar_source *source) {
    return source->desc.no_aa || source->field.is_speckled ? 0 : 0.5F;
}

// Writes whole vectors, and the next run overwrites what spills.
INLINE void measure_stretch(const bar_draft *draft, const order_row rows[3], run_stretch stretch,
                            bool has_holes) {
    const int first = stretch.from - rows[1].left, count = stretch.to - stretch.from;
    const float *above = rows[0].orders + first, *here = rows[1].orders + first,
                *below = rows[2].orders + first;
    float *lows = draft->lows + stretch.at, *highs = draft->highs + stretch.at;
    float *const orders = draft->placement->spans.planes[PLANE_ORDER], *const slopes =
                                                                           draft->placement->spans
                                                                               .planes[PLANE_SLOPE];
    const float share = slope_share(draft->source);
    for (int i = 0; i < count; i += LANES) {
        floats order = load(here + i);
        if (has_holes)
            order = choose(vabs(order) >= 0, order, splat(0));
        const floats slope = slopes_at(above + i, here + i, below + i, order, has_holes);
        store(lows + i, order - slope * share);
        store(highs + i, order + slope * share);
        if (slopes) {
            store(orders + stretch.at + i, order);
            store(slopes + stretch.at + i, slope);
        }
    }
}

INLINE void recall_around(const order_memory *memory, const order_row rows[3],
                          run_stretch stretch) {
    recall(memory, &rows[0], (row_span){stretch.from, stretch.to});
    recall(memory, &rows[1], (row_span){stretch.from - 1, stretch.to + 1});
    recall(memory, &rows[2], (row_span){stretch.from, stretch.to});
}

static void measure(const order_memory *memory) {
    const bar_spans *spans = &memory->draft->placement->spans;
    const int top = spans->area.y;
    order_row rows[3] = {{0}, open_row(memory, top - 1), open_row(memory, top)};
    for (int y = top; y < top + spans->area.height; y++) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = open_row(memory, y + 1);
        if (!memory->is_in_place)
            FOR_EACH_STRETCH_OF_ROW (spans, y, stretch)
                recall_around(memory, rows, stretch);
        FOR_EACH_STRETCH_OF_ROW (spans, y, stretch)
            if (memory->draft->source->field.order)
                measure_stretch(memory->draft, rows, stretch, true);
            else
                measure_stretch(memory->draft, rows, stretch, false);
    }
}

static void measure_few(const bar_draft *draft, const bar_seam *seam, pixel_span span, float *lows,
                        float *highs) {
    float rows[3][2 * WIDEST_VECTOR] = {{0}};
    const row_span wider = {span.from - 1, span.to + 1};
    for (int n = 0, y = span.y - 1; n < 3; n++, y++)
        course_centres(draft->placement, seam, (pixel_span){y, wider.from, wider.to},
                       rbar_priv_seam_crossing(seam, y, wider), rows[n]);
    for (int i = 0; i < span.to - span.from; i += LANES) {
        const floats order = load(rows[1] + 1 + i);
        const floats slope =
            slopes_at(rows[0] + 1 + i, rows[1] + 1 + i, rows[2] + 1 + i, order, false);
        store(lows + i, order - slope * slope_share(draft->source));
        store(highs + i, order + slope * slope_share(draft->source));
    }
}

// From the orders within each pixel to the threshold at which it starts to fill, and how fast.

// The rate of a pixel that fills all at once.
#define AT_ONCE 1e30F

typedef struct {
    floats low, high;
} threshold_ranges;

// The thresholds at which pixels start and end filling. Keeping them within 0..1 lets a bar leave
// empty and reach full without a jump.
INLINE threshold_ranges filling_of(floats low, floats high, float feather) {
    if (feather == 0)
        return (threshold_ranges){saturate(low), saturate(high)};
    // A smoothstep is half again as steep as a ramp, and must not be steeper than a pixel is wide.
    const floats middle = saturate((low + high) * 0.5F);
    const floats extra = vmax(0.75F * (high - low) - feather, splat(0));
    return (threshold_ranges){vmax(middle - extra, splat(0)),
                              vmin(middle + 2 * feather + extra, splat(1 + 2 * feather))};
}

// Copies of what each run asks for. A store to a plane could alias the originals.
typedef struct {
    const float *lows, *highs, *late;
    float *onsets, *rates;
    float feather, jump;
} onset_baker;

// The lanes beyond a run keep their values, which may be the next run's lows and highs.
INLINE void bake_run_onsets(const onset_baker *self, bar_run *run) {
    const float *late = run->edge_at == SOLID || !self->late ? NULL : self->late + run->edge_at;
    threshold_ranges all = {splat(INFINITY), splat(0)};
    for (int i = 0, at = run->at, count = run->count; i < count; i += LANES, at += LANES) {
        const floats low = load(self->lows + at), high = load(self->highs + at);
        threshold_ranges own = filling_of(low, high, self->feather);
        const floats width = own.high - own.low;
        floats onset = own.low, rate = choose(width > 1e-9F, 1 / width, splat(AT_ONCE));
        if (late)
            own.high += choose(load(late + i) > 0, splat(self->jump), splat(0));
        if (count - i < LANES) {
            const ints inside = first_lanes(count - i);
            onset = choose(inside, onset, low);
            rate = choose(inside, rate, high);
            own = (threshold_ranges){choose(inside, own.low, all.low),
                                     choose(inside, own.high, all.high)};
        }
        store(self->onsets + at, onset);
        store(self->rates + at, rate);
        all = (threshold_ranges){vmin(all.low, own.low), vmax(all.high, own.high)};
    }
#if LANES == 16
    run->order = (order_range){_mm512_reduce_min_ps(all.low), _mm512_reduce_max_ps(all.high)};
#else
    run->order = (order_range){lowest_lane(all.low), highest_lane(all.high)};
#endif
    // The margin outweighs rounding, so a run that counts as filled is filled in every pixel.
    run->order.high = run->order.high * 1.00001F + 1e-6F;
}

static void bake_onsets(const bar_draft *draft) {
    const bar_spans *spans = &draft->placement->spans;
    const onset_baker self = {draft->lows,
                              draft->highs,
                              spans->planes[PLANE_LATE],
                              spans->planes[PLANE_ONSET],
                              spans->planes[PLANE_RATE],
                              draft->source->desc.feather,
                              seam_jump(draft->source)};
    const float ripples = 1.01F * draft->source->wave; // they reach a run before the level does
    for (bar_run *run = spans->runs, *end = run + spans->run_count; run < end; run++) {
        bake_run_onsets(&self, run);
        run->order = (order_range){run->order.low - ripples, run->order.high + ripples};
    }
}

// ---- Finds the pixels that can change as a front moves.

enum {
    WIDEST_BRIDGE = 24 // pixels that a rectangle may skip to take in more
};

// A run's ends move inward past the pixels that are already in a rectangle.
INLINE row_span not_yet_found(const bar_run *run, const rbar_rect *found, int count) {
    row_span rest = {0, run->count};
    for (const rbar_rect *rect = found; rect < found + count; rect++) {
        const int from = rect->x - run->x, to = from + rect->width;
        rest.from = from <= rest.from ? maxi(rest.from, to) : rest.from;
        rest.to = to >= rest.to ? mini(rest.to, from) : rest.to;
    }
    return rest;
}

// One bit for each of a run's pixels from `i` on. `is_swept` says that its range is.
INLINE unsigned changing_pixels(const bar_spans *spans, const pixel_search *search,
                                const bar_run *run, bool is_swept, int i) {
    float *const *planes = spans->planes;
    const int at = run->at + i;
    ints changes = (ints){0} - (int)is_swept;
    if (is_swept && search->by_onsets) {
        const floats onset = load(planes[PLANE_ONSET] + at);
        ints is_unfilled = (search->filling.low - onset) * load(planes[PLANE_RATE] + at) <= 1;
        if (run->edge_at != SOLID && planes[PLANE_LATE])
            is_unfilled |= load(planes[PLANE_LATE] + run->edge_at + i) > 0;
        changes = is_unfilled & (onset <= search->filling.high);
    }
    if (search->hot_width > 0) {
        const floats order = load(planes[PLANE_ORDER] + at);
        const floats reach = load(planes[PLANE_SLOPE] + at) * search->hot_width + 1e-5F;
        changes |= (order + reach >= search->hot.low) & (order - reach <= search->hot.high);
    }
    return lane_bits(changes & first_lanes(run->count - i));
}

// Widens a rectangle that is near, or else adds one. Gives their new number.
INLINE int take_in(rbar_rect *found, int count, rbar_rect more) {
    rbar_rect *near = found;
    while (near < found + mini(count, MOST_FOUND - 1) &&
           (more.x > near->x + near->width + WIDEST_BRIDGE ||
            near->x > more.x + more.width + WIDEST_BRIDGE))
        near++;
    if (near == found + count) {
        *near = more;
        return count + 1;
    }
    const int right = maxi(near->x + near->width, more.x + more.width);
    near->x = mini(near->x, more.x);
    near->width = right - near->x;
    return count;
}

// Each rectangle has all of the rows, so most runs after the first row's are found already.
static int find_changing(const bar_spans *spans, const pixel_search *shared, int top,
                         rbar_rect found[MOST_FOUND]) {
    const pixel_search search = *shared;
    const int rows = mini(SEARCHED_ROWS, spans->area.y + spans->area.height - top);
    int count = 0;
    for (const bar_run *run = row_begin(spans, top), *end = row_begin(spans, top + rows); run < end;
         run++) {
        const bool is_swept =
            (run->order.low <= search.filling.high) & (run->order.high >= search.filling.low);
        if (!is_swept && search.hot_width == 0)
            continue;
        const row_span rest = not_yet_found(run, found, count);
        pixel_bits bits = 0;
        for (int i = rest.from; i < rest.to; i += LANES)
            bits |= (pixel_bits)changing_pixels(spans, &search, run, is_swept, i) << i;
        if (!bits)
            continue;
        const int from = __builtin_ctzll(bits), to = WORD_PIXELS - __builtin_clzll(bits);
        count = take_in(found, count, (rbar_rect){run->x + from, top, to - from, rows});
    }
    return count;
}

const order_kernels KERNEL_TABLE = {
    .find_changing = find_changing,
    .measure = measure,
    .measure_few = measure_few,
    .bake_onsets = bake_onsets,
    .bound_runs = bound_runs,
};

#endif
