// An order for each texel of a mask.
#ifndef RBAR_BARS_FIELD_H
#define RBAR_BARS_FIELD_H

#include <stdbool.h>

#include "core/maths.h"
#include "radialbar/texture.h"

typedef struct {
    int width, height;
    float *order;     // NaN where the mask is transparent
    float step;       // between two levels that the mask could hold
    bool is_speckled; // its texels are unrelated, as in white noise: it has jumps and no slopes
} order_field;

static inline float *field_texel(const order_field *field, int x, int y) {
    return field->order + (ptrdiff_t)y * field->width + x;
}

// NaN outside the field.
static inline float field_at(const order_field *field, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < field->width && y < field->height;
    return inside ? *field_texel(field, x, y) : NAN;
}

// The slope on one axis, from the neighbours that are not NaN. Taking the gentler side keeps a jump
// in the order, such as a ring's seam, from passing for a slope and drawing a line.
static inline float gentler_slope(float before, float here, float after) {
    const float back = fabsf(here - before), ahead = fabsf(after - here);
    if (!isnan(back) && !isnan(ahead))
        return minf(back, ahead);
    const float only = isnan(back) ? ahead : back;
    return only < 0.5F ? only : 0;
}

// Whether more than a third of the visible texels jump from their neighbours.
bool rbar_priv_field_is_speckled(const order_field *field);

// The order at (u, v), for a pixel that spans `footprint` texels, never mixed across a jump. If no
// texel there is visible, it is that of the nearest visible one in about the footprint, or NaN.
float rbar_priv_field_sample(const order_field *field, vec2 uv, vec2 footprint, rbar_filter filter);

#endif
