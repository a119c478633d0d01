// Moving colours between vectors and a batch's planes.
#ifndef RBAR_RASTER_KERNELS_PLANES_H
#define RBAR_RASTER_KERNELS_PLANES_H

#include "raster/batch.h"
#include "raster/simd.h"

INLINE colors load_colors(batch_plane *planes, int i) {
    return (colors){load(planes[0] + i), load(planes[1] + i), load(planes[2] + i),
                    load(planes[3] + i)};
}

INLINE void store_colors(batch_plane *planes, int i, colors value) {
    store(planes[0] + i, value.r);
    store(planes[1] + i, value.g);
    store(planes[2] + i, value.b);
    store(planes[3] + i, value.a);
}

// From any straight colour, even NaN, to a valid premultiplied one.
INLINE colors premultiply(colors straight) {
    const floats alpha = saturate(straight.a);
    return (colors){saturate(straight.r) * alpha, saturate(straight.g) * alpha,
                    saturate(straight.b) * alpha, alpha};
}

#endif
