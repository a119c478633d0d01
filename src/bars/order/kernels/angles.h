// Angles from the start of a sweep, in floats. They only tell what the exact ones need not be found
// for, so no pixel depends on their last bits.
#ifndef RBAR_BARS_ORDER_KERNELS_ANGLES_H
#define RBAR_BARS_ORDER_KERNELS_ANGLES_H

#include "bars/parts/placement.h"
#include "raster/simd.h"

typedef struct {
    float x, y;
} screen_axis;

INLINE screen_axis axis_on_screen(const bar_placement *placement, vec2 local) {
    const vec2 axis = direction_to_screen(&placement->transform, local);
    return (screen_axis){(float)axis.x, (float)axis.y};
}

// For a point that lies `ahead` along the start ray and `aside` to its later side, the angle within
// its quadrant is 45 + atan(t). This gives t, which runs from -1 to 1, with the sign that it has
// when it is mirrored into place.
INLINE floats quadrant_tangents(floats ahead, floats aside) {
    const floats t = (vabs(aside) - vabs(ahead)) / (vabs(aside) + vabs(ahead));
    return (floats)((ints)t ^ (((ahead < 0) ^ (aside < 0)) & INT32_MIN));
}

// The angle to which that arc tangent is added.
INLINE floats quadrant_middles(floats ahead, floats aside) {
    return choose(aside < 0, choose(ahead < 0, splat(225), splat(315)),
                  choose(ahead < 0, splat(135), splat(45)));
}

// In degrees, to within 0.005.
INLINE floats rough_arc_tangents(floats t) {
    const floats t2 = t * t;
    return t * ((57.25073F - 18.40197F * t2) + t2 * t2 * (8.38033F - 2.23376F * t2));
}

// The first eight terms of its Chebyshev series, which are within 0.000005 degrees.
INLINE floats fine_arc_tangents(floats t) {
    const floats t2 = t * t, t4 = t2 * t2;
    const floats first = (57.2957382F - 19.0964184F * t2) + t4 * (11.4265442F - 7.95955324F * t2);
    const floats second = (5.50134373F - 3.17313766F * t2) + t4 * (1.23238945F - 0.226906031F * t2);
    return t * (first + t4 * t4 * second);
}

// ---- The angles of whole pixels, along a sweep that is not stretched.

// In degrees. The point is rounded by up to 7 times 2^-24 of its distance, the tangent by 4 times
// that, and the arc tangent and the sum by 3 units of their last places.
#define FINE_ANGLE_ERROR 1e-4F

typedef struct {
    screen_axis along, later; // the start ray, and across it up the order
    int x, y;                 // the pixel nearest the pivot
    screen_axis rest;         // from the pivot to that pixel's centre
    bool is_split;
} sweep_axes;

INLINE sweep_axes sweep_axes_of(const bar_placement *placement) {
    const bar_course *course = &placement->source->ribbon.course;
    const vec2 start = rbar_priv_heading(course->origin), pivot = placement->transform.pivot;
    const int x = floor_to_int(pivot.x), y = floor_to_int(pivot.y);
    return (sweep_axes){axis_on_screen(placement, start),
                        axis_on_screen(placement, vec2_scale(vec2_turn(start), course->sign)),
                        x,
                        y,
                        {(float)(x + 0.5 - pivot.x), (float)(y + 0.5 - pivot.y)},
                        course->back > 0};
}

typedef struct {
    floats centre;
    floats reach; // no point within a pixel's width of the centre is further from that
} angle_ranges;

// Of pixel (x, y) and those to its right, from the start. A split sweep counts up both ways.
INLINE angle_ranges pixel_angles(const sweep_axes *axes, int x, int y) {
    const floats right = to_floats(lane_numbers() + (x - axes->x)) + axes->rest.x;
    const float down = (float)(y - axes->y) + axes->rest.y;
    const floats ahead = right * axes->along.x + down * axes->along.y;
    floats aside = right * axes->later.x + down * axes->later.y;
    if (axes->is_split)
        aside = vabs(aside);
    // The distance is at least this over the root of 2, and asin(s) at most 90 s degrees. Beside
    // the pivot, a pixel may have any angle.
    const floats steps = vabs(ahead) + vabs(aside);
    return (angle_ranges){quadrant_middles(ahead, aside) +
                              fine_arc_tangents(quadrant_tangents(ahead, aside)),
                          choose(steps > 2, 128 / steps, splat(360))};
}

#endif
