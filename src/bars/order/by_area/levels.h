// Finds the level at which the kernels fill a given share of a bar's area.
//
// Remapped orders get near that. A feather, ripples, a seam and the few pixels of a tiny bar all
// move the area away again, so it is counted once more, from the onsets and rates that are drawn.
#ifndef RBAR_BARS_LEVELS_H
#define RBAR_BARS_LEVELS_H

#include "bars/parts/draft.h"

// A still front has a table. The share is above 0 and below 1. The level can pass 1, where the late
// side of a seam does.
rbar_status rbar_priv_tabulate_levels(const bar_draft *draft);
double rbar_priv_tabulated_level(const bar_placement *placement, double share);
double rbar_priv_tabulated_share(const bar_placement *placement, double level); // the inverse

// A rippling one has parcels, in which each draw searches.
rbar_status rbar_priv_gather_parcels(const bar_draft *draft);
double rbar_priv_rippling_level(const bar_placement *placement, double share, float time);

#endif
