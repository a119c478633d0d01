// Tells a mask that is only a shape from one that holds an order.
#ifndef RBAR_BARS_SURVEY_H
#define RBAR_BARS_SURVEY_H

#include "bars/mask/kernels.h"

mask_survey rbar_priv_mask_survey(const mask_kernels *kernels, const rbar_image *mask,
                                  rbar_channel channel);

// Whether the channel has one level wherever the mask is visible.
bool rbar_priv_mask_is_flat(const mask_kernels *kernels, const rbar_image *mask,
                            const mask_survey *survey);

// The corners' tone, and the commonest one far from it.
mask_tones rbar_priv_mask_tones(const mask_kernels *kernels, const rbar_image *mask,
                                const mask_survey *survey);

// If the picture has the specks of a JPEG, moves the tones together so that the specks lie beyond.
mask_tones rbar_priv_mask_denoised(const mask_kernels *kernels, const rbar_image *mask,
                                   mask_tones tones);

// Whether all that is of neither tone is the edge between them.
bool rbar_priv_mask_has_two_tones(const mask_kernels *kernels, const rbar_image *mask,
                                  mask_tones tones);

#endif
