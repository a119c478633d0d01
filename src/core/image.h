// Rectangles, colours, and checking and reading images in any pixel format.
#ifndef RBAR_CORE_IMAGE_H
#define RBAR_CORE_IMAGE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "core/maths.h"
#include "radialbar/image.h"

static inline int pixel_size(rbar_format format) {
    return format == RBAR_RGBA16 ? 8 : format == RBAR_RGB565 ? 2 : 4;
}

// The other formats are those of screens. rbar_priv_copy_as_rgba() converts them.
static inline bool is_rgba(rbar_format format) {
    return format == RBAR_RGBA8 || format == RBAR_RGBA8_PREMUL || format == RBAR_RGBA16;
}

static inline bool is_premultiplied(rbar_format format) {
    return format == RBAR_RGBA8_PREMUL || format == RBAR_BGRA8_PREMUL;
}

static inline bool has_alpha(rbar_format format) {
    return format != RBAR_BGRX8 && format != RBAR_RGB565;
}

static inline ptrdiff_t image_stride(const rbar_image *image) {
    return image->stride ? image->stride : (ptrdiff_t)image->width * pixel_size(image->format);
}

static inline uint8_t *image_row(const rbar_image *image, int y) {
    return (uint8_t *)image->pixels + y * image_stride(image);
}

static inline int64_t rect_area(rbar_rect rect) {
    return (int64_t)rect.width * rect.height;
}

static inline bool rect_is_empty(rbar_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static inline rbar_rect rect_grown(rbar_rect rect, int margin) {
    return (rbar_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                       rect.height + 2 * margin};
}

// Safe for any two rectangles, however far out. Zero where they do not meet.
rbar_rect rbar_priv_rect_intersect(rbar_rect a, rbar_rect b);

// The bounds of both. An empty one does not count.
rbar_rect rbar_priv_rect_union(rbar_rect a, rbar_rect b);

// Refuses a size below 1 or beyond the limits. `what` names the thing in the message.
rbar_status rbar_priv_check_size(rbar_context *context, const char *what, double width,
                                 double height);

// Refuses a description that cannot be of real pixels. It sets no upper limit.
rbar_status rbar_priv_check_image(rbar_context *context, const char *what, const rbar_image *image);

// One channel of an RGBA pixel at 16 bits with straight alpha, which loses nothing.
static inline int read_channel(const rbar_image *image, int x, int y, int channel) {
    const uint8_t *bytes = image_row(image, y) + (ptrdiff_t)x * pixel_size(image->format);
    if (image->format == RBAR_RGBA16) {
        uint16_t value;
        memcpy(&value, bytes + (ptrdiff_t)2 * channel, sizeof value);
        return value;
    }
    if (image->format == RBAR_RGBA8 || channel == 3 || bytes[3] == 0)
        return bytes[channel] * 257;
    return mini((bytes[channel] * 255 + bytes[3] / 2) / bytes[3], 255) * 257;
}

// The alpha of a pixel in any format.
static inline int read_alpha(const rbar_image *image, int x, int y) {
    return has_alpha(image->format) ? read_channel(image, x, y, 3) : UINT16_MAX;
}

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
