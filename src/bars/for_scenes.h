// What scenes may do with a bar, beyond radialbar/bar.h.
#ifndef RBAR_BARS_FOR_SCENES_H
#define RBAR_BARS_FOR_SCENES_H

#include "bars/parts/placement.h"
#include "core/maths.h"
#include "raster/draw.h"

// rbar_bar_create() and rbar_mask_write(), from the private description.
rbar_status rbar_priv_bar_create(rbar_context *context, const bar_desc *desc, rbar_bar **bar);
rbar_status rbar_priv_mask_write(rbar_context *context, const rbar_image *mask,
                                 const bar_desc *bars, size_t bar_count);

// Creates a bar that differs from the model only in its box's corner and its range. It shares the
// model's images and order, so the model must outlive it. A figure is drawn for its very place, and
// cannot be shared.
rbar_status rbar_priv_bar_copy(rbar_context *context, const rbar_bar *model, const bar_desc *desc,
                               rbar_bar **copy);

// Places a bar at a state's turn, for several draws within the rows of `needed`. That lasts until
// the context turns a bar again.
rbar_status rbar_priv_bar_place(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                                rbar_rect needed, const bar_placement **placed);

// The whole is what rbar_bar_draw() draws. Another part needs a bar of opacity 1, no fade, and a
// target of four bytes a pixel. If `placed` is NULL, the bar is placed for this draw.
rbar_status rbar_priv_bar_draw_part(rbar_context *context, const rbar_target *target,
                                    const rbar_bar *bar, const rbar_state *state,
                                    const bar_placement *placed, bar_part part, bar_flash flash);

// A bar in one frame.
typedef struct posed_bar {
    const rbar_bar *bar;
    rbar_state state;
    bar_flash flash;
} posed_bar;

// Receives rectangles in the bar's own coordinates (those of rbar_priv_bar_area), which may
// overlap.
typedef void rect_sink(void *user, rbar_rect rect);

// Reports rectangles that cover every pixel in which two draws of one bar can differ, and none if
// they cannot. It takes no memory. A scene's layers use it through rbar_priv_bar_changes().
rbar_status rbar_priv_bar_compare(rbar_context *context, const posed_bar *before,
                                  const posed_bar *after, rect_sink *sink, void *user);

// If a skewed bar has the same margin all round within another of its skew, this shortens it so
// that the margin stays even at the leaning ends, and returns true.
bool rbar_priv_nest_skewed(bar_desc *inner, const bar_desc *outer);

// How many life bars it has, and which of them a fill is in, counted in the order fought.
size_t rbar_priv_bar_life_count(const rbar_bar *bar);
size_t rbar_priv_bar_life_at(const rbar_bar *bar, double fill);

// Holds all that it draws at its own angle.
rbar_rect rbar_priv_bar_area(const rbar_bar *bar);
vec2 rbar_priv_bar_pivot(const rbar_bar *bar);

// Whether it is so much larger than its view that it draws only what lies near that.
bool rbar_priv_bar_is_cropped(const rbar_bar *bar);

// A transform on the screen at the middle of each front. The description must say `has_tips`.
rbar_status rbar_priv_bar_tips(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               bar_transform tips[MOST_TIPS], int *count);

// Raises the needs to what the bar's triangles and marks take at any state.
rbar_status rbar_priv_add_bar_needs(rbar_context *context, const rbar_bar *bar, bool flashes,
                                    mesh_needs *needs);

// The blocks that placing bars at another angle takes from a context. Start with zeros.
typedef struct turn_needs {
    size_t count, size;
} turn_needs;

rbar_status rbar_priv_add_turn_needs(rbar_context *context, const rbar_bar *bar, turn_needs *needs);

// Takes the scratch memory for drawing bars, but for that of their meshes and layers.
rbar_status rbar_priv_reserve_for_bars(rbar_context *context, turn_needs needs);

// Where a mark crosses its bar, on the screen.
typedef struct mark_spot {
    vec2 pivot;
    vec2 ends[2]; // from the pivot to where the line of the mark leaves both bar and mark
    vec2 across;  // a unit vector, square to the bar, from the first end's side; outward on a ring
} mark_spot;

// Gives the number of marks at this order: 1, or 2 in a split fill.
int rbar_priv_bar_find_marks(const rbar_bar *bar, double order, mark_spot spots[2]);

#endif
