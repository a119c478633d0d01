// APNG and GIF files as other programs write them, made without the product's own writers.
#ifndef TESTS_SUPPORT_ANIMATIONS_H
#define TESTS_SUPPORT_ANIMATIONS_H

#include "support/picture.h"

typedef enum afterwards {
    STAYS,
    IS_CLEARED,
    IS_UNDONE,
} afterwards;

typedef struct patch {
    rbar_image picture; // in a GIF: RBAR_RGBA8, opaque or clear, and with at most 127 colours
    int x, y, hundredths;
    afterwards then;
    bool blends; // a GIF's always does
} patch;

// It lasts until the next case begins.
typedef struct made_file {
    uint8_t *bytes;
    size_t size;
} made_file;

// The first patch gives the size. If it is a poster, it is only for viewers that know no animation.
made_file apng_of(const patch *patches, int count, bool has_poster);

made_file gif_of(const patch *patches, int count, int width, int height);

#endif
