// An orb in a silhouette is lit and filled as a round one, at the places that are like its own.
#ifndef RBAR_BARS_VESSEL_H
#define RBAR_BARS_VESSEL_H

#include "bars/parts/draft.h"

// Both are in pixels from the middle of an orb of the source's radius.
typedef struct {
    vec2 in_glass; // faces the same way
    vec2 in_rim;   // is as far from the edge, on the same side
} orb_likeness;

// The pixel may lie to the right of the window.
orb_likeness rbar_priv_likeness_of(const bar_draft *draft, int x, int y);

// Sets the placement's chords, from its across plane.
rbar_status rbar_priv_measure_chords(const bar_draft *draft);

// Where the liquid's surface lies at a level.
surface_chord rbar_priv_chord_at(const bar_placement *placement, float level);

#endif
