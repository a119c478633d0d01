// Converts between R, G, B, A and the formats of screens.
#ifndef RBAR_RASTER_TEXELS_SCREENS_H
#define RBAR_RASTER_TEXELS_SCREENS_H

#include "core/image.h"
#include "raster/kernels/layouts.h"
#include "raster/words.h"

typedef uint16_t narrow_pixels __attribute__((vector_size(2 * LANES)));

#define OPAQUE_ALPHA (255U << BYTE_SHIFT(3))

// Here and in store_rgb565(), each product and shift gives the nearest level, for every input. So
// a pixel that is loaded and stored stays as it was.
INLINE pixels load_rgb565(const uint8_t *from) {
    narrow_pixels narrow;
    memcpy(&narrow, from, sizeof narrow);
    const pixels value = __builtin_convertvector(narrow, pixels);
    const pixels red = ((value >> 11) * 527 + 23) >> 6, green = ((value >> 5 & 63) * 259 + 33) >> 6,
                 blue = ((value & 31) * 527 + 23) >> 6;
    return red << BYTE_SHIFT(0) | green << BYTE_SHIFT(1) | blue << BYTE_SHIFT(2) | OPAQUE_ALPHA;
}

INLINE void store_rgb565(uint8_t *to, pixels value) {
    const ints red = (byte_of(value, 0) * 249 + 1014) >> 11,
               green = (byte_of(value, 1) * 253 + 505) >> 10,
               blue = (byte_of(value, 2) * 249 + 1014) >> 11;
    const narrow_pixels narrow =
        __builtin_convertvector(red << 11 | green << 5 | blue, narrow_pixels);
    memcpy(to, &narrow, sizeof narrow);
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
