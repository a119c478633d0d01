// The steps that find when each pixel of a bar fills, in their order.
#ifndef RBAR_BARS_ORDER_H
#define RBAR_BARS_ORDER_H

#include "bars/shape/seam.h"
#include "bars/shape/shape.h"

// Sets the draft's lows and highs, if it needs them.
rbar_status rbar_priv_measure_order(bar_draft *draft);

// These two change them, so that equal steps of the fill take equal shares of the area.
rbar_status rbar_priv_order_by_area(const bar_draft *draft);
rbar_status rbar_priv_break_ties(const bar_draft *draft); // for hard pixels

// Sets each run's range, and the onsets and rates if the bar needs them. This uses up the lows and
// highs, unless the draft keeps them.
void rbar_priv_bake_fronts(const bar_draft *draft);

// A slope asks for each pixel's order three times, so the last three rows of them are kept.
typedef struct {
    const bar_draft *draft;
    bar_seam seam;
    bool is_in_place; // each pixel is one of the field's texels, with no noise on top
    int stride;       // of the rows, which start one pixel left of the window
    float *orders;    // at the pixels' centres; NaN where there is none
    int32_t *rows;    // for each vector of those, the row that it is from, counted from 1
} order_memory;

typedef struct {
    void (*measure)(const order_memory *memory);
    void (*bake_onsets)(const bar_draft *draft);
    void (*bound_runs)(const bar_placement *placement);
} order_kernels;

extern const order_kernels rbar_priv_order_portable, rbar_priv_order_avx2, rbar_priv_order_avx512;

#endif
