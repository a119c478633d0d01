// Vectors of doubles, for kernels that must give the very bits of a formula in plain doubles.
//
// A register holds half as many doubles as floats, so a kernel takes a vector of floats in halves.
#ifndef RBAR_RASTER_DOUBLES_H
#define RBAR_RASTER_DOUBLES_H

#include "core/maths.h"
#include "raster/simd.h"

#define HALF_LANES (LANES / 2)

typedef double doubles __attribute__((vector_size(8 * HALF_LANES)));
typedef __typeof__((doubles){0} < 0) longs; // comparing gives -1 or 0 in these
typedef float half_floats __attribute__((vector_size(4 * HALF_LANES)));
typedef int32_t half_ints __attribute__((vector_size(4 * HALF_LANES)));
typedef uint32_t half_words __attribute__((vector_size(4 * HALF_LANES)));

INLINE doubles dsplat(double value) {
    return value - (doubles){0};
}

INLINE doubles dload(const double *from) {
    doubles value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void dstore(double *to, doubles value) {
    memcpy(to, &value, sizeof value);
}

// `first`, and the whole steps after it.
INLINE doubles dcounting(double first) {
    static const double steps[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return dload(steps) + first;
}

INLINE doubles dchoose(longs condition, doubles yes, doubles no) {
#if LANES == 8
    return _mm256_blendv_pd(no, yes, (doubles)condition);
#else
    return (doubles)((condition & (longs)yes) | (~condition & (longs)no));
#endif
}

// The value where the condition holds, and else 0.
INLINE doubles donly(longs condition, doubles value) {
    return (doubles)(condition & (longs)value);
}

// One bit for each lane of a condition.
INLINE unsigned dlane_bits(longs condition) {
#if LANES == 16
    return _mm512_movepi64_mask((__m512i)condition);
#elif defined(X86)
    return (unsigned)X86(movemask_pd)((doubles)condition);
#elif defined(WASM)
    return (unsigned)WASM(bitmask_i64x2)(condition);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < HALF_LANES; lane++)
        bits |= (unsigned)condition[lane] & (1U << lane);
    return bits;
#endif
}

INLINE bool in_all_dlanes(longs condition) {
    return dlane_bits(condition) == (1U << HALF_LANES) - 1;
}

INLINE doubles dmin(doubles a, doubles b) {
#ifdef X86
    return X86(min_pd)(a, b);
#elif defined(WASM)
    return WASM(pmin_f64x2)(b, a);
#else
    return dchoose(a < b, a, b);
#endif
}

INLINE doubles dmax(doubles a, doubles b) {
#ifdef X86
    return X86(max_pd)(a, b);
#elif defined(WASM)
    return WASM(pmax_f64x2)(b, a);
#else
    return dchoose(a > b, a, b);
#endif
}

// NaN gives `low`.
INLINE doubles dclamp(doubles value, double low, double high) {
    return dmin(dmax(value, dsplat(low)), dsplat(high));
}

INLINE doubles dlerp(doubles a, doubles b, doubles t) {
    return a + (b - a) * t;
}

INLINE doubles dsmoothstep(double low, double high, doubles value) {
    const doubles t = dclamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

INLINE doubles dabs(doubles value) {
    return (doubles)((longs)value & INT64_MAX);
}

INLINE doubles dsqrt(doubles value) {
#ifdef X86
    return X86(sqrt_pd)(value);
#elif defined(WASM)
    return WASM(sqrt_f64x2)(value);
#else
    for (int lane = 0; lane < HALF_LANES; lane++)
        value[lane] = sqrt(value[lane]);
    return value;
#endif
}

// gcc converts to a wider type lane by lane, unless it is told the instruction.
INLINE doubles floats_to_doubles(half_floats value) {
#if LANES >= 8
    return X86(cvtps_pd)(value);
#else
    return __builtin_convertvector(value, doubles);
#endif
}

INLINE half_floats doubles_to_floats(doubles value) {
    return __builtin_convertvector(value, half_floats);
}

INLINE doubles ints_to_doubles(half_ints value) {
#if LANES == 16
    return _mm512_cvtepi32_pd((__m256i)value);
#elif LANES == 8
    return _mm256_cvtepi32_pd((__m128i)value);
#else
    return __builtin_convertvector(value, doubles);
#endif
}

// Processors disagree on what is out of range, so clamp first.
INLINE half_ints dtruncate(doubles value) {
    return __builtin_convertvector(value, half_ints);
}

// For values that fit an int.
INLINE doubles dfloor(doubles value) {
#if LANES >= 8
    return X86(floor_pd)(value);
#elif defined(WASM)
    return WASM(floor_f64x2)(value);
#else
    const doubles whole = ints_to_doubles(dtruncate(value));
    return whole - donly(whole > value, dsplat(1));
#endif
}

INLINE doubles load_as_doubles(const float *from) {
    half_floats value;
    memcpy(&value, from, sizeof value);
    return floats_to_doubles(value);
}

INLINE doubles load_ints_as_doubles(const int32_t *from) {
    half_ints value;
    memcpy(&value, from, sizeof value);
    return ints_to_doubles(value);
}

INLINE void store_as_floats(float *to, doubles value) {
    const half_floats rounded = doubles_to_floats(value);
    memcpy(to, &rounded, sizeof rounded);
}

// The first (0) or the second (1) half of a vector.
INLINE doubles widen(floats value, int half) {
    half_floats halves[2];
    memcpy(halves, &value, sizeof value);
    return floats_to_doubles(halves[half]);
}

INLINE floats narrow(doubles first, doubles second) {
    const half_floats a = doubles_to_floats(first);
    const half_floats b = doubles_to_floats(second);
#if LANES == 16
    return _mm512_insertf32x8(_mm512_castps256_ps512(a), b, 1);
#elif LANES == 8
    return _mm256_set_m128(b, a);
#else
    return (floats){a[0], a[1], b[0], b[1]};
#endif
}

typedef struct {
    doubles x, y;
} vec2s;

INLINE vec2s vec2s_scale(vec2s a, doubles factor) {
    return (vec2s){a.x * factor, a.y * factor};
}

INLINE doubles vec2s_dot(vec2s a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

INLINE doubles vec2s_length(vec2s a) {
    return dsqrt(a.x * a.x + a.y * a.y);
}

#endif
