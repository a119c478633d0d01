// Where the shapes of characters come from. Lengths are in pixels, from the start of a character on
// the baseline, with y down.
#ifndef CLI_LABEL_TYPEFACE_H
#define CLI_LABEL_TYPEFACE_H

#include "base/run.h"
#include "label/desc.h"
#include "label/pen.h"

typedef struct typeface typeface;

// A character is traced as strokes, for a pen of `pen_radius`, or as contours, which `fill` fills.
struct typeface {
    float size; // may be changed at any time
    const void *font;

    bool (*has)(const typeface *face, uint32_t character);
    int (*advance)(const typeface *face, uint32_t character);
    float (*digit_middle)(const typeface *face); // the y that halves the digits
    void (*trace)(const typeface *face, uint32_t character, round_pen *pen);

    // A face has either the first of these or the other two.
    float (*pen_radius)(const typeface *face);
    int (*kerning)(const typeface *face, uint32_t left, uint32_t right);
    void (*fill)(const typeface *face, uint32_t character, rbar_rect box, uint8_t *coverage);
};

typeface typeface_of_numerals(void);

// The face needs the font's bytes for as long as it is used.
bool typeface_of_font(run_state *run, const label_desc *desc, typeface *face);

#endif
