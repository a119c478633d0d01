// How far a front by onsets fills a pixel.
#ifndef RBAR_BARS_ORDER_KERNELS_SHARE_H
#define RBAR_BARS_ORDER_KERNELS_SHARE_H

#include "raster/simd.h"

// Two parabolas a turn, refined to within a thousandth of a sine.
INLINE floats sine_of_turns(floats turns) {
    const floats x = 1 - 2 * fraction(turns), rough = 4 * x * (1 - vabs(x));
    return rough + 0.225F * (rough * vabs(rough) - rough);
}

// From -1 to 1. Each wave runs a whole number of its lengths in a loop.
INLINE floats ripple(floats across, float time) {
    return 0.65F * sine_of_turns(across * 0.7F + time) +
           0.35F * sine_of_turns(across * 1.3F + (0.3F - 2 * time));
}

// `lead` is how far the front has passed the pixels' onsets.
INLINE floats filled_share(float feather, floats lead, floats rate) {
    const floats t = saturate(lead * rate);
    return feather > 0 ? t * t * (3 - 2 * t) : t;
}

#endif
