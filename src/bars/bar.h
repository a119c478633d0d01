// A bar is a shape, an order in which its pixels fill, and paint.
//
// bar.c checks a description (desc/), lets a technique (techniques/) sketch a source from it, and
// places that on the screen: first the shape (shape/), then the order (order/), then the paint
// (paint/). The result is immutable. draw.c reads a state into levels and shades the placed runs,
// marks.c adds ticks and finds tips, and changes.c bounds what differs between two states. Scenes
// use for_scenes.h.
#ifndef RBAR_BARS_BAR_H
#define RBAR_BARS_BAR_H

#include "bars/for_scenes.h"
#include "bars/parts/draft.h"
#include "core/context.h"
#include "core/image.h"

struct rbar_bar {
    memory_arena arena; // holds this too
    bar_source source;
    bar_placement placement;
    bool borrows_source; // what that points to belongs to another bar
};

// Creating a bar, for a caller who reads the draft afterwards. That comes in with its context
// and its scratch memory. Destroy the bar whether or not this succeeds.
rbar_status rbar_priv_prepare(bar_draft *draft, const bar_desc *desc, rbar_bar **made);

// Starts a placement at an angle: its transform and its area, which must be within the limits.
rbar_status rbar_priv_pose(rbar_context *context, const bar_source *source, float rotate,
                           bar_placement *placement);

// Gives a draft's posed placement its spans, for at least the pixels of `needed`.
rbar_status rbar_priv_place(bar_draft *draft, rbar_rect needed);

// At another angle than the bar's own, the draw's placement is `turned`, which is only posed.
rbar_status rbar_priv_read_draw_state(rbar_context *context, const rbar_bar *bar,
                                      const rbar_state *state, bar_placement *turned,
                                      draw_state *draw);

// Whether a draw shows nothing but its marks, as a scale or a knob's pointer does.
bool rbar_priv_body_is_clear(const draw_state *draw);

static inline void set_paint_flash(bar_paint *paint, bar_flash flash) {
    const rbar_color color = clamp_color(flash.color);
    if (flash.strength > 0)
        paint->flash = (bar_flash){color, minf(flash.strength, 1) * color.a};
}

// Whether a rectangle of the screen lies well clear of a ring about the pivot.
static inline bool misses_ring(rbar_rect rect, const bar_placement *bar, double inner,
                               double outer) {
    const vec2 low = vec2_sub((vec2){rect.x, rect.y}, bar->transform.pivot);
    const vec2 high = vec2_add(low, (vec2){rect.width, rect.height});
    const vec2 nearest = {clampd(0, low.x, high.x), clampd(0, low.y, high.y)};
    const vec2 farthest = {maxd(-low.x, high.x), maxd(-low.y, high.y)};
    return vec2_length(farthest) < inner - 1 || vec2_length(nearest) > outer + 1;
}

// ---- Ticks across a ribbon, and the pips that count a boss's life bars.

static inline bool has_marks(const bar_source *source) {
    return source->desc.mark_count || source->gauge.lives;
}

// The corners of the ticks at an order, in the bar's own coordinates: along one long side, and then
// along the other. Gives their number.
int rbar_priv_find_ticks(const bar_placement *bar, double order, vec2 ticks[2][4]);

// Makes the marks, those of a boss's life bar and the pips, in the context. Those outside `shown`
// may be left out, unless that is NULL.
rbar_status rbar_priv_make_marks(rbar_context *context, const bar_placement *bar, size_t life,
                                 const rbar_rect *shown, bar_marks *marks);

// Gives a bar's own placement its marks, if no state changes them.
rbar_status rbar_priv_keep_marks(const bar_draft *draft);

// Draws them. Where they overlap, they blend once.
rbar_status rbar_priv_draw_marks(rbar_context *context, const rbar_target *target,
                                 const bar_placement *bar, const gauge_reading *reading);

// Holds all the pixels of a bar and its marks.
rbar_rect rbar_priv_area_with_marks(const bar_placement *bar);

// ---- Where the middle of a bar's front is, for what rides on it.

// Sets a transform at the middle of each front, in the bar's own coordinates, and gives their
// number. Its axes are the bar's, but on a sweep, where they turn with the front from 12 o'clock.
int rbar_priv_find_tips(const bar_placement *placement, const gauge_reading *reading,
                        bar_transform tips[MOST_TIPS]);

#endif
