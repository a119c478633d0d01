// The exact distance from each solid cell to the nearest empty one.
#ifndef RBAR_BARS_CLEARANCE_H
#define RBAR_BARS_CLEARANCE_H

#include "bars/order/follow/islands.h"

// A new array with 0 for the empty cells, or NULL without memory.
float *rbar_priv_clearance(const rbar_context *context, const cell_grid *grid,
                           const island_map *map);

#endif
