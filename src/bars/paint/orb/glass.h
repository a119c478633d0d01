// The lighting of a glass sphere, baked into an orb's planes.
#ifndef RBAR_BARS_GLASS_H
#define RBAR_BARS_GLASS_H

#include "bars/parts/spans.h"
#include "core/context.h"

// Sets the globe, across, sprite and glass planes, which the spans must have. `axis` is the way
// that the liquid rises, and `rim` the width of the rim.
void rbar_priv_light_glass(const rbar_context *context, const bar_spans *spans,
                           const bar_frame *frame, const rbar_bar_desc *desc, vec2 axis,
                           double rim);

#endif
