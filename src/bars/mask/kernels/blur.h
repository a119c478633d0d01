// Blurs a stretch of orders by its running sums.
#include "bars/mask/kernels.h"
#include "raster/doubles.h"
#include "raster/words.h"

enum {
    // Values are added up this long after they are blurred, so that neither waits for the other.
    SUM_LAG = 8 * HALF_LANES,
};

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

// The running sums at the last vector of values, and what the next one needs of it.
typedef struct {
    doubles sums, values, pairs;
} running_sums;

// Each lane gains the HALF_LANES values that end with its own.
INLINE void add_up(running_sums *running, doubles values, double *sums) {
#if LANES == 8
    const doubles two_back = _mm256_permute2f128_pd(running->values, values, 0x21);
    const doubles pairs = values + _mm256_shuffle_pd(two_back, values, 5);
    running->sums += pairs + _mm256_permute2f128_pd(running->pairs, pairs, 0x21);
    running->pairs = pairs;
#else
    running->sums += values + (doubles){running->values[1], values[0]};
#endif
    running->values = values;
    dstore(sums, running->sums);
}

// Sets sums[i] to the sum of the first i values, going on from those before `from`.
INLINE void sum_up(const float *values, int count, running_sums *running, ptrdiff_t from,
                   double *sums) {
    for (ptrdiff_t i = from; i < count; i += HALF_LANES)
        add_up(running, load_as_doubles(values + i), sums + i + 1);
    // Sums that round have to be added one by one, to be the same for every width of vector.
    double sum = sums[0] = 0;
    if (!sums_are_exact(values, count))
        for (int i = 0; i < count; i++)
            sums[i + 1] = sum += values[i];
}

INLINE doubles load_every_other(const double *from) {
#if LANES == 8
    return _mm256_permute4x64_pd(_mm256_unpacklo_pd(dload(from), dload(from + 4)),
                                 _MM_SHUFFLE(3, 1, 2, 0));
#else
    return (doubles){from[0], from[2]};
#endif
}

// A stretch, which a vector of zeros follows, and its sums.
typedef struct {
    float *values;
    int count, radius;
    const double *sums;
    double *next_sums; // of the blurred values
} blur_pass;

// The window narrows evenly toward the ends, so a straight ramp stays as it is. A window starts at
// the first value, or ends at the last, or is whole. Lanes beyond the stretch get a mean of 0.
INLINE doubles means_near_an_end(blur_pass pass, ptrdiff_t i) {
    const doubles before = dcounting((double)i), after = (pass.count - 1) - before;
    const doubles reach = dmin(dmin(before, after), dsplat(pass.radius));
    const double *sums = pass.sums;
    const doubles from_first = load_every_other(sums + min64(2 * i + 1, pass.count));
    const doubles to_last =
        sums[pass.count] - load_every_other(sums + max64(2 * i + 1 - pass.count, -LANES));
    const doubles whole = dload(sums + min64(i + pass.radius + 1, pass.count)) -
                          dload(sums + max64(i - pass.radius, -LANES));
    const doubles total =
        dchoose(reach == before, from_first, dchoose(reach == after, to_last, whole));
    return donly(after >= 0, total / (reach + reach + 1));
}

INLINE doubles whole_means(blur_pass pass, ptrdiff_t i) {
    return (dload(pass.sums + i + pass.radius + 1) - dload(pass.sums + i - pass.radius)) /
           (double)(2 * pass.radius + 1);
}

INLINE void move_toward(blur_pass pass, ptrdiff_t i, doubles means, double amount,
                        running_sums *next) {
    const doubles moved = dlerp(load_as_doubles(pass.values + i), means, dsplat(amount));
    store_as_floats(pass.values + i, moved);
    if (next && i >= SUM_LAG)
        add_up(next, load_as_doubles(pass.values + i - SUM_LAG), pass.next_sums + i - SUM_LAG + 1);
}

// Moves each value toward the mean around it, or away for a negative `amount`. Adding up for the
// next pass, if there is one, fills the time that dividing takes.
INLINE void blur(blur_pass pass, double amount, running_sums *next) {
    ptrdiff_t i = 0;
    for (; i < mini(pass.radius, pass.count); i += HALF_LANES)
        move_toward(pass, i, means_near_an_end(pass, i), amount, next);
    for (; i + HALF_LANES + pass.radius <= pass.count; i += HALF_LANES)
        move_toward(pass, i, whole_means(pass, i), amount, next);
    for (; i < pass.count; i += HALF_LANES)
        move_toward(pass, i, means_near_an_end(pass, i), amount, next);
    if (next)
        sum_up(pass.values, pass.count, next, (ptrdiff_t)max64(i - SUM_LAG, 0), pass.next_sums);
}

static void blur_stretch(float *values, int count, int radius, double *const sums[2]) {
    sum_up(values, count, &(running_sums){0}, 0, sums[0]);
    for (int n = 0; n < 2; n++)
        blur((blur_pass){values, count, radius, sums[n], sums[1 - n]}, 1, &(running_sums){0});
    // Each blur shifts a curved ramp toward the inside of its bend, and this takes both back.
    blur((blur_pass){values, count, radius, sums[0], NULL}, -2, NULL);
}
