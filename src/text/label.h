// A line of text that may show a value.
//
// Preparing a label parses its text (text.h), collects every character that it can come to show,
// chooses a size (layout.h), and turns those characters into coverage (typeface.h). A draw then
// only writes out the numbers and blends the glyphs at whole pixels, so nothing shimmers as a
// number changes, and nothing is allocated. A label is immutable. For another maximum than its own,
// a draw chooses the size again, by the same arithmetic on the stack; if that gives another size,
// the glyphs come from a small cache in the context, which is the only thing that may allocate.
#ifndef RBAR_TEXT_LABEL_H
#define RBAR_TEXT_LABEL_H

#include <stdbool.h>
#include <stdint.h>

#include "core/maths.h"
#include "core/pool.h"
#include "text/text.h"

typedef struct label_value {
    double fill;  // above 1 it is told truly, and below 0 it counts as 0
    double total; // the live maximum, or 0 for the label's own
} label_value;

// Immutable, so threads may share it. It lasts as long as its pool.
typedef struct label label;

bool rbar_priv_label_prepare(memory_pool *pool, const label_desc *desc, const label **prepared);

// The same in steps, for a caller who tries sizes in between. They ignore the description's size,
// room and centre.
bool rbar_priv_label_begin(memory_pool *pool, const label_desc *desc, label **draft);
void rbar_priv_label_resize(label *draft, float size);
bool rbar_priv_label_finish(memory_pool *pool, const label_desc *desc, label *draft);

bool rbar_priv_label_check_size(memory_pool *pool, const char *source, double size);

// The whole pixels by which a label of this size has an outline on each side, unless it has a
// colour.
double rbar_priv_label_rim(double size);

// The whole pixels that a line of digits takes at this fill, outline included.
vec2 rbar_priv_label_extent(const label *measured, double fill);

// With a total, a label that takes one draws as if it had been made with that maximum, or at the
// smallest size if it would not have fitted. A total that {max} cannot show is refused.
rbar_status rbar_priv_label_draw(rbar_context *context, const rbar_target *target,
                                 const label *prepared, label_value value);

// Gives the pixels that such a draw can touch.
rbar_status rbar_priv_label_bounds(rbar_context *context, const label *prepared, label_value value,
                                   rbar_rect *bounds);

// Gives the pixels in which two draws can differ, which are none if they read the same.
rbar_status rbar_priv_label_change(rbar_context *context, const label *prepared, label_value before,
                                   label_value after, rbar_rect *change);

rbar_status rbar_priv_label_draw_at(rbar_context *context, const rbar_target *target,
                                    const label *prepared, double fill, rbar_point center);

#endif
