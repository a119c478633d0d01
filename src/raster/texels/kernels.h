// The kernels that make a texture's texels. They are written once, in kernels/, and each isa_*.c
// compiles them into one of these tables.
#ifndef RBAR_RASTER_TEXEL_KERNELS_H
#define RBAR_RASTER_TEXEL_KERNELS_H

#include "core/isa.h"
#include "radialbar/image.h"
#include "raster/texels/level.h"

typedef struct {
    // Writes a row as RBAR_RGBA8.
    void (*read_row)(const rbar_image *image, int y, uint8_t *rgba);
    // Fills a level, but for its rim, from the one before.
    void (*halve)(const texture_level *full, const texture_level *half);
    // From a screen's format to four bytes of R, G, B, A. What is premultiplied stays so.
    void (*to_rgba)(const rbar_image *image, const rbar_image *rgba);
    void (*to_rgb565)(const rbar_image *rgba, const rbar_image *image);
} texel_kernels;

extern const texel_kernels rbar_priv_texels_portable, rbar_priv_texels_avx2;

#endif
