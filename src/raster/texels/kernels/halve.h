// Makes a texture's next level. Each colour is (sum + total / 2) / total over the texels that it
// covers, weighted by their alpha, which keeps the colours of transparent texels out.
#include "raster/doubles.h"
#include "raster/texels/level.h"
#include "raster/words.h"

// For the texels from `x` on of a halved row, the nth of those that each covers.
INLINE pixels load_covered(const uint32_t *row, int width, int x, int n) {
    const int from = 2 * x + (n & 2), count = width - from;
    const pixels second =
        count > LANES ? load_first(row + from + LANES, count - LANES) : (pixels){0};
    return every_other(load_first(row + from, count), second, n & 1);
}

// Red, green and blue times alpha, and alpha.
typedef struct {
    ints of[4];
} texel_sums;

INLINE void add_texels(texel_sums *sums, pixels texels, int weight) {
    const ints alpha = byte_of(texels, 3) * weight;
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
        sums->of[c] += byte_of(texels, c) * alpha;
    sums->of[3] += alpha;
}

// Equal weights cancel out. Every other byte has room for the sum of four.
INLINE pixels plain_mean(const pixels texels[4]) {
    const uint32_t other_bytes = 0x00ff00ff;
    pixels low = (pixels)isplat(0x00020002), high = low;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        low += texels[i] & other_bytes;
        high += texels[i] >> 8 & other_bytes;
    }
    return (low >> 2 & other_bytes) | (high >> 2 & other_bytes) << 8;
}

INLINE pixels mean_of_four(const pixels texels[4]) {
    if (all_opaque(texels[0] & texels[1] & texels[2] & texels[3]))
        return plain_mean(texels);
    if (in_all_lanes(byte_of(texels[0] | texels[1] | texels[2] | texels[3], 3) == 0))
        return (pixels){0};
    texel_sums sums = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        add_texels(&sums, texels[i], 1);
    const ints total = imax(sums.of[3], isplat(1));
    pixels mean = (pixels)(sums.of[3] + 2) >> 2 << BYTE_SHIFT(3);
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
        mean |= (pixels)quotient_of(sums.of[c] + (total >> 1), total) << BYTE_SHIFT(c);
    return mean;
}

static void halve_even_row(const texture_level *full, const texture_level *half, int y) {
    const uint32_t *upper = level_row(full, 2 * y), *lower = upper + full->stride;
    uint32_t *row = level_row(half, y);
    const int width = full->width;
    for (int x = 0; x < width / 2; x += LANES) {
        const pixels texels[4] = {
            load_covered(upper, width, x, 0), load_covered(upper, width, x, 1),
            load_covered(lower, width, x, 0), load_covered(lower, width, x, 1)};
        store_first(row + x, mean_of_four(texels), width / 2 - x);
    }
}

// How many texels of a line one texel of the halved line covers.
INLINE int covered_count(int size) {
    return size == 1 ? 1 : 2 + size % 2;
}

// How much of the nth of those. The weights add up to the size if it is odd, and else to 2.
INLINE ints covered_weight(int size, ints index, int n) {
    if (covered_count(size) < 3)
        return isplat(1);
    return n == 0 ? size / 2 - index : n == 1 ? isplat(size / 2) : index + 1;
}

// The same as texel_sums in two halves of doubles, which hold these sums of up to 2^42 exactly.
typedef struct {
    doubles of[4][2];
} wide_sums;

INLINE void add_column(wide_sums *sums, const texel_sums *column, ints weight) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        sums->of[i / 2][i % 2] += widen_ints(column->of[i / 2], i % 2) * widen_ints(weight, i % 2);
}

// Adding half of an odd total, instead of the whole number below that, passes no whole quotient.
INLINE pixels wide_mean(const wide_sums *sums, double area) {
    pixels mean = {0};
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) {
        doubles means[2];
#pragma GCC unroll 2
        for (int h = 0; h < 2; h++) {
            const doubles total = c < 3 ? dmax(sums->of[3][h], dsplat(1)) : dsplat(area);
            means[h] = (sums->of[c][h] + total * 0.5) / total;
        }
        mean |= (pixels)narrow_to_ints(means[0], means[1]) << BYTE_SHIFT(c);
    }
    return mean;
}

static void halve_odd_row(const texture_level *full, const texture_level *half, int y) {
    const int width = full->width, height = full->height;
    const double area = (width % 2 ? width : 2) * (height % 2 ? height : 2);
    int down[3];
    for (int j = 0; j < 3; j++)
        down[j] = covered_weight(height, isplat(y), j)[0];
    for (int x = 0; x < half->width; x += LANES) {
        wide_sums sums = {0};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            if (i >= covered_count(width))
                break;
            texel_sums column = {0};
            for (int j = 0; j < covered_count(height); j++)
                add_texels(&column, load_covered(level_row(full, 2 * y + j), width, x, i), down[j]);
            add_column(&sums, &column, covered_weight(width, lane_numbers() + x, i));
        }
        store_first(level_row(half, y) + x, wide_mean(&sums, area), half->width - x);
    }
}

static void halve(const texture_level *full, const texture_level *half) {
    const bool is_even = full->width % 2 == 0 && full->height % 2 == 0;
    for (int y = 0; y < half->height; y++)
        (is_even ? halve_even_row : halve_odd_row)(full, half, y);
}
