// Paint that goes by a pixel's place on the ribbon, rather than by its order.
#ifndef RBAR_BARS_RIBBON_PAINT_H
#define RBAR_BARS_RIBBON_PAINT_H

#include "bars/parts/draft.h"

// For each pixel of the spans, the part of a gradient that lies within it.
typedef struct {
    float *lows, *highs;
} pixel_ranges;

// From the outer side to the inner, or from the top or the left.
rbar_status rbar_priv_ranges_across(const bar_draft *draft, pixel_ranges *ranges);

// From one end to the other, whatever a split, noise or by-area do to the order.
rbar_status rbar_priv_ranges_along(const bar_draft *draft, pixel_ranges *ranges);

// Turns a gradient along the order into one for those ranges, in which each cell has the colour of
// its middle. `stops` has room for two to a cell.
rbar_paint rbar_priv_steps_by_segment(const bar_ribbon *ribbon, const rbar_paint *gradient,
                                      rbar_stop *stops);

// A round cap reaches a pixel later than its order says. This adds that delay to PLANE_ORDER.
void rbar_priv_bend_orders(const bar_draft *draft);

#endif
