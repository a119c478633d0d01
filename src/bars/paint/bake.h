// Bakes the paints that vary from pixel to pixel into a draft's planes.
#ifndef RBAR_BARS_BAKE_H
#define RBAR_BARS_BAKE_H

#include "bars/parts/draft.h"

// Images, gradients, a wrapped texture and an orb's glass.
rbar_status rbar_priv_bake_paints(const bar_draft *draft);

#endif
