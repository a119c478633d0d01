// Bakes a lit sphere and the rim around it into an orb's planes.
#ifndef RBAR_BARS_ORB_KERNELS_GLASS_H
#define RBAR_BARS_ORB_KERNELS_GLASS_H

#include "bars/paint/orb/kernels/sphere.h"

// put_color() of one channel.
INLINE half_words level_of(doubles channel) {
    const half_floats rounded = doubles_to_floats(dclamp(channel, 0, 1));
    return (half_words) __builtin_convertvector(rounded * 255 + 0.5F, half_ints);
}

INLINE half_words straight_pixels(doubles r, doubles g, doubles b, doubles a) {
    return level_of(r) << BYTE_SHIFT(0) | level_of(g) << BYTE_SHIFT(1) |
           level_of(b) << BYTE_SHIFT(2) | level_of(a) << BYTE_SHIFT(3);
}

// The rim's colour is metal * lit + glint.
typedef struct {
    half_floats lit, glint;
} rim_light;

// A half-round moulding: brightest along its centre line, and a little more on the light's side.
INLINE rim_light light_on_rim(const orb_optics *optics, vec2s point) {
    const doubles length = vec2s_length(point);
    const doubles out = dclamp((length - optics->radius) / optics->rim * 2 + 1, -1, 1);
    const doubles crest = 1 - out * out;
    const vec2s outward = {donly(length > 0, point.x / length),
                           dchoose(length > 0, point.y / length, dsplat(-1))};
    const doubles facing = vec2s_dot(outward, (vec2){optics->light.x, optics->light.y});
    const doubles side = dchoose(facing > 0, dsplat(1), dsplat(0.5));
    return (rim_light){
        doubles_to_floats((0.2 + 0.8 * crest) * (0.86 + 0.14 * facing + 0.3 * facing * out)),
        doubles_to_floats(power(crest, 8) * (0.06 + 0.4 * power(dabs(facing), 8) * side))};
}

INLINE doubles rim_channel(float metal, rim_light light) {
    return dclamp(floats_to_doubles(metal * light.lit + light.glint), 0, 1);
}

INLINE doubles rim_coverage(const orb_optics *optics, vec2s point) {
    const doubles past = vec2s_length(point) - (optics->radius - optics->rim);
    if (optics->no_aa)
        return donly(past >= 0, dsplat(optics->rim > 0));
    return dclamp(past + 0.5, 0, mind(2 * optics->rim, 1));
}

// What lies over the liquid: the rim, over a white shine.
INLINE half_words glass_pixels(const orb_optics *optics, vec2s point, doubles shine) {
    const doubles coverage = rim_coverage(optics, point), one = dsplat(1);
    const longs on_rim = coverage > 0;
    if (!dlane_bits(on_rim))
        return straight_pixels(one, one, one, shine);
    const rbar_color metal = optics->rim_color;
    const rim_light light = light_on_rim(optics, point);
    const doubles over = coverage * (double)metal.a, under = shine * (1 - over);
    const doubles alpha = dmax(over + under, dsplat(1e-9));
    const doubles r = (rim_channel(metal.r, light) * over + under) / alpha;
    const doubles g = (rim_channel(metal.g, light) * over + under) / alpha;
    const doubles b = (rim_channel(metal.b, light) * over + under) / alpha;
    return straight_pixels(dchoose(on_rim, r, one), dchoose(on_rim, g, one),
                           dchoose(on_rim, b, one), alpha);
}

INLINE void store_words(float *to, half_words words) {
    memcpy(to, &words, sizeof words);
}

INLINE void map_run(const orb_optics *optics, float *const *planes, bar_run run, int y) {
    const doubles scale = dsplat(1 / optics->radius);
    for (int i = 0; i < run.count; i += HALF_LANES) {
        const vec2s point = vec2s_scale(local_centres(&optics->frame, run.x + i, y), scale);
        store_words(planes[PLANE_GLOBE] + run.at + i, globe_coordinates(point));
        store_as_floats(planes[PLANE_ACROSS] + run.at + i,
                        optics->axis.x * point.y - optics->axis.y * point.x);
    }
}

INLINE void light_run(const orb_optics *optics, float *const *planes, bar_run run, int y) {
    const doubles scale = dsplat(1 / maxd(optics->radius - optics->rim, 1));
    for (int i = 0; i < run.count; i += HALF_LANES) {
        const vec2s point = local_centres(&optics->frame, run.x + i, y);
        const vec2s in_glass = vec2s_scale(point, scale);
        const vec3s normal = sphere_normal(in_glass);
        const doubles shade = body_shade(optics, in_glass, normal);
        store_words(planes[PLANE_SPRITE] + run.at + i,
                    straight_pixels(shade, shade, shade, dsplat(1)));
        store_words(planes[PLANE_GLASS] + run.at + i,
                    glass_pixels(optics, point, reflection(optics, in_glass, normal)));
    }
}

// Each run is written in whole vectors, and the next run overwrites what spills.
static void light_glass(const bar_spans *spans, const orb_optics *optics) {
    const orb_optics copy = *optics; // a store to the planes could alias the original
    FOR_EACH_RUN (spans, y, run) {
        map_run(&copy, spans->planes, *run, y);
        light_run(&copy, spans->planes, *run, y);
    }
}

#endif
