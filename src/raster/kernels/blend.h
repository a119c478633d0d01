// Blending a batch, one colour or an image over a surface's pixels.
#ifndef RBAR_RASTER_KERNELS_BLEND_H
#define RBAR_RASTER_KERNELS_BLEND_H

#include "core/image.h"
#include "raster/kernels.h"
#include "raster/kernels/over.h"
#include "raster/words.h"

INLINE void exchange_runs(const draw_surface *surface, const pixel_batch *batch, uint32_t *staged,
                          bool to_surface) {
    const draw_surface local = *surface; // the stores below cannot alias a copy
    for (int n = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        uint8_t *there = surface_pixel(&local, run.x, run.y), *here = (uint8_t *)staged;
        copy_pixels(to_surface ? there : here, to_surface ? here : there, run.count);
        staged += run.count;
    }
}

static void blend(const draw_surface *surface, pixel_batch *batch) {
    uint32_t staged[BATCH_ROOM];
    const int count = batch->count;
    const pixel_layout layout = surface->layout;
    floats least = splat(1), most = splat(0);
    for (int i = 0; i < count; i += LANES) {
        least = vmin(least, load(batch->color[3] + i));
        most = vmax(most, load(batch->color[3] + i));
    }
    if (in_all_lanes(most == 0))
        return;
    if (in_all_lanes(least == 1)) {
        for (int i = 0; i < count; i += LANES)
            store_to(staged + i, replace(load_colors(batch->color, i)), layout);
    } else {
        store_pixels(staged + count, (pixels){0});
        exchange_runs(surface, batch, staged, false);
        for (int i = 0; i < count; i += LANES) {
            const colors source = load_colors(batch->color, i);
            const pixels blended =
                in_all_lanes(source.a == 1)
                    ? replace(source)
                    : over(source, load_from(staged + i, layout), layout.premultiplied);
            store_to(staged + i, blended, layout);
        }
    }
    exchange_runs(surface, batch, staged, true);
}

// Blending treats red and blue alike, so one colour can be reordered in place of every pixel.
static flat_color flatten(const draw_surface *surface, const float color[4]) {
    flat_color flat;
    for (int n = 0; n < 4; n++)
        flat.color[n] = color[channel_in_byte(n, surface->layout)];
    flat.on_clear = over(splat_color(flat.color), (pixels){0}, surface->layout.premultiplied)[0];
    return flat;
}

static void blend_flat(const draw_surface *surface, span_list *list, const flat_color *flat) {
    const draw_surface local = *surface;
    for (const pixel_span *span = list->spans, *end = span + list->count; span < end; span++)
        blend_flat_run(surface_pixel(&local, span->from, span->y), span->to - span->from, flat,
                       local.layout.premultiplied);
    list->count = 0;
}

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

// Two bytes of each pixel are worked on at a time, in the halves of its word. A number of 255ths is
// never near a half, so whole numbers round as floats do.
INLINE shorts divided_by_255(shorts value) {
    value += 128;
    return (value + (value >> 8)) >> 8;
}

INLINE shorts alpha_in_halves(pixels value) {
    const pixels alpha = value >> BYTE_SHIFT(3) & 255;
    return (shorts)(alpha | alpha << 16);
}

INLINE pixels add_bytes_behind(pixels source, pixels behind, shorts through) {
    const shorts sum = ((shorts)source & 255) + divided_by_255(((shorts)behind & 255) * through);
    return (pixels)((sum | -(sum >> 8)) & 255);
}

// over() for two premultiplied pixels.
INLINE pixels over_in_bytes(pixels source, pixels behind) {
    const shorts through = 255 - alpha_in_halves(source);
    return add_bytes_behind(source, behind, through) |
           add_bytes_behind(source >> 8, behind >> 8, through) << 8;
}

INLINE pixels mix_low_bytes(pixels source, pixels behind, shorts alpha) {
    return (pixels)divided_by_255(((shorts)source & 255) * alpha +
                                  ((shorts)behind & 255) * (255 - alpha));
}

// over() for a straight pixel on a premultiplied or an opaque one.
INLINE pixels straight_over_in_bytes(pixels source, pixels behind) {
    const shorts alpha = alpha_in_halves(source);
    const pixels opaque = source | 255U << BYTE_SHIFT(3);
    return mix_low_bytes(opaque, behind, alpha) | mix_low_bytes(opaque >> 8, behind >> 8, alpha)
                                                      << 8;
}

// Blending treats red and blue alike, so only the image's pixels need reordering.
INLINE void blend_image_vector(uint8_t *to, pixels value, image_blend how) {
    if (in_all_lanes(value == 0))
        return;
    const pixels source = reorder(value, how.layout), behind = load_pixels(to);
    const bool is_plain = how.opacity == 1 && !how.is_premultiplied;
    if (how.opacity == 1 && all_opaque(source))
        store_pixels(to, source);
    else if (how.opacity == 1 && how.is_premultiplied && how.layout.premultiplied)
        store_pixels(to, over_in_bytes(source, behind));
    else if (is_plain && (how.layout.premultiplied || all_opaque(behind)))
        store_pixels(to, straight_over_in_bytes(source, behind));
    else if (is_plain && in_all_lanes(behind == 0))
        store_pixels(to, source & (pixels)((source & 255U << BYTE_SHIFT(3)) != 0));
    else if (in_all_lanes(behind == 0))
        store_pixels(to, over_clear(unpack_image(source, how), how.layout.premultiplied));
    else
        store_pixels(to, over(unpack_image(source, how), behind, how.layout.premultiplied));
}

INLINE void blend_image_row(uint8_t *to, const uint8_t *from, int count, image_blend how) {
    const int whole = count & -LANES, rest = count - whole;
    for (int i = 0; i < whole; i += LANES, to += sizeof(pixels), from += sizeof(pixels))
        blend_image_vector(to, load_pixels(from), how);
    // A last vector may overlap the one before, with clear pixels in the lanes that are done.
    if (whole > 0 && rest > 0) {
        const ptrdiff_t back = (ptrdiff_t)(LANES - rest) * 4;
        blend_image_vector(to - back, load_pixels(from - back) & ~(pixels)first_lanes(LANES - rest),
                           how);
    } else if (rest > 0) {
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

// The case that needs no floats, and that of a finished layer, get their own copies of the loop,
// with constants in them.
static void blend_image(const draw_surface *surface, const placed_image *placed) {
    const image_blend how = {is_premultiplied(placed->image.format), placed->opacity,
                             surface->layout};
    if (how.is_premultiplied && how.opacity == 1 && how.layout.premultiplied)
        blend_image_rows(surface, placed, (image_blend){true, 1, {true, how.layout.blue_first}});
    else if (!how.is_premultiplied && how.opacity == 1 && !how.layout.blue_first)
        blend_image_rows(surface, placed,
                         (image_blend){false, 1, {how.layout.premultiplied, false}});
    else
        blend_image_rows(surface, placed, how);
}

#endif
