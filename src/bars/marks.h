// Ticks across a ribbon, and the pips that count a boss's life bars.
#ifndef RBAR_BARS_MARKS_H
#define RBAR_BARS_MARKS_H

#include "bars/parts/placement.h"

static inline bool has_marks(const bar_source *source) {
    return source->desc.mark_count || source->gauge.lives;
}

// Adds the marks, those of a boss's life bar, and the pips.
void rbar_priv_add_marks(const bar_placement *bar, const gauge_reading *reading,
                         triangle_list *list);

// Draws them. Where they overlap, they blend once.
rbar_status rbar_priv_draw_marks(rbar_context *context, const rbar_target *target,
                                 const bar_placement *bar, const gauge_reading *reading);

// Holds all the pixels of a bar and its marks.
rbar_rect rbar_priv_area_with_marks(const bar_placement *bar);

#endif
