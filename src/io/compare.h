// Showing where two images differ.
#ifndef RBAR_IO_COMPARE_H
#define RBAR_IO_COMPARE_H

#include "radialbar/io.h"

// Paints `marks`, which is RBAR_RGBA8, red where rbar_image_compare() counts a pixel, and elsewhere
// with a dim grey ghost of `a`. All three are RGBA, and of one size.
void rbar_priv_mark_differences(const rbar_image *a, const rbar_image *b, int tolerance,
                                const rbar_image *marks);

#endif
