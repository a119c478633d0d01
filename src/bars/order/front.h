// Where the filled part, or the trail, ends in one draw.
#ifndef RBAR_BARS_FRONT_H
#define RBAR_BARS_FRONT_H

#include "bars/paint/orb/liquid.h"
#include "bars/parts/bar.h"

typedef struct {
    float threshold;   // compared with runs' ranges and pixels' onsets; infinite for none and all
    float wave;        // the height of its ripples
    bar_region region; // all that is behind it, for a geometric front
    region_piece pieces[MAX_STRETCH_PIECES];
} bar_front;

// `share` is how much is behind the front, from 0 to 1: of the order, or by area of the area.
void rbar_priv_front_place(bar_front *front, const rbar_bar *bar, double share, float time);

// A level is a share of the order. A feathered front is 2R wide, and has to get all the way out of
// the bar.
static inline float front_threshold(const rbar_bar *bar, double level) {
    return (float)(level * (1 + 2.0 * bar->feather));
}

// Ripples flatten toward either end, slowly enough that no pixel empties as the level rises.
static inline float front_wave(const rbar_bar *bar, double level) {
    return bar->liquid ? clampf((float)mind(level, 1 - level) / 2, 0, bar->liquid->wave) : 0;
}

// For a geometric front: the share of each pixel's cover that lies behind the front.
void rbar_priv_front_shares(const bar_front *front, const rbar_bar *bar, pixel_run run,
                            const float *cover, float *shares);

static inline bool front_is_before(const bar_front *front, order_range range) {
    return front->threshold <= range.low;
}

static inline bool front_is_past(const bar_front *front, order_range range) {
    return front->threshold >= range.high;
}

#endif
