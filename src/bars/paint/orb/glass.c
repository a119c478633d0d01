#include "bars/paint/orb/glass.h"

#include <string.h>

#include "core/color.h"

enum {
    SHININESS = 55
};

// Glass bends the view inward, which also keeps the poles, where longitudes meet, out of sight.
#define REFRACTION 0.92

typedef struct {
    double x, y, z;
} vec3;

typedef struct {
    double radius, rim; // in pixels
    vec3 light;
    double gloss;
    rbar_color rim_color;
    bool no_aa;
} orb_optics;

static double power(double base, int exponent) {
    double result = 1;
    // Stopping early keeps clear of the tiny numbers that processors are slow at.
    for (; exponent && base > 1e-3; exponent >>= 1) {
        result *= exponent & 1 ? base : 1;
        base *= base;
    }
    return exponent ? 0 : result;
}

// `point` is on the unit disc, or is taken to its edge.
static vec3 sphere_normal(vec2 point) {
    const double length = vec2_length(point), scale = 1 / maxd(length, 1);
    return (vec3){point.x * scale, point.y * scale, sqrt(maxd(1 - length * length, 0))};
}

static double dot3(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Longitude and latitude at 16 bits each, with one tile across the hemisphere.
static uint32_t globe_coordinates(vec2 point) {
    const vec3 n = sphere_normal(vec2_scale(point, REFRACTION));
    const double longitude = rbar_priv_bearing((vec2){n.z, n.x});
    const double latitude = rbar_priv_bearing((vec2){vec2_length((vec2){n.x, n.z}), n.y});
    const double scale = 65535.0 / 180;
    return (uint32_t)(clampd(longitude, 0, 180) * scale) |
           (uint32_t)(clampd(latitude, 0, 180) * scale) << 16;
}

// Dark toward the rim, and brightest away from the light, where the glass gathers it.
static rbar_color body_shade(const orb_optics *optics, vec2 point) {
    const vec2 focus = {-0.3 * optics->light.x, -0.3 * optics->light.y};
    const double depth = sphere_normal(point).z;
    const double gathered = 1 - smoothstep(0, 1.25, vec2_length(vec2_sub(point, focus)));
    const float shade = (float)(0.16 + 0.5 * depth + 0.36 * gathered);
    return (rbar_color){shade, shade, shade, 1};
}

// The light's reflection, a broad sheen around it, and a crescent inside the rim on each side.
static double reflection(const orb_optics *optics, vec2 point) {
    const vec3 normal = sphere_normal(point), light = optics->light;
    const double toward_eye = maxd(2 * dot3(normal, light) * normal.z - light.z, 0);
    const double out = vec2_length(point), facing = vec2_dot(point, (vec2){light.x, light.y});
    const double crescent = smoothstep(0.82, 0.93, out) * (1 - smoothstep(0.93, 0.96, out));
    const double sheen = 0.14 * power(toward_eye, 5);
    const double edge =
        crescent * (0.16 * smoothstep(0.6, 1, -facing) + 0.34 * smoothstep(0.55, 1, facing));
    return mind(optics->gloss * (1.25 * power(toward_eye, SHININESS) + sheen + edge), 1);
}

// A half-round moulding: brightest along its centre line, and a little more on the light's side.
static rbar_color rim_color(const orb_optics *optics, vec2 point) {
    const double out = clampd((vec2_length(point) - optics->radius) / optics->rim * 2 + 1, -1, 1);
    const double crest = 1 - out * out;
    const double facing = vec2_dot(vec2_unit(point), (vec2){optics->light.x, optics->light.y});
    const float lit = (float)((0.2 + 0.8 * crest) * (0.86 + 0.14 * facing + 0.3 * facing * out));
    const float glint =
        (float)(power(crest, 8) * (0.06 + 0.4 * power(fabs(facing), 8) * (facing > 0 ? 1 : 0.5)));
    const rbar_color metal = optics->rim_color;
    return (rbar_color){metal.r * lit + glint, metal.g * lit + glint, metal.b * lit + glint,
                        metal.a};
}

// What lies over the liquid: the rim, over the reflections.
static rbar_color glass_color(const orb_optics *optics, vec2 point) {
    const double shine =
        reflection(optics, vec2_scale(point, 1 / maxd(optics->radius - optics->rim, 1)));
    const double past = vec2_length(point) - (optics->radius - optics->rim);
    const double share =
        optics->no_aa ? past >= 0 : clampd(past + 0.5, 0, mind(2 * optics->rim, 1));
    if (share == 0 || optics->rim == 0)
        return (rbar_color){1, 1, 1, (float)shine};
    const rbar_color rim = clamp_color(rim_color(optics, point));
    const double over = share * rim.a, under = shine * (1 - over), alpha = maxd(over + under, 1e-9);
    return (rbar_color){(float)((rim.r * over + under) / alpha),
                        (float)((rim.g * over + under) / alpha),
                        (float)((rim.b * over + under) / alpha), (float)alpha};
}

static orb_optics optics_of(const rbar_bar_desc *desc, double rim) {
    const vec3 light = {desc->light[0], desc->light[1], desc->light[2]};
    const double length = sqrt(dot3(light, light));
    return (orb_optics){desc->radius,
                        mind(rim, desc->radius),
                        {light.x / length, light.y / length, light.z / length},
                        desc->gloss,
                        clamp_color(desc->border_color),
                        desc->no_aa};
}

static void bake_pixel(float *const *planes, vec2 axis, const orb_optics *optics, vec2 point,
                       int at) {
    const vec2 unit = vec2_scale(point, 1 / optics->radius);
    const uint32_t globe = globe_coordinates(unit);
    memcpy(&planes[PLANE_GLOBE][at], &globe, sizeof globe);
    planes[PLANE_ACROSS][at] = (float)vec2_cross(axis, unit);
    const vec2 in_glass = vec2_scale(point, 1 / maxd(optics->radius - optics->rim, 1));
    put_color(&planes[PLANE_SPRITE][at], body_shade(optics, in_glass));
    put_color(&planes[PLANE_GLASS][at], glass_color(optics, point));
}

void rbar_priv_light_glass(const rbar_context *context, const bar_spans *spans,
                           const bar_frame *frame, const rbar_bar_desc *desc, vec2 axis,
                           double rim) {
    (void)context;
    const orb_optics optics = optics_of(desc, rim);
    FOR_EACH_RUN (spans, y, run)
        for (int i = 0; i < run->count; i++)
            bake_pixel(spans->planes, axis, &optics,
                       frame_to_local(frame, pixel_centre(run->x + i, y)), run->at + i);
}
