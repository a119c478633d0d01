// The shape of a glass sphere, and the light in it and on it. Points are on the unit disc.
#ifndef RBAR_BARS_ORB_KERNELS_SPHERE_H
#define RBAR_BARS_ORB_KERNELS_SPHERE_H

#include "bars/geometry/kernels/points.h"
#include "bars/paint/orb/kernels.h"

enum {
    SHININESS = 55
};

// Glass bends the view inward, which also keeps the poles, where longitudes meet, out of sight.
#define REFRACTION 0.92

typedef struct {
    doubles x, y, z;
} vec3s;

INLINE doubles power(doubles base, int exponent) {
    doubles result = dsplat(1);
#pragma GCC unroll 8
    for (int bit = 1; bit <= exponent; bit *= 2) {
        // This keeps clear of the tiny numbers that processors are slow at.
        base = donly(base > 1e-3, base);
        if (exponent & bit)
            result *= base;
        base *= base;
    }
    return result;
}

typedef struct {
    vec2s point;
    doubles out; // its distance from the middle
    vec3s normal;
} sphere_point;

// A point beyond the disc has the normal of its edge.
INLINE sphere_point sphere_point_at(vec2s point) {
    const doubles out = vec2s_length(point);
    const vec2s on_disc =
        dlane_bits(out > 1) ? vec2s_scale(point, 1 / dmax(out, dsplat(1))) : point;
    return (sphere_point){
        point, out, {on_disc.x, on_disc.y, dsqrt(dmax(1 - out * out, dsplat(0)))}};
}

// One tile lies across the hemisphere.
INLINE doubles angle_in_16_bits(vec2s direction) {
    return dclamp(bearings(direction), 0, 180) * (65535.0 / 180);
}

INLINE doubles longitude_of(vec3s normal) {
    return angle_in_16_bits((vec2s){normal.z, normal.x});
}

INLINE doubles latitude_of(vec3s normal) {
    return angle_in_16_bits((vec2s){vec2s_length((vec2s){normal.x, normal.z}), normal.y});
}

// Dark toward the rim, and brightest away from the light, where the glass gathers it.
INLINE doubles body_shade(const orb_optics *optics, const sphere_point *at) {
    const vec2s point = at->point;
    const vec2s from_focus = {point.x + 0.3 * optics->light.x, point.y + 0.3 * optics->light.y};
    const doubles gathered = 1 - dsmoothstep(0, 1.25, vec2s_length(from_focus));
    return 0.16 + 0.5 * at->normal.z + 0.36 * gathered;
}

// One lies inside the rim on the light's side, and a fainter one opposite.
INLINE doubles crescents(const orb_optics *optics, const sphere_point *at) {
    const doubles out = at->out;
    if (!dlane_bits((out > 0.82) & (out < 0.96)))
        return dsplat(0);
    const doubles facing = vec2s_dot(at->point, (vec2){optics->light.x, optics->light.y});
    return dsmoothstep(0.82, 0.93, out) * (1 - dsmoothstep(0.93, 0.96, out)) *
           (0.16 * dsmoothstep(0.6, 1, -facing) + 0.34 * dsmoothstep(0.55, 1, facing));
}

// The light's mirror image, a broad sheen around it, and the crescents.
INLINE doubles reflection(const orb_optics *optics, const sphere_point *at) {
    const vec3s normal = at->normal;
    const vec3 light = optics->light;
    const doubles lit = normal.x * light.x + normal.y * light.y + normal.z * light.z;
    const doubles toward_eye = 2 * lit * normal.z - light.z;
    doubles highlight = dsplat(0);
    if (dlane_bits(toward_eye > 0))
        highlight = 1.25 * power(toward_eye, SHININESS) + 0.14 * power(toward_eye, 5);
    return dmin(optics->gloss * (highlight + crescents(optics, at)), dsplat(1));
}

#endif
