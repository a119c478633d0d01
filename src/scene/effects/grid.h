// The cells in which a blur is worked out. blur.h tells how.
#ifndef RBAR_SCENE_EFFECTS_GRID_H
#define RBAR_SCENE_EFFECTS_GRID_H

#include "raster/kernels.h"

enum {
    WIDEST_BLUR = 1024, // pixels, which is twice the σ
    MOST_TAPS = 12,
    BLUR_PRECISION = 8, // bits below a pixel, of places
};

typedef struct {
    int shift; // a cell is 2^shift pixels wide
    int radius;
    float taps[2][MOST_TAPS]; // along x and y, from the middle outward
    int margin;               // cells around those that are read, which bear on them
    int64_t offset[2];        // in fine places
    bool has_slope;
    float slope[2];
    int first_channel; // 0, or 3 for the alpha alone
} blur_plan;

// Blurred premultiplied channels, from 0 to 1.
typedef struct {
    rbar_rect cells;
    ptrdiff_t stride;
    float *planes[4];
} blur_grid;

// Where a pixel's centre lies among the cells' centres, in fine places from that of cell 0.
static inline int64_t blur_place(const blur_plan *plan, int axis, int pixel) {
    const int64_t half = 1 << (BLUR_PRECISION - 1);
    return (2 * (int64_t)pixel + 1) * half - plan->offset[axis] - (half << plan->shift);
}

// Room for a row of whole vectors that may start at any of its values.
static inline int padded_width(int width) {
    return (width / WIDEST_VECTOR + 2) * WIDEST_VECTOR;
}

#endif
