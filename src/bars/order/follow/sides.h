// Finds the outline from inside, to a fraction of a cell.
#ifndef RBAR_BARS_SIDES_H
#define RBAR_BARS_SIDES_H

#include "bars/order/follow/silhouette.h"

// A cut across a stroke.
typedef struct {
    vec2 middle;
    double radius;
    bool is_whole; // both sides were found
} stroke_section;

// The distance to the outline along a unit vector, or `most` if that is less.
double rbar_priv_room_toward(const silhouette *shape, vec2 from, vec2 heading, double most);

// Looks square to the heading, for at most `most` cells each way.
stroke_section rbar_priv_section(const silhouette *shape, vec2 from, vec2 heading, double most);

#endif
