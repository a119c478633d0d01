// Text over a bar, which may show the fill as a number.
#ifndef CLI_LABEL_LABEL_H
#define CLI_LABEL_LABEL_H

#include "base/run.h"

enum {
    LABEL_MAX_CHARACTERS = 200,
    LABEL_MAX_SIZE = 4096, // in pixels
};

// Lengths are in pixels of the picture. Nothing here has to outlast label_prepare().
typedef struct label_desc {
    const char *text; // UTF-8, in which {percent} and {value} stand for the fill
    double max;       // {value} at fill 1; above 0

    const void *font; // the bytes of a TrueType or OpenType file, or NULL for the built-in numerals
    size_t font_size;

    float size; // the font's size, of which digits take about 0.7; or 0 to suit the room
    float room_width, room_height; // the box that the label belongs to, such as its bar's
    rbar_point center;
    const rbar_color *color; // NULL is white with a dark outline
    bool no_aa;

    // What errors about the text, the font and the size name as their subject. Each may be NULL.
    const char *text_source, *font_source, *size_source;
} label_desc;

// Immutable, so threads may share it. It lasts until the run ends.
typedef struct label label;

bool label_prepare(run_state *run, const label_desc *desc, const label **prepared);

// The fill is clamped to 0..1.
rbar_status label_draw(rbar_context *context, const rbar_target *target, const label *prepared,
                       double fill);

#endif
