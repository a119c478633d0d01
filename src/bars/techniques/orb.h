// What moves in an orb. All else about it is baked into its stencil.
#ifndef RBAR_BARS_ORB_H
#define RBAR_BARS_ORB_H

#include "bars/draft.h"

struct orb_liquid {
    float rim; // its width in pixels
    float glow;
    float pixel;    // the share of the order that a pixel takes up
    float wave;     // the ripples' height, as a share of the order
    bool has_level; // the front is straight, and so looks like a surface

    // Two square tiles of 2^tile_bits texels a side, or none. Each entry holds the red of a texel
    // and of its neighbours to the right, below and both, so one load serves a bilinear tap.
    int tile_bits;
    uint32_t tiles[];
};

// Makes the bar's liquid, with its tiles.
rbar_status rbar_priv_orb_liquid(bar_draft *draft);

#endif
