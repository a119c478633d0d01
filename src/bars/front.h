// Where the filled part, or the trail, ends in one draw.
#ifndef RBAR_BARS_FRONT_H
#define RBAR_BARS_FRONT_H

#include "bars/bar.h"

typedef struct {
    float threshold;   // compared with runs' ranges and pixels' onsets; infinite for none and all
    float wave;        // the height of its ripples
    bar_region region; // all that is behind it, for a geometric front
    region_piece pieces[MAX_STRETCH_PIECES];
} bar_front;

// `level` is the share of the order that is behind the front, from 0 to 1.
void rbar_priv_front_place(bar_front *front, const rbar_bar *bar, double level);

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
