// Arithmetic on one colour.
#ifndef RBAR_CORE_COLOR_H
#define RBAR_CORE_COLOR_H

#include "core/maths.h"
#include "radialbar/image.h"

#define WHITE ((rbar_color){1, 1, 1, 1})

static inline rbar_color clamp_color(rbar_color color) {
    return (rbar_color){clampf(color.r, 0, 1), clampf(color.g, 0, 1), clampf(color.b, 0, 1),
                        clampf(color.a, 0, 1)};
}

static inline rbar_color multiply_colors(rbar_color a, rbar_color b) {
    return (rbar_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline void premultiply_color(rbar_color straight, float premultiplied[4]) {
    const rbar_color color = clamp_color(straight);
    premultiplied[0] = color.r * color.a;
    premultiplied[1] = color.g * color.a;
    premultiplied[2] = color.b * color.a;
    premultiplied[3] = color.a;
}

// Stores a colour as straight RGBA8.
static inline void put_color(void *pixel, rbar_color straight) {
    const rbar_color color = clamp_color(straight);
    const float channels[4] = {color.r, color.g, color.b, color.a};
    for (int c = 0; c < 4; c++)
        ((uint8_t *)pixel)[c] = (uint8_t)(channels[c] * 255 + 0.5F);
}

#endif
