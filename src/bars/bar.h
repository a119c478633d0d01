// The inside of a prepared bar. Options end at preparation: nothing here knows a kind.
#ifndef RBAR_BARS_BAR_H
#define RBAR_BARS_BAR_H

#include "bars/stencil.h"

// A point is in one of these at any state.
typedef enum {
    ZONE_FILLED,
    ZONE_TRAIL,
    ZONE_TRACK,
    ZONE_COUNT,
} bar_zone;

struct rbar_bar {
    bar_stencil stencil;
    bar_course course;
    bar_region shape;
    bool shape_is_exact; // no image's alpha has a part in the cover

    // The front is the course's own edge, unless the stencil has onsets.
    float feather;
    float seam_jump;  // how much later than its onset a pixel's late share fills
    bool fills_whole; // at fill 1; an image outside its span does not

    float inks[ZONE_COUNT][4]; // premultiplied
    rbar_mask_info mask_info;
};

#endif
