// Counting the colours of any number of frames, in a fixed amount of memory.
//
// Each colour has a bin of its own until there are too many. Then low bits are dropped, until they
// fit. How many that takes depends only on which colours there are, and bins hold plain sums, so
// neither the order of the frames nor their sharing among threads changes the result.
#ifndef CLI_REDUCE_HISTOGRAM_H
#define CLI_REDUCE_HISTOGRAM_H

#include <stdbool.h>
#include <stdint.h>

#include "radialbar.h"

enum {
    HISTOGRAM_MAX_BINS = 1 << 13,
    HISTOGRAM_SLOT_BITS = 15,
};

typedef struct color_sum {
    uint64_t pixel_count;
    uint64_t of[4]; // of red, green and blue, each times alpha, and of alpha
} color_sum;

// It starts zeroed.
typedef struct histogram {
    bool has_clear; // transparent pixels are in no bin
    int dropped_bits, bin_count;
    color_sum bins[HISTOGRAM_MAX_BINS];
    uint32_t keys[HISTOGRAM_MAX_BINS];
    uint16_t slots[1 << HISTOGRAM_SLOT_BITS]; // by a key's hash: its bin plus 1, or 0
} histogram;

void histogram_add_image(histogram *counts, const rbar_image *image);
void histogram_merge(histogram *counts, const histogram *other);

void color_sum_add(color_sum *sum, const color_sum *more);

// 0xAABBGGRR. The sum must be of at least one pixel.
uint32_t color_sum_mean(const color_sum *sum);

#endif
