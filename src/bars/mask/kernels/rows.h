// A mask's pixels in vectors. Beyond its edges, a mask repeats them.
#ifndef RBAR_BARS_MASK_ROWS_H
#define RBAR_BARS_MASK_ROWS_H

#include "bars/mask/kernels.h"
#include "raster/doubles.h"
#include "raster/texels/kernels/formats.h"

typedef struct {
    const uint8_t *bytes;
    int width;
    rbar_format format;
} mask_row;

INLINE mask_row row_of(const rbar_image *mask, int y) {
    return (mask_row){image_row(mask, clampi(y, 0, mask->height - 1)), mask->width, mask->format};
}

static __attribute__((noinline)) void copy_across_edge(mask_row row, int x, uint8_t *to) {
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        const ptrdiff_t from = clampi(x + (int)lane, 0, row.width - 1);
        if (row.format == RBAR_RGBA16)
            memcpy(to + 8 * lane, row.bytes + 8 * from, 8);
        else
            memcpy(to + 4 * lane, row.bytes + 4 * from, 4);
    }
}

// A channel of the pixels from `x` on, at 16 bits with straight alpha.
INLINE ints levels_at(mask_row row, int x, rbar_channel channel) {
    if (__builtin_expect(x >= 0 && x <= row.width - LANES, 1))
        return load_channel(row.bytes + (ptrdiff_t)x * pixel_size(row.format), row.format,
                            (int)channel);
    uint8_t copy[2 * sizeof(pixels)];
    copy_across_edge(row, x, copy);
    return load_channel(copy, row.format, (int)channel);
}

INLINE ints alphas_at(mask_row row, int x) {
    return levels_at(row, x, RBAR_CHANNEL_A);
}

// True in the lanes whose pixels are in the row.
INLINE ints in_row(mask_row row, int x) {
    return first_lanes(row.width - x);
}

// Joins the conditions on the two halves of a vector.
INLINE ints join_conditions(const longs halves[2]) {
    return lanes_of_bits(dlane_bits(halves[0]) | dlane_bits(halves[1]) << HALF_LANES);
}

#endif
