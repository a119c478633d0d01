// One character at its final size, as coverage. Its strokes are merged before any colour is
// applied, so a translucent label does not darken where they cross.
#ifndef RBAR_TEXT_GLYPH_H
#define RBAR_TEXT_GLYPH_H

#include "text/typeface.h"

typedef struct glyph {
    rbar_rect box;    // from the character's start on the baseline; empty for a space
    uint8_t *body;    // a byte for each pixel of the box
    uint8_t *outline; // the same for the outline, which reaches under the body; or NULL
} glyph;

// What the glyphs of a label have in common.
typedef struct glyph_press {
    const typeface *face;
    float outline_width; // 0 for none
    bool no_aa;
    const char *size_source;
    double pixels_used;
} glyph_press;

bool rbar_priv_glyph_prepare(memory_pool *pool, glyph_press *press, uint32_t character,
                             glyph *result);

#endif
