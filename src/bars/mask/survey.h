// Tells a mask that is only a shape from one that holds an order.
#ifndef RBAR_BARS_SURVEY_H
#define RBAR_BARS_SURVEY_H

#include "radialbar/bar.h"

enum {
    WIDE_LEVEL = 257, // one 8-bit level, at 16 bits
    WIDE_MAX = 65535,
    FLAT_TOLERANCE = 3 * WIDE_LEVEL, // dither and noise leave this much
};

// One channel of a mask, where the mask is visible.
typedef struct {
    rbar_channel channel;
    int low, high;
    int commonest;               // by alpha
    int least_alpha, most_alpha; // of all pixels
    bool coarse;                 // holds no more than 8 bits
    bool bled;                   // its levels go on under its transparent pixels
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

// If the picture has the specks of a JPEG, moves the tones together so that the specks lie beyond.
mask_tones rbar_priv_mask_denoised(const rbar_image *mask, mask_tones tones);

// Whether all that is of neither tone is the edge between them.
bool rbar_priv_mask_has_two_tones(const rbar_image *mask, mask_tones tones);

#endif
