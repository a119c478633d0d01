// Vectors of 16-bit numbers, in which small products are cheapest.
#ifndef RBAR_RASTER_SHORTS_H
#define RBAR_RASTER_SHORTS_H

#include "raster/simd.h"

// Both halves of each pixel's word.
typedef uint16_t shorts __attribute__((vector_size(4 * LANES)));

typedef uint16_t packed_shorts __attribute__((vector_size(2 * LANES)));

// Reads a uint16_t into each lane.
INLINE pixels load_shorts(const void *from) {
#if LANES == 8
    return (pixels)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
#else
    packed_shorts packed;
    memcpy(&packed, from, sizeof packed);
    return __builtin_convertvector(packed, pixels);
#endif
}

// Writes the low 16 bits of each lane.
INLINE void store_shorts(void *to, pixels value) {
    const packed_shorts packed = __builtin_convertvector(value, packed_shorts);
    memcpy(to, &packed, sizeof packed);
}

#endif
