// The ray along which a closed sweep's order jumps from 1 back to 0.
#ifndef RBAR_BARS_SEAM_H
#define RBAR_BARS_SEAM_H

#include "bars/parts/placement.h"

// On the screen.
typedef struct {
    bool exists; // and needs anti-aliasing
    vec2 origin, along;
    vec2 later; // points across it, up the order
} bar_seam;

bar_seam rbar_priv_seam_of(const bar_placement *placement);

// Holds all the pixels of a span that the seam may cross.
row_span rbar_priv_seam_crossing(const bar_seam *seam, int y, row_span span);

// The share of a pixel that lies before the seam, if that crosses it, or else 0.
float rbar_priv_seam_share(const bar_seam *seam, int x, int y);

#endif
