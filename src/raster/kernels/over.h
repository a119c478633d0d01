// The arithmetic of blending, and the ways of applying it to a surface. All blending uses these, so
// a fast path gives the same bytes as the plain one. Kernels work in the order R, G, B, A.
#ifndef RBAR_RASTER_KERNELS_OVER_H
#define RBAR_RASTER_KERNELS_OVER_H

#include "raster/batch.h"
#include "raster/simd.h"

INLINE pixels swap_red_and_blue(pixels value) {
#if LANES == 8
    const pixels pattern = (pixels){0, 4, 8, 12, 0, 4, 8, 12} * 0x01010101U + 0x03000102U;
    return (pixels)_mm256_shuffle_epi8((__m256i)value, (__m256i)pattern);
#else
    const pixels both = value & (255U << BYTE_SHIFT(0) | 255U << BYTE_SHIFT(2));
    return (value ^ both) | both << 16 | both >> 16;
#endif
}

// From R, G, B, A to a layout's order, or back.
INLINE pixels reorder(pixels value, pixel_layout layout) {
    return layout.blue_first ? swap_red_and_blue(value) : value;
}

// Which of R, G, B, A is a layout's nth byte.
INLINE int channel_in_byte(int n, pixel_layout layout) {
    return layout.blue_first && n % 2 == 0 ? 2 - n : n;
}

INLINE pixels load_from(const void *from, pixel_layout layout) {
    return reorder(load_pixels(from), layout);
}

INLINE void store_to(void *to, pixels value, pixel_layout layout) {
    store_pixels(to, reorder(value, layout));
}

INLINE colors load_colors(batch_plane *planes, int i) {
    return (colors){load(planes[0] + i), load(planes[1] + i), load(planes[2] + i),
                    load(planes[3] + i)};
}

INLINE void store_colors(batch_plane *planes, int i, colors value) {
    store(planes[0] + i, value.r);
    store(planes[1] + i, value.g);
    store(planes[2] + i, value.b);
    store(planes[3] + i, value.a);
}

// From any straight colour, even NaN, to a valid premultiplied one.
INLINE colors premultiply(colors straight) {
    const floats alpha = saturate(straight.a);
    return (colors){saturate(straight.r) * alpha, saturate(straight.g) * alpha,
                    saturate(straight.b) * alpha, alpha};
}

// The level is from 0 to 255.
INLINE pixels round_to_channel(floats level, int channel) {
    return (pixels)truncate_to_ints(level + 0.5F) << BYTE_SHIFT(channel);
}

// Colours are never negative or NaN here, and their levels fit an int, so only the top needs a
// clamp.
INLINE pixels pack_channel(floats level, int channel) {
    return round_to_channel(vmin(level, splat(255)), channel);
}

INLINE pixels pack(colors levels) {
#if LANES == 8
    // Narrowing saturates, and leaves four reds, greens, blues and alphas in each half.
    const __m256i r = (__m256i)truncate_to_ints(levels.r + 0.5F),
                  g = (__m256i)truncate_to_ints(levels.g + 0.5F),
                  b = (__m256i)truncate_to_ints(levels.b + 0.5F),
                  a = (__m256i)truncate_to_ints(levels.a + 0.5F);
    const pixels pattern = (pixels){0, 1, 2, 3, 0, 1, 2, 3} * 0x01010101U + 0x0c080400U;
    return (pixels)_mm256_shuffle_epi8(
        _mm256_packus_epi16(_mm256_packs_epi32(r, g), _mm256_packs_epi32(b, a)), (__m256i)pattern);
#else
    return pack_channel(levels.r, 0) | pack_channel(levels.g, 1) | pack_channel(levels.b, 2) |
           pack_channel(levels.a, 3);
#endif
}

// over() for an opaque source, on straight and premultiplied surfaces alike.
INLINE pixels replace(colors source) {
    return pack(colors_scale(source, splat(255)));
}

INLINE colors add_behind(colors source, pixels behind, floats color_share, floats alpha_share) {
    return (colors){source.r * 255 + channel_of(behind, 0) * color_share,
                    source.g * 255 + channel_of(behind, 1) * color_share,
                    source.b * 255 + channel_of(behind, 2) * color_share,
                    source.a * 255 + channel_of(behind, 3) * alpha_share};
}

