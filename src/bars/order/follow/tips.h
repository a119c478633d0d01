// The sharp corner that a line has cut across.
#ifndef RBAR_BARS_TIPS_H
#define RBAR_BARS_TIPS_H

#include "bars/order/follow/line.h"

typedef struct {
    int32_t apex;   // the point at which the line turns fastest
    int32_t span;   // the points to either side of it over which it does
    vec2 outward;   // away from the inside of the turn
    double radius;  // of the legs
    vec2 tip;       // where their centre lines meet
    double overlap; // how far back from there the legs part
} line_corner;

// Sets the last three from the first three. Returns whether the stroke is thicker there than a
// smooth bend would be.
bool rbar_priv_find_tip(const stroke_line *line, line_corner *corner);

#endif
