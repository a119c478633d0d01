// The inside of a prepared bar: its source, and its placement at its own angle.
#ifndef RBAR_BARS_BAR_H
#define RBAR_BARS_BAR_H

#include "bars/parts/draft.h"
#include "raster/needs.h"

struct rbar_bar {
    memory_arena arena; // holds this too
    bar_source source;
    bar_placement placement;
};

// rbar_bar_create(), for a caller who reads the draft afterwards. That comes in with its context
// and its scratch memory. Destroy the bar whether or not this succeeds.
rbar_status rbar_priv_prepare(bar_draft *draft, const rbar_bar_desc *desc, rbar_bar **bar);

// Raises the needs to what the bar's triangles and marks take at any state.
rbar_status rbar_priv_add_bar_needs(rbar_context *context, const rbar_bar *bar, mesh_needs *needs);

#endif
