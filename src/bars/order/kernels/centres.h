// The order at the centres of a vector of pixels: from the course or a field, and with noise.
#ifndef RBAR_BARS_ORDER_KERNELS_CENTRES_H
#define RBAR_BARS_ORDER_KERNELS_CENTRES_H

#include "bars/geometry/kernels/noise.h"
#include "bars/geometry/kernels/points.h"
#include "bars/order/order.h"

// rbar_priv_course_position().
INLINE doubles course_positions(const bar_course *course, vec2s point) {
    if (course->type == COURSE_STRAIGHT)
        return vec2s_dot(point, course_rise(course->axis, course->lean)) - course->origin;
    if (course->type == COURSE_RADIAL)
        return (vec2s_length(point) - course->origin) * course->sign;
    const double first = (course->ahead - course->back) / 2 - 180;
    const vec2s squared_up = {point.x * course->stretch.y, point.y * course->stretch.x};
    const doubles position = (bearings(squared_up) - course->origin) * course->sign;
    return position - 360 * dfloor((position - first) / 360);
}

// rbar_priv_course_order().
INLINE doubles orders_of_positions(const bar_course *course, doubles position) {
    if (course->back > 0)
        return position / dchoose(position < 0, dsplat(-course->back), dsplat(course->ahead));
    return position / course->ahead;
}

// A pixel on the seam has the order of its early side.
INLINE floats course_orders(const order_memory *memory, int x, int y, row_span near_seam) {
    const bar_course *course = &memory->draft->source->ribbon.course;
    const bar_frame *frame = &memory->draft->placement->frame;
    doubles halves[2];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++)
        halves[half] = orders_of_positions(
            course, course_positions(course, local_centres(frame, x + half * HALF_LANES, y)));
    if (x + LANES <= near_seam.from || x >= near_seam.to)
        return narrow(halves[0], halves[1]);
    double orders[LANES];
    memcpy(orders, halves, sizeof orders);
    for (int at = maxi(x, near_seam.from); at < mini(x + LANES, near_seam.to); at++)
        if (orders[at - x] > 0.5 && rbar_priv_seam_share(&memory->seam, at, y) > 0)
            orders[at - x] -= 1;
    return narrow(dload(orders), dload(orders + HALF_LANES));
}

// (x, y) is a texel.
INLINE floats field_texels(const order_field *field, int x, int y) {
    if (x >= 0 && y >= 0 && x + LANES <= field->width && y < field->height)
        return load(field_texel(field, x, y));
    float orders[LANES];
    for (int lane = 0; lane < LANES; lane++)
        orders[lane] = field_at(field, x + lane, y);
    return load(orders);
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
        const vec2 point = frame_to_local(&draft->placement->frame, pixel_centre(at, y));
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
INLINE floats centre_orders(const order_memory *memory, int x, int y, row_span near_seam) {
    const bar_source *source = memory->draft->source;
    const bar_placement *placement = memory->draft->placement;
    if (memory->is_in_place)
        return field_texels(&source->field, x - placement->area.x, y - placement->area.y);
    const floats orders = source->field.order ? field_samples(memory->draft, x, y)
                                              : course_orders(memory, x, y, near_seam);
    if (source->desc.noise == 0)
        return orders;
    doubles rough[2];
    for (int half = 0; half < 2; half++)
        rough[half] = roughness(source, local_centres(&placement->frame, x + half * HALF_LANES, y));
    return orders + (narrow(rough[0], rough[1]) - orders) * source->desc.noise;
}

#endif
