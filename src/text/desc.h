// What a label is made from.
#ifndef RBAR_TEXT_DESC_H
#define RBAR_TEXT_DESC_H

#include <stdbool.h>

#include "radialbar/image.h"

enum {
    LABEL_MAX_CHARACTERS = 200,
    LABEL_MAX_SIZE = 4096, // in pixels
};

// Lengths are in pixels of the picture. Nothing here has to outlast the preparing.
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

#endif
