// More operations on vectors of integers, for the kernels that read and write whole images.
#ifndef RBAR_RASTER_WORDS_H
#define RBAR_RASTER_WORDS_H

#include "raster/doubles.h"
#include "raster/simd.h"

INLINE ints isplat(int32_t value) {
    return value + (ints){0};
}

INLINE ints ichoose(ints condition, ints yes, ints no) {
    return (condition & yes) | (~condition & no);
}

INLINE ints imin(ints a, ints b) {
#if LANES == 8
    return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return ichoose(a < b, a, b);
#endif
}

INLINE ints imax(ints a, ints b) {
#if LANES == 8
    return (ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return ichoose(a > b, a, b);
#endif
}

INLINE ints idistance(ints a, ints b) {
    const ints difference = a - b;
    return imax(difference, -difference);
}

// What moves values between lanes is written only for four and eight of them.
#if LANES <= 8

// Swaps each lane with the one that is 1, 2 or 4 lanes away.
INLINE ints swap_lanes(ints value, int apart) {
#if LANES == 8
    if (apart == 4)
        return (ints)_mm256_permute2x128_si256((__m256i)value, (__m256i)value, 1);
    return (ints)(apart == 2 ? _mm256_shuffle_epi32((__m256i)value, _MM_SHUFFLE(1, 0, 3, 2))
                             : _mm256_shuffle_epi32((__m256i)value, _MM_SHUFFLE(2, 3, 0, 1)));
#else
    return apart == 2 ? (ints){value[2], value[3], value[0], value[1]}
                      : (ints){value[1], value[0], value[3], value[2]};
#endif
}

INLINE ints iadd(ints a, ints b) {
    return a + b;
}

// Defines a function that combines all the lanes of a vector.
#define DEFINE_FOLD(name, scalar, vector, combine)                                                 \
    INLINE scalar name(vector value) {                                                             \
        value = combine(value, (vector)swap_lanes((ints)value, 1));                                \
        value = combine(value, (vector)swap_lanes((ints)value, 2));                                \
        return LANES == 4 ? value[0] : combine(value, (vector)swap_lanes((ints)value, 4))[0];      \
    }

DEFINE_FOLD(least_lane, int32_t, ints, imin)
DEFINE_FOLD(greatest_lane, int32_t, ints, imax)
DEFINE_FOLD(sum_of_lanes, int32_t, ints, iadd)
DEFINE_FOLD(lowest_lane, float, floats, vmin)
DEFINE_FOLD(highest_lane, float, floats, vmax)

// The first (0) or the second (1) half of a vector.
INLINE doubles widen_ints(ints value, int half) {
#if LANES == 8
    return ints_to_doubles((half_ints)(half ? _mm256_extracti128_si256((__m256i)value, 1)
                                            : _mm256_castsi256_si128((__m256i)value)));
#else
    return ints_to_doubles(half ? (half_ints){value[2], value[3]}
                                : (half_ints){value[0], value[1]});
#endif
}

// Rounds toward zero. The values must fit an int.
INLINE ints narrow_to_ints(doubles first, doubles second) {
    const half_ints a = dtruncate(first), b = dtruncate(second);
#if LANES == 8
    return (ints)_mm256_set_m128i((__m128i)b, (__m128i)a);
#else
    return (ints){a[0], a[1], b[0], b[1]};
#endif
}

// Every other one of the words of two vectors, from the first (0) or from the second (1).
INLINE pixels every_other(pixels a, pixels b, int first) {
#if LANES == 8
    const floats mixed = first ? _mm256_shuffle_ps((floats)a, (floats)b, _MM_SHUFFLE(3, 1, 3, 1))
                               : _mm256_shuffle_ps((floats)a, (floats)b, _MM_SHUFFLE(2, 0, 2, 0));
    return (pixels)_mm256_permute4x64_pd((__m256d)mixed, _MM_SHUFFLE(3, 1, 2, 0));
#else
    return first ? (pixels){a[1], a[3], b[1], b[3]} : (pixels){a[0], a[2], b[0], b[2]};
#endif
}

#endif

// Writes no more than `count` values.
INLINE void store_first(void *to, pixels value, int count) {
    if (count >= LANES)
        store_pixels(to, value);
    else // a copy, or the value would pass through the stack in either case
        memcpy(to, (pixels[]){value}, (size_t)count * 4);
}

// The nth byte of each word, as it lies in memory.
INLINE ints byte_of(pixels value, int n) {
    return (ints)(value >> BYTE_SHIFT(n) & 255);
}

// Rounded down. Floats give the very quotient while `dividend + divisor` is below 2^24.
INLINE ints quotient_of(ints dividend, ints divisor) {
    return truncate_to_ints(to_floats(dividend) / to_floats(divisor));
}

// Two 16-bit numbers for each pixel. Small products are cheapest in these.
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
