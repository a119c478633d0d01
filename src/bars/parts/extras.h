// What a scene can ask of a bar beyond rbar_bar_desc. C programs reach these looks through scenes,
// so they add nothing to the public struct.
#ifndef RBAR_BARS_EXTRAS_H
#define RBAR_BARS_EXTRAS_H

#include "radialbar/bar.h"

// Zero asks for nothing. The scene has checked the values, and lengths are in pixels. Like those of
// a description, the pointers hold only while the bar is being made.
typedef struct bar_extras {
    bool colors_by_segment;

    const struct bar_figure *figure; // is drawn as the mask
    bool has_rim_marks; // a pie or a hue wheel reads the marks too, and has them at its rim
    bool is_vessel;     // an orb takes the shape of its mask
    float slice_gap;    // between a pie's slices
} bar_extras;

#endif
