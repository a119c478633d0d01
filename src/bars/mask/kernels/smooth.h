// Smooths a field. The first part blurs a stretch of orders by its running sums.
#ifndef RBAR_BARS_MASK_KERNELS_SMOOTH_H
#define RBAR_BARS_MASK_KERNELS_SMOOTH_H

#include "bars/mask/kernels.h"
#include "raster/words.h"

// Values with no jump between them. Blurring keeps them within their bounds.
typedef struct {
    float *values;
    int count;
    float low, high;
} line_stretch;

// Whether every sum of the values is exact in a double, so that they may be added in any order.
// Each is a multiple of some power of two above least / 2^24, and a double holds 2^53 of those.
INLINE bool sums_are_exact(line_stretch stretch) {
    const float least = maxf(stretch.high, -stretch.low) * (float)stretch.count * 0x1p-28F;
    ints is_too_small = {0};
    for (int i = 0; i < stretch.count && stretch.low < least; i += LANES) {
        const floats size = vabs(load(stretch.values + i));
        is_too_small |= (size < least) & (size > 0);
    }
    return !lane_bits(is_too_small);
}

// The running sums at the last vector of values, and what the next one needs of it.
typedef struct {
    doubles sums, values, pairs, fours;
} running_sums;

// Each lane gains the HALF_LANES values that end with its own.
INLINE void add_up(running_sums *running, doubles values, double *sums) {
#if LANES == 16
#define LANES_BACK(now, before, count)                                                             \
    (doubles) _mm512_alignr_epi64((__m512i)(now), (__m512i)(before), HALF_LANES - (count))
    const doubles pairs = values + LANES_BACK(values, running->values, 1);
    const doubles fours = pairs + LANES_BACK(pairs, running->pairs, 2);
    running->sums += fours + LANES_BACK(fours, running->fours, 4);
    running->pairs = pairs;
    running->fours = fours;
#elif LANES == 8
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

// Sets sums[i] to the sum of the first i values.
INLINE void sum_up(line_stretch stretch, double *sums) {
    double sum = sums[0] = 0;
    if (sums_are_exact(stretch)) {
        running_sums running = {0};
        for (ptrdiff_t i = 0; i < stretch.count; i += HALF_LANES)
            add_up(&running, load_as_doubles(stretch.values + i), sums + i + 1);
        return;
    }
    // Sums that round have to be added one by one, to be the same for every width of vector.
    for (int i = 0; i < stretch.count; i++)
        sums[i + 1] = sum += stretch.values[i];
}

INLINE doubles load_every_other(const double *from) {
#if LANES == 16
    return _mm512_permutex2var_pd(dload(from), _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14),
                                  dload(from + 8));
#elif LANES == 8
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

INLINE void move_toward(blur_pass pass, ptrdiff_t i, doubles means, double amount) {
    store_as_floats(pass.values + i,
                    dlerp(load_as_doubles(pass.values + i), means, dsplat(amount)));
}

// Moves each value toward the mean around it, or away for a negative `amount`.
INLINE void blur(line_stretch stretch, int radius, double amount, double *sums) {
    const blur_pass pass = {stretch.values, stretch.count, radius, sums};
    sum_up(stretch, sums);
    const int first = (mini(radius, pass.count) + HALF_LANES - 1) & -HALF_LANES;
    const int end = maxi((pass.count - radius) & -HALF_LANES, first);
    const int middle = (first + end) / 2 & -HALF_LANES;
    // The ends take long, and would hold up the sums if they came first or last.
    for (ptrdiff_t i = first; i < middle; i += HALF_LANES)
        move_toward(pass, i, whole_means(pass, i), amount);
    for (ptrdiff_t i = 0; i < first; i += HALF_LANES)
        move_toward(pass, i, means_near_an_end(pass, i), amount);
    for (ptrdiff_t i = end; i < pass.count; i += HALF_LANES)
        move_toward(pass, i, means_near_an_end(pass, i), amount);
    for (ptrdiff_t i = middle; i < end; i += HALF_LANES)
        move_toward(pass, i, whole_means(pass, i), amount);
}

INLINE void blur_stretch(line_stretch stretch, int radius, double *sums) {
    for (int n = 0; n < 2; n++)
        blur(stretch, radius, 1, sums);
    // Each blur shifts a curved ramp toward the inside of its bend, and this takes both back.
    blur(stretch, radius, -2, sums);
}

// ---- Smooths a field along its rows, and then along its columns.

enum {
    SMALLEST_RADIUS = 4, // enough to level dither
    LARGEST_RADIUS = 128,
    FLOATS_IN_CACHE_LINE = 16,
    ROWS_AHEAD = 8, // that are fetched while columns are copied
};

// One bit for each value that goes on to the next without a jump.
INLINE unsigned links_at(const float *values, float step) {
    return lane_bits(vabs(load(values + 1) - load(values)) < 2.5F * step);
}

// The first stretch of two or more from `from` on, or an empty one at the end.
INLINE line_stretch next_stretch(float *values, int from, int count, float step) {
    while (from < count && !links_at(values + from, step))
        from += LANES;
    if (from >= count)
        return (line_stretch){values + count, .count = 0};
    from += __builtin_ctz(links_at(values + from, step));
    floats low = splat(values[from]), high = low;
    int at = from;
    for (; links_at(values + at, step) == (1U << LANES) - 1; at += LANES) {
        low = vmin(low, load(values + at));
        high = vmax(high, load(values + at));
    }
    const int rest = __builtin_ctz(~links_at(values + at, step)) + 1;
    const floats last = choose(first_lanes(rest), load(values + at), low);
    low = vmin(low, last);
    high = vmax(high, last);
#if LANES == 16
    return (line_stretch){values + from, at + rest - from, _mm512_reduce_min_ps(low),
                          _mm512_reduce_max_ps(high)};
#else
    return (line_stretch){values + from, at + rest - from, lowest_lane(low), highest_lane(high)};
#endif
}

// Blurs by about the length of the stairs.
INLINE void smooth_stretch(line_stretch stretch, float step, const smoothing_memory *memory) {
    const float stair = (float)stretch.count * step / (stretch.high - stretch.low);
    const floats after = load(stretch.values + stretch.count);
    store(stretch.values + stretch.count, splat(0));
    blur_stretch(stretch, (int)clampf(stair, SMALLEST_RADIUS, LARGEST_RADIUS), memory->sums);
    store(stretch.values + stretch.count, after);
}

static void smooth_line(float *values, int count, float step, const smoothing_memory *memory) {
    for (int i = 0; i < LINE_PADDING; i += LANES)
        store(values + count + i, splat(NAN));
    for (int from = 0; from < count;) {
        const line_stretch stretch = next_stretch(values, from, count, step);
        if (stretch.high > stretch.low)
            smooth_stretch(stretch, step, memory);
        from = (int)(stretch.values - values) + stretch.count;
    }
}

typedef struct {
    float *first;
    ptrdiff_t stride;
} float_rows;

typedef float four_floats __attribute__((vector_size(16)));

INLINE void transpose_four(float_rows from, float_rows to) {
    four_floats in[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        memcpy(&in[i], from.first + i * from.stride, sizeof in[i]);
#ifdef X86
    _MM_TRANSPOSE4_PS(in[0], in[1], in[2], in[3]);
#endif
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
#ifdef X86
        const four_floats out = in[i];
#else
        const four_floats out = {in[0][i], in[1][i], in[2][i], in[3][i]};
#endif
        memcpy(to.first + i * to.stride, &out, sizeof out);
    }
}

// Copies `count` columns of a field into lines, or back.
INLINE void copy_columns(float_rows field, int count, int height, float_rows lines, bool back) {
    const int whole_count = count & -4, whole_height = height & -4;
    for (int y = 0; y < whole_height; y += 4) {
        // No processor foresees steps from row to row.
        for (int ahead = y + ROWS_AHEAD; ahead < mini(y + ROWS_AHEAD + 4, height); ahead++)
            for (int x = count - 1; x >= 0; x -= FLOATS_IN_CACHE_LINE)
                __builtin_prefetch(field.first + ahead * field.stride + x);
#pragma GCC unroll 4
        for (int x = 0; x < whole_count; x += 4) {
            const float_rows in_field = {field.first + y * field.stride + x, field.stride};
            const float_rows in_lines = {lines.first + x * lines.stride + y, lines.stride};
            transpose_four(back ? in_lines : in_field, back ? in_field : in_lines);
        }
    }
    for (int y = 0; y < height; y++) {
        for (int x = y < whole_height ? whole_count : 0; x < count; x++) {
            float *in_field = field.first + y * field.stride + x;
            float *in_lines = lines.first + x * lines.stride + y;
            *(back ? in_field : in_lines) = *(back ? in_lines : in_field);
        }
    }
}

// memcpy() is several times slower on some processors if the rows are whole pages apart.
INLINE void copy_row(float *to, const float *from, int count) {
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        store(to + x, load(from + x));
    memcpy(to + x, from + x, (size_t)(count - x) * sizeof *to);
}

static void smooth_rows(const order_field *field, const smoothing_memory *memory) {
    const size_t size = (size_t)field->width * sizeof(float);
    for (int y = 0, end; y < field->height; y = end) {
        // A ramp from side to side has the same row many times.
        const float *row = field_texel(field, 0, y);
        end = y + 1;
        while (end < field->height && memcmp(row, field_texel(field, 0, end), size) == 0)
            end++;
        copy_row(memory->lines, row, field->width);
        smooth_line(memory->lines, field->width, field->step, memory);
        for (int same = y; same < end; same++)
            copy_row(field_texel(field, 0, same), memory->lines, field->width);
    }
}

static void smooth_columns(const order_field *field, const smoothing_memory *memory) {
    const float_rows lines = {memory->lines, field->height + LINE_PADDING};
    for (int left = 0; left < field->width; left += LINES_AT_ONCE) {
        const float_rows columns = {field->order + left, field->width};
        const int count = mini(LINES_AT_ONCE, field->width - left);
        copy_columns(columns, count, field->height, lines, false);
        for (int i = 0; i < count; i++)
            smooth_line(lines.first + i * lines.stride, field->height, field->step, memory);
        copy_columns(columns, count, field->height, lines, true);
    }
}

static void smooth(const order_field *field, const smoothing_memory *memory) {
    smooth_rows(field, memory);
    smooth_columns(field, memory);
}

const smoothing_kernels SMOOTHING_TABLE = {.smooth = smooth};

#endif
