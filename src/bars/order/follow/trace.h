// Finds the lines of one island.
#ifndef RBAR_BARS_TRACE_H
#define RBAR_BARS_TRACE_H

#include "bars/order/follow/strokes.h"

// How a piece is come upon.
typedef struct {
    vec2 from;
    bool is_anchor; // start right there, and not at the end that is nearest
    bool in_row;    // it is one of several
    vec2 heading;   // the way on
    double start;   // the angle at which a loop is cut
} island_entry;

// Adds the lines of an island, and returns the place where it is left.
vec2 rbar_priv_trace_island(stroke_set *set, int32_t island, const island_info *info,
                            const island_entry *entry);

#endif
