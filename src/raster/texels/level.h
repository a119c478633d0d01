// One size of a texture.
#ifndef RBAR_RASTER_TEXEL_LEVEL_H
#define RBAR_RASTER_TEXEL_LEVEL_H

#include <stddef.h>
#include <stdint.h>

// Texels are straight RGBA8, because premultiplying at 8 bits would lose a sprite's own colours.
// A rim one texel wide repeats or wraps the edge, so that sampling needs no test for it.
typedef struct {
    uint32_t *texels; // texel (0, 0), inside the rim
    int width, height, stride;
} texture_level;

static inline uint32_t *level_row(const texture_level *level, int y) {
    return level->texels + (ptrdiff_t)y * level->stride;
}

#endif
