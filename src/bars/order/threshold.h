// From a level, which is a share of the order, to the front that the kernels draw.
#ifndef RBAR_BARS_THRESHOLD_H
#define RBAR_BARS_THRESHOLD_H

#include "bars/parts/source.h"

// A feathered front is twice the feather wide, and has to get all the way out of the bar.
static inline float front_threshold(const bar_source *source, double level) {
    return (float)(level * (1 + 2.0 * source->desc.feather));
}

// The order that is half filled at a threshold.
static inline float half_filled_order(const bar_source *source, float threshold) {
    return threshold - source->desc.feather;
}

// Ripples flatten toward either end, slowly enough that no pixel empties as the level rises.
static inline float front_wave(const bar_source *source, double level) {
    return clampf((float)mind(level, 1 - level) / 2, 0, source->wave);
}

#endif
