// Where the shapes of characters come from. Lengths are in pixels, from the start of a character on
// the baseline, with y down.
#ifndef RBAR_TEXT_TYPEFACE_H
#define RBAR_TEXT_TYPEFACE_H

#include "core/pool.h"
#include "text/desc.h"
#include "text/pen.h"

typedef struct typeface typeface;

// A character is traced as strokes, for a pen of `pen_radius`, or as contours, which `fill` fills.
struct typeface {
    float size; // may be changed at any time
    const void *font;

    bool (*has)(const typeface *face, uint32_t character);
    int (*advance)(const typeface *face, uint32_t character);
    float (*digit_middle)(const typeface *face); // the y that halves the digits
    void (*trace)(const typeface *face, uint32_t character, round_pen *pen);

    // A face has either the first of these or the other two. Filling fails without memory.
    float (*pen_radius)(const typeface *face);
    int (*kerning)(const typeface *face, uint32_t left, uint32_t right);
    bool (*fill)(const typeface *face, uint32_t character, rbar_rect box, uint8_t *coverage);
};

typeface rbar_priv_typeface_of_numerals(void);

// The face needs the font's bytes for as long as it is used.
bool rbar_priv_typeface_of_font(memory_pool *pool, const label_desc *desc, typeface *face);

#endif
