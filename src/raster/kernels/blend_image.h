// Blending an image over a surface, pixel for pixel.
#ifndef RBAR_RASTER_KERNELS_BLEND_IMAGE_H
#define RBAR_RASTER_KERNELS_BLEND_IMAGE_H

#include "core/image.h"
#include "raster/kernels.h"
#include "raster/kernels/over.h"
#include "raster/shorts.h"

typedef struct {
    bool is_premultiplied; // the image
    float opacity;
    pixel_layout layout; // the surface's
} image_blend;

INLINE colors unpack_image(pixels value, image_blend how) {
    const colors levels = {channel_of(value, 0), channel_of(value, 1), channel_of(value, 2),
                           channel_of(value, 3)};
    const colors color = how.is_premultiplied ? colors_scale(levels, splat(1.0F / 255))
                                              : unpack_premultiplied(value);
    return colors_scale(color, splat(how.opacity));
}

// source + behind * through / 255, rounded and kept to 255, in the low byte of each half.
INLINE pixels add_bytes_behind(pixels source, pixels behind, shorts through) {
    const shorts product = ((shorts)behind & 255) * through + 128;
    const shorts sum = ((shorts)source & 255) + ((product + (product >> 8)) >> 8);
    return (pixels)((sum | -(sum >> 8)) & 255);
}

// over() for two premultiplied pixels. A number of 255ths is never near a half, so whole numbers
// round as floats do.
INLINE pixels over_in_bytes(pixels source, pixels behind) {
    const pixels clearness = ~source >> BYTE_SHIFT(3) & 255;
    const shorts through = (shorts)(clearness | clearness << 16);
    return add_bytes_behind(source, behind, through) |
           add_bytes_behind(source >> 8, behind >> 8, through) << 8;
}

// Blending treats red and blue alike, so only the image's pixels need reordering.
INLINE void blend_image_vector(uint8_t *to, pixels value, image_blend how) {
    if (in_all_lanes(value == 0))
        return;
    const pixels source = reorder(value, how.layout), behind = load_pixels(to);
    if (how.opacity == 1 && all_opaque(source))
        store_pixels(to, source);
    else if (how.opacity == 1 && how.is_premultiplied && how.layout.premultiplied)
        store_pixels(to, over_in_bytes(source, behind));
    else if (in_all_lanes(behind == 0))
        store_pixels(to, over_clear(unpack_image(source, how), how.layout.premultiplied));
    else
        store_pixels(to, over(unpack_image(source, how), behind, how.layout.premultiplied));
}

INLINE void blend_image_row(uint8_t *to, const uint8_t *from, int count, image_blend how) {
    for (; count >= LANES; count -= LANES, to += sizeof(pixels), from += sizeof(pixels))
        blend_image_vector(to, load_pixels(from), how);
    if (count > 0) {
        pixels value = {0}, behind = {0};
        copy_pixels((uint8_t *)&value, from, count);
        copy_pixels((uint8_t *)&behind, to, count);
        blend_image_vector((uint8_t *)&behind, value, how);
        copy_pixels(to, (const uint8_t *)&behind, count);
    }
}

INLINE void blend_image_rows(const draw_surface *surface, const placed_image *placed,
                             image_blend how) {
    const rbar_rect shown = rbar_priv_rect_intersect(placed->area, surface->clip);
    for (int y = shown.y; y < shown.y + shown.height; y++)
        blend_image_row(surface_pixel(surface, shown.x, y), placed_pixel(placed, shown.x, y),
                        shown.width, how);
}

// The case that needs no floats gets its own copy of the loop, with constants in it.
static void blend_image(const draw_surface *surface, const placed_image *placed) {
    const image_blend how = {is_premultiplied(placed->image.format), placed->opacity,
                             surface->layout};
    if (how.is_premultiplied && how.opacity == 1 && how.layout.premultiplied)
        blend_image_rows(surface, placed, (image_blend){true, 1, {true, how.layout.blue_first}});
    else
        blend_image_rows(surface, placed, how);
}

#endif
