// Vectors of LANES numbers, in which every kernel is written. The including file sets LANES.
//
// Each operation gives in each lane exactly what its plain form gives, so the width and the
// intrinsics change the speed and never a pixel.
#ifndef RBAR_RASTER_SIMD_H
#define RBAR_RASTER_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 4
#endif

#if LANES == 16
#define X86(name) _mm512_##name
#elif LANES == 8
#define X86(name) _mm256_##name
#elif LANES == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define X86(name) _mm_##name
#elif LANES == 4 && defined(__wasm_simd128__)
#define WASM(name) __builtin_wasm_##name
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES))); // comparing gives -1 or 0 in these
typedef uint32_t pixels __attribute__((vector_size(4 * LANES)));

INLINE floats splat(float value) {
    return value - (floats){0};
}

INLINE floats load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}

INLINE pixels load_pixels(const void *from) {
    pixels value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store_pixels(void *to, pixels value) {
    memcpy(to, &value, sizeof value);
}

// Reads no more than `count` values. The lanes beyond them are 0.
INLINE pixels load_first(const void *from, int count) {
    if (count >= LANES)
        return load_pixels(from);
    pixels value = {0};
    memcpy(&value, from, (size_t)count * 4);
    return value;
}

INLINE ints lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ints)load_pixels(numbers);
}

// True in the first `count` lanes.
INLINE ints first_lanes(int count) {
    return lane_numbers() < count;
}

// The inverse of lane_bits(). Bits beyond the lanes do not count.
INLINE ints lanes_of_bits(unsigned bits) {
#if LANES == 16
    return (ints)_mm512_movm_epi32((__mmask16)bits);
#else
    static const uint32_t weights[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (load_pixels(weights) & bits) == load_pixels(weights);
#endif
}

INLINE floats choose(ints condition, floats yes, floats no) {
    return (floats)((condition & (ints)yes) | (~condition & (ints)no));
}

// One bit for each lane of a condition.
INLINE unsigned lane_bits(ints condition) {
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)condition);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((floats)condition);
#elif defined(WASM)
    return (unsigned)WASM(bitmask_i32x4)(condition);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)condition[lane] & (1U << lane);
    return bits;
#endif
}

// One bit for each lane that is negative.
INLINE unsigned sign_bits(ints value) {
#ifdef X86
    return lane_bits(value);
#else
    return lane_bits(value < 0);
#endif
}

INLINE bool in_all_lanes(ints condition) {
    return lane_bits(condition) == (1U << LANES) - 1;
}

INLINE floats vmin(floats a, floats b) {
#ifdef X86
    return X86(min_ps)(a, b);
#elif defined(WASM)
    return WASM(pmin_f32x4)(b, a);
#else
    return choose(a < b, a, b);
#endif
}

INLINE floats vmax(floats a, floats b) {
#ifdef X86
    return X86(max_ps)(a, b);
#elif defined(WASM)
    return WASM(pmax_f32x4)(b, a);
#else
    return choose(a > b, a, b);
#endif
}

// NaN gives `low`.
INLINE floats vclamp(floats value, float low, float high) {
    return vmin(vmax(value, splat(low)), splat(high));
}

INLINE floats saturate(floats value) {
    return vclamp(value, 0, 1);
}

INLINE floats vlerp(floats a, floats b, floats t) {
    return a + (b - a) * t;
}

INLINE floats vabs(floats value) {
    return (floats)((ints)value & INT32_MAX);
}

INLINE floats vsqrt(floats value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#elif defined(WASM)
    return WASM(sqrt_f32x4)(value);
#else
    for (int lane = 0; lane < LANES; lane++)
        value[lane] = sqrtf(value[lane]);
    return value;
#endif
}

INLINE floats to_floats(ints value) {
    return __builtin_convertvector(value, floats);
}

// Processors disagree on what is out of range, so clamp first.
INLINE ints truncate_to_ints(floats value) {
    return __builtin_convertvector(value, ints);
}

// For values that fit an int.
INLINE floats vfloor(floats value) {
#if LANES >= 8
    return X86(floor_ps)(value);
#elif defined(WASM)
    return WASM(floor_f32x4)(value);
#else
    const ints whole = truncate_to_ints(value);
    return to_floats(whole + (to_floats(whole) > value));
#endif
}

