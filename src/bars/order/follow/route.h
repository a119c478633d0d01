// The order in which separate pieces fill, and where each is entered.
#ifndef RBAR_BARS_ROUTE_H
#define RBAR_BARS_ROUTE_H

#include "bars/order/follow/strokes.h"

typedef struct {
    int32_t island;
    int32_t host;    // the piece that it belongs with, or -1
    double nearness; // to the pieces before it, while the route is being chosen
} route_stop;

// Sets a stop for each island, and adds its lines. The anchor, in cells, may be NULL.
void rbar_priv_trace_route(route_stop *route, stroke_set *set, const island_map *map,
                           const vec2 *anchor, double start);

#endif
