// Packs the four texels of each bilinear tap of a tile into one entry.
#ifndef RBAR_BARS_ORB_KERNELS_NEIGHBOURS_H
#define RBAR_BARS_ORB_KERNELS_NEIGHBOURS_H

#include "raster/simd.h"

// Joins to each entry the one in the same place of `neighbours`, `shift` bits up.
INLINE void join_vector(uint32_t *entries, const uint32_t *neighbours, int shift) {
    store_pixels(entries, load_pixels(entries) | load_pixels(neighbours) << shift);
}

INLINE void join_right(uint32_t *row, int size) {
    const uint32_t first = row[0];
    int x = 0;
    for (; x + LANES < size; x += LANES)
        join_vector(row + x, row + x + 1, 8);
    for (; x < size; x++)
        row[x] |= (x + 1 < size ? row[x + 1] : first) << 8;
}

static void join_neighbours(uint32_t *tile, int bits) {
    const int size = 1 << bits, count = size * size;
    for (int i = 0; i < count; i += size)
        join_right(tile + i, size);
    // The last row finds the first already joined, but the shift drops what was added to that.
    for (int i = 0; i < count; i += LANES)
        join_vector(tile + i, tile + ((i + size) & (count - 1)), 16);
}

#endif
