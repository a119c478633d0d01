// Tells a mask that is only a shape from one that holds an order.
#ifndef RBAR_BARS_SURVEY_H
#define RBAR_BARS_SURVEY_H

#include "radialbar/bar.h"

enum {
    WIDE_LEVEL = 257,
    WIDE_MAX = 65535
}; // one 8-bit level, and all of them, at 16 bits

// One channel of a mask, where the mask is visible.
typedef struct {
    rbar_channel channel;
    int low, high;
    int most_alpha, at_most_alpha; // the highest alpha, and the channel's value where it first is
    bool opaque;
    bool coarse; // holds no more than 8 bits
} mask_survey;

typedef struct {
    rbar_channel channel;
    int outside, inside;
} mask_tones;

mask_survey rbar_priv_mask_survey(const rbar_image *mask, rbar_channel channel);

// Whether the channel has one level wherever the mask is visible.
bool rbar_priv_mask_is_flat(const rbar_image *mask, const mask_survey *survey);

// The corners' tone, and the commonest one far from it.
mask_tones rbar_priv_mask_tones(const rbar_image *mask, const mask_survey *survey);

// Whether all that is of neither tone is the edge between them.
bool rbar_priv_mask_has_two_tones(const rbar_image *mask, mask_tones tones);

#endif
