// The lighting of a glass sphere, baked into an orb's planes.
#ifndef RBAR_BARS_GLASS_H
#define RBAR_BARS_GLASS_H

#include "bars/parts/draft.h"

// Sets the globe, across, sprite and glass planes, which the spans must have.
void rbar_priv_light_glass(const bar_draft *draft);

#endif
