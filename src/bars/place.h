// Makes a placement from a source. Creating a bar and turning one both come through here.
#ifndef RBAR_BARS_PLACE_H
#define RBAR_BARS_PLACE_H

#include "bars/parts/draft.h"

// Starts a placement at an angle: its frame and its area, which must be within the limits.
rbar_status rbar_priv_pose(rbar_context *context, const bar_source *source, float rotate,
                           bar_placement *placement);

// Gives a draft's posed placement its spans, for at least the rows of `needed`.
rbar_status rbar_priv_place(bar_draft *draft, rbar_rect needed);

#endif
