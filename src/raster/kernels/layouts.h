// The load and the store step between a surface and the kernels, which work in R, G, B, A.
#ifndef RBAR_RASTER_KERNELS_LAYOUTS_H
#define RBAR_RASTER_KERNELS_LAYOUTS_H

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

#endif