// What lies above the whole number below. From 2^23 on, a float has nothing there.
INLINE floats fraction(floats value) {
    const floats bounded = vclamp(value, -0x1p23F, 0x1p23F);
    return bounded - vfloor(bounded);
}

// The gather instruction gains little, and is far slower under the microcode that mends Downfall.
// The lanes are written out, since for WebAssembly clang keeps a loop over them, through memory.
INLINE pixels gather(const uint32_t *table, ints index) {
#define FOUR_ENTRIES(i)                                                                            \
    table[index[i]], table[index[(i) + 1]], table[index[(i) + 2]], table[index[(i) + 3]]
#if LANES == 16
    return (pixels){FOUR_ENTRIES(0), FOUR_ENTRIES(4), FOUR_ENTRIES(8), FOUR_ENTRIES(12)};
#elif LANES == 8
    return (pixels){FOUR_ENTRIES(0), FOUR_ENTRIES(4)};
#elif LANES == 4
    return (pixels){FOUR_ENTRIES(0)};
#else
    return (pixels){table[index[0]]};
#endif
}

// The same for indices below LANES, where one shuffle does it. That many entries must be there.
INLINE floats gather_near(const float *table, ints index) {
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, load(table));
#elif LANES == 8
    return _mm256_permutevar8x32_ps(load(table), (__m256i)index);
#else
    return (floats)gather((const uint32_t *)table, index);
#endif
}

// The entries at the indices, and those after them.
INLINE void gather_pairs(const uint32_t *table, const ints *index, pixels *first, pixels *second) {
#if LANES == 8
    // One load fetches both. The lanes are taken in the order that lets one shuffle part them.
#define TWO_PAIRS(i)                                                                               \
    _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)(table + (*index)[i]))),           \
                 (const void *)(table + (*index)[(i) + 1]))
    const floats low = _mm256_set_m128(TWO_PAIRS(4), TWO_PAIRS(0)),
                 high = _mm256_set_m128(TWO_PAIRS(6), TWO_PAIRS(2));
    *first = (pixels)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0));
    *second = (pixels)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1));
#else
    *first = gather(table, *index);
    *second = gather(table + 1, *index);
#endif
}

// Where in a pixel's word its nth byte lies.
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BYTE_SHIFT(n) (24 - 8 * (n))
#else
#define BYTE_SHIFT(n) (8 * (n))
#endif

typedef struct {
    floats r, g, b, a;
} colors;

// A channel from 0 to 255.
INLINE floats channel_of(pixels value, int channel) {
#if LANES == 8
    // One byte shuffle does for a shift and a mask. A set top bit in its pattern gives 0.
    if (channel == 1 || channel == 2) {
        const pixels pattern =
            (pixels){0, 4, 8, 12, 0, 4, 8, 12} + (0x80808000U + (unsigned)channel);
        return to_floats((ints)_mm256_shuffle_epi8((__m256i)value, (__m256i)pattern));
    }
#endif
    return to_floats((ints)(value >> BYTE_SHIFT(channel) & 255));
}

INLINE bool all_opaque(pixels value) {
    return in_all_lanes(value >> BYTE_SHIFT(3) << 24 == 0xff000000U);
}

INLINE bool all_clear(pixels value) {
    return in_all_lanes((value & 255U << BYTE_SHIFT(3)) == 0);
}

// Straight bytes as a premultiplied colour from 0 to 1.
INLINE colors unpack_premultiplied(pixels value) {
    const floats alpha = channel_of(value, 3) * (1.0F / 255), scale = alpha * (1.0F / 255);
    return (colors){channel_of(value, 0) * scale, channel_of(value, 1) * scale,
                    channel_of(value, 2) * scale, alpha};
}

INLINE colors splat_color(const float color[4]) {
    return (colors){splat(color[0]), splat(color[1]), splat(color[2]), splat(color[3])};
}

INLINE colors colors_add(colors a, colors b) {
    return (colors){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

INLINE colors colors_multiply(colors a, colors b) {
    return (colors){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

INLINE colors colors_scale(colors a, floats factor) {
    return (colors){a.r * factor, a.g * factor, a.b * factor, a.a * factor};
}

#endif
