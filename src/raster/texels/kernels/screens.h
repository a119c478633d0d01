// Converts between R, G, B, A and the formats of screens.
#ifndef RBAR_RASTER_TEXELS_SCREENS_H
#define RBAR_RASTER_TEXELS_SCREENS_H

#include "core/image.h"
#include "raster/kernels/layouts.h"
#include "raster/shorts.h"
#include "raster/words.h"

#define OPAQUE_ALPHA (255U << BYTE_SHIFT(3))

// Red and blue lie alike in the two halves of a pixel's word, and are scaled together.
enum {
    RED_HALF = BYTE_SHIFT(0) & 16,
    BLUE_HALF = BYTE_SHIFT(2) & 16,
    WITHIN_HALF = BYTE_SHIFT(0) & 8,
};

// For each use below, this gives the nearest level to every input. So a pixel that is loaded and
// stored stays as it was.
INLINE pixels scale_halves(pixels value, uint16_t factor, uint16_t bias, int shift) {
    return (pixels)(((shorts)value * factor + bias) >> shift);
}

INLINE pixels load_rgb565(const uint8_t *from) {
    const pixels value = load_shorts(from);
    const pixels red_and_blue = value >> 11 << RED_HALF | (value & 31) << BLUE_HALF;
    return scale_halves(red_and_blue, 527, 23, 6) << WITHIN_HALF |
           scale_halves(value >> 5 & 63, 259, 33, 6) << BYTE_SHIFT(1) | OPAQUE_ALPHA;
}

INLINE void store_rgb565(uint8_t *to, pixels value) {
    const pixels red_and_blue = scale_halves(value >> WITHIN_HALF & 0xff00ff, 249, 1014, 11);
    const pixels green = scale_halves((pixels)byte_of(value, 1), 253, 505, 10);
    store_shorts(to,
                 red_and_blue >> RED_HALF << 11 | green << 5 | (red_and_blue >> BLUE_HALF & 31));
}

// One of the two formats is RBAR_RGBA8, which here stands for premultiplied pixels too.
INLINE void convert_vector(const uint8_t *from, rbar_format old, uint8_t *to, rbar_format format) {
    if (format == RBAR_RGB565)
        store_rgb565(to, load_pixels(from));
    else if (old == RBAR_RGB565)
        store_pixels(to, load_rgb565(from));
    else
        store_pixels(to,
                     swap_red_and_blue(load_pixels(from)) | (has_alpha(old) ? 0 : OPAQUE_ALPHA));
}

INLINE void convert_row(const uint8_t *from, rbar_format old, uint8_t *to, rbar_format format,
                        int count) {
    const size_t old_size = (size_t)pixel_size(old), size = (size_t)pixel_size(format);
    for (; count >= LANES; count -= LANES, from += LANES * old_size, to += LANES * size)
        convert_vector(from, old, to, format);
    if (count > 0) {
        uint8_t rest[sizeof(pixels)] = {0};
        memcpy(rest, from, (size_t)count * old_size);
        convert_vector(rest, old, rest, format);
        memcpy(to, rest, (size_t)count * size);
    }
}

static void row_to_rgba(const rbar_image *image, int y, uint8_t *rgba) {
    if (image->format == RBAR_RGB565)
        convert_row(image_row(image, y), RBAR_RGB565, rgba, RBAR_RGBA8, image->width);
    else if (image->format == RBAR_BGRX8)
        convert_row(image_row(image, y), RBAR_BGRX8, rgba, RBAR_RGBA8, image->width);
    else
        convert_row(image_row(image, y), RBAR_BGRA8, rgba, RBAR_RGBA8, image->width);
}

static void to_rgba(const rbar_image *image, const rbar_image *rgba) {
    for (int y = 0; y < image->height; y++)
        row_to_rgba(image, y, image_row(rgba, y));
}

static void to_rgb565(const rbar_image *rgba, const rbar_image *image) {
    for (int y = 0; y < image->height; y++)
        convert_row(image_row(rgba, y), RBAR_RGBA8, image_row(image, y), RBAR_RGB565, image->width);
}

#endif