// `sum` is premultiplied and from 0 to 255, and `alpha` is its alpha from 0 to 1.
INLINE pixels pack_straight(colors sum, floats alpha, pixels behind) {
    const floats unmultiply = 1 / vmax(alpha, splat(1e-6F));
    const pixels blended =
        pack((colors){sum.r * unmultiply, sum.g * unmultiply, sum.b * unmultiply, sum.a});
    // A pixel that stays transparent keeps its bytes, so a discard really changes nothing.
    const pixels visible = (pixels)(sum.a + 0.5F >= 1);
    return (blended & visible) | (behind & ~visible);
}

INLINE pixels over_straight(colors source, pixels behind) {
    const floats through = 1 - source.a;
    const floats share = channel_of(behind, 3) * (1.0F / 255) * through;
    return pack_straight(add_behind(source, behind, share, through), source.a + share, behind);
}

// over(), where all that is behind is zero.
INLINE pixels over_clear(colors source, bool premultiplied) {
    const colors levels = colors_scale(source, splat(255));
    return premultiplied ? pack(levels) : pack_straight(levels, source.a, (pixels){0});
}

// On an opaque pixel, over_straight() would divide by exactly 1.
INLINE pixels over(colors source, pixels behind, bool premultiplied) {
    return premultiplied || all_opaque(behind)
               ? pack(add_behind(source, behind, 1 - source.a, 1 - source.a))
               : over_straight(source, behind);
}

// The colour that drawing on a clear layer and fading that would give, with its rounding to bytes.
INLINE colors faded(colors source, float opacity) {
    if (opacity == 1)
        return source;
    return colors_scale(unpack_premultiplied(over_clear(source, false)), splat(opacity));
}

// Touches exactly `count` pixels, since those beside them may be another thread's. Pieces that
// overlap spare a loop over the tail.
INLINE void copy_pixels(uint8_t *to, const uint8_t *from, int count) {
    const size_t size = (size_t)count * 4;
    if (count < 4) {
        const size_t middle = (size_t)(count / 2) * 4;
        memcpy(to, from, 4);
        memcpy(to + middle, from + middle, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (count <= 8) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else {
        memcpy(to, from, size);
    }
}

// Puts opaque R, G, B, A pixels into a surface.
INLINE void store_run(uint8_t *to, const uint8_t *from, int count, pixel_layout layout) {
    if (!layout.blue_first) {
        memcpy(to, from, (size_t)count * 4);
    } else if (count < LANES) {
        pixels value = {0};
        copy_pixels((uint8_t *)&value, from, count);
        value = reorder(value, layout);
        copy_pixels(to, (const uint8_t *)&value, count);
    } else {
        const size_t last = (size_t)(count - LANES) * 4;
        for (size_t at = 0; at < last; at += sizeof(pixels))
            store_to(to + at, load_pixels(from + at), layout);
        store_to(to + last, load_pixels(from + last), layout);
    }
}

// The last vector ends with the run and overlaps the one before, so it is read before any is
// written. Backgrounds are mostly plain, and a vector like the one before blends to the same.
INLINE void blend_flat_vectors(uint8_t *run, int count, const flat_color *flat,
                               bool premultiplied) {
    uint8_t *last = run + (ptrdiff_t)(count - LANES) * 4;
    const pixels behind_last = load_pixels(last);
    pixels seen = {0}, result = seen + flat->on_clear;
    for (;; run += sizeof(pixels)) {
        const pixels behind = run < last ? load_pixels(run) : behind_last;
        if (__builtin_expect(!in_all_lanes(behind == seen), 0)) {
            seen = behind;
            result = over(splat_color(flat->color), behind, premultiplied);
        }
        if (run >= last)
            break;
        store_pixels(run, result);
    }
    store_pixels(last, result);
}

INLINE void store_flat_vectors(uint8_t *run, int count, pixels value) {
    uint8_t *last = run + (ptrdiff_t)(count - LANES) * 4;
    for (; run < last; run += sizeof(pixels))
        store_pixels(run, value);
    store_pixels(last, value);
}

INLINE void blend_flat_run(uint8_t *first, int count, const flat_color *flat, bool premultiplied) {
    const bool opaque = flat->color[3] == 1;
    pixels value = (pixels){0} + flat->on_clear;
    if (count < LANES) {
        if (!opaque) {
            pixels behind = {0};
            copy_pixels((uint8_t *)&behind, first, count);
            value = over(splat_color(flat->color), behind, premultiplied);
        }
        copy_pixels(first, (const uint8_t *)&value, count);
    } else if (opaque) {
        store_flat_vectors(first, count, value);
    } else {
        blend_flat_vectors(first, count, flat, premultiplied);
    }
}

#endif
