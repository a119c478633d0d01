// Blurs a stretch of orders by its running sums.
#include "bars/mask/kernels.h"
#include "raster/doubles.h"
#include "raster/words.h"

// Whether every sum of these values is exact in a double, so that they may be added in any order.
// Each is a multiple of some power of two above least / 2^24, and a double holds 2^53 of those.
INLINE bool sums_are_exact(const float *values, int count) {
    ints least = isplat(INT32_MAX), most = {0}; // magnitudes are in the order of their bits
    for (int i = 0; i < count; i += LANES) {
        const ints magnitude = (ints)vabs(load(values + i));
        least = imin(least, (magnitude - 1) & INT32_MAX); // zero does not count
        most = imax(most, magnitude);
    }
    const floats bounds = (floats)(ints){least_lane(least), greatest_lane(most)};
    return !(bounds[1] * (float)count > bounds[0] * 0x1p28F);
}

// Each lane plus those before it.
INLINE doubles running_sums(doubles values) {
#if LANES == 8
    const doubles pairs = values + _mm256_unpacklo_pd(dsplat(0), values);
    const doubles totals = _mm256_unpackhi_pd(pairs, pairs);
    return pairs + _mm256_permute2f128_pd(totals, totals, 0x08);
#else
    return values + (doubles){0, values[0]};
#endif
}

// Sets sums[i] to the sum of the first i values, as adding them one by one gives it.
INLINE void sum_up(const float *values, int count, double *sums) {
    sums[0] = 0;
    if (!sums_are_exact(values, count)) {
        double sum = 0;
        for (int i = 0; i < count; i++)
            sums[i + 1] = sum += values[i];
        return;
    }
    doubles before = {0};
    for (int i = 0; i < count; i += HALF_LANES) {
        const doubles running = running_sums(load_as_doubles(values + i));
        dstore(sums + i + 1, before + running);
        before += running[HALF_LANES - 1];
    }
}

INLINE void move_toward(float *values, doubles means, double amount) {
    store_as_floats(values, dlerp(load_as_doubles(values), means, dsplat(amount)));
}

// Where the window is narrowed. Lanes beyond the stretch get a mean of 0.
INLINE doubles means_near_an_end(const double *sums, int count, int radius, int first) {
    doubles totals = {0}, widths = {0};
#pragma GCC unroll 4
    for (int lane = 0; lane < HALF_LANES; lane++) {
        const int i = first + lane, reach = mini(radius, mini(i, count - 1 - i));
        totals[lane] = i < count ? sums[i + reach + 1] - sums[i - reach] : 0;
        widths[lane] = i < count ? 2 * reach + 1 : 1;
    }
    return totals / widths;
}

// Moves each value toward the mean around it, or away for a negative `amount`. The window narrows
// evenly toward the ends, so a straight ramp stays as it is. A vector of zeros follows the values.
INLINE void blur(float *values, int count, int radius, double amount, double *sums) {
    sum_up(values, count, sums);
    const double width = 2 * radius + 1;
    int i = 0;
    for (; i < mini(radius, count); i += HALF_LANES)
        move_toward(values + i, means_near_an_end(sums, count, radius, i), amount);
    for (; i + HALF_LANES + radius <= count; i += HALF_LANES)
        move_toward(values + i, (dload(sums + i + radius + 1) - dload(sums + i - radius)) / width,
                    amount);
    for (; i < count; i += HALF_LANES)
        move_toward(values + i, means_near_an_end(sums, count, radius, i), amount);
}
