// Choosing one PNG filter for a whole image.
#ifndef RBAR_IO_PNG_FILTER_H
#define RBAR_IO_PNG_FILTER_H

#include "io/stb_write.h"

// Of the candidates, the one with which a sample of the image's rows comes out smallest.
// Returns false if there is no memory.
bool rbar_priv_choose_png_filter(const rbar_image *image, const png_filter *candidates,
                                 size_t count, png_filter *best);

#endif
