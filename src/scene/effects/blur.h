// A Gaussian blur whose cost does not grow with its width, and the kernels that use it.
//
// Pixels are averaged in square cells, so large that σ is only 1.8 to 3.6 of them. The cells are
// blurred with a few taps, and read back bilinearly. Averaging and reading widen the result a
// little, so the taps are narrower by as much. Cells are counted from the drawing's origin, so a
// pixel's value does not depend on which area was asked for. A needle or a scale leaves most cells
// clear, so each row of them knows its extent, and no work is done outside that.
#ifndef RBAR_SCENE_EFFECTS_BLUR_H
#define RBAR_SCENE_EFFECTS_BLUR_H

#include "raster/kernels.h"

enum {
    WIDEST_BLUR = 1024, // pixels, which is twice the σ
    MOST_TAPS = 12,
    BLUR_PRECISION = 8, // the fractional bits of a position in fixed point
};

typedef struct {
    int shift; // a cell is 2^shift pixels wide
    int radius;
    float taps[2][MOST_TAPS]; // along x and y, from the middle outward
    int margin;               // how many cells away a cell can affect another
    int64_t offset[2];        // in fixed point
    bool has_slope;
    float slope[2];
    int first_channel; // 0, or 3 for the alpha alone
} blur_plan;

// Blurred premultiplied channels, from 0 to 1.
typedef struct {
    rbar_rect cells;
    ptrdiff_t stride;
    float *planes[4];
    // For each row, the columns outside which it and its two neighbours are clear.
    row_span *extents;
} blur_grid;

#define NO_EXTENT ((row_span){INT_MAX / 2, INT_MIN / 2})

static inline row_span extent_of_both(row_span a, row_span b) {
    return (row_span){mini(a.from, b.from), maxi(a.to, b.to)};
}

// Where a pixel's centre lies among the cells' centres, in fixed point, from that of cell 0.
static inline int64_t blur_place(const blur_plan *plan, int axis, int pixel) {
    const int64_t half = 1 << (BLUR_PRECISION - 1);
    return (2 * (int64_t)pixel + 1) * half - plan->offset[axis] - (half << plan->shift);
}

// Room for a row of whole vectors that may start at any of its values.
static inline int padded_width(int width) {
    return (width / WIDEST_VECTOR + 2) * WIDEST_VECTOR;
}

typedef struct {
    double sigma;
    vec2 offset; // moves the result
    // Unless this is zero, the result is the blur's slope in this direction instead. Against a
    // straight edge that is the vector's length.
    vec2 slope;
    bool has_colors; // or else it is of the alpha alone
} blur_desc;

blur_plan rbar_priv_plan_blur(const blur_desc *desc);

// The source pixels that affect an area of the result, and the area that some source pixels affect.
rbar_rect rbar_priv_blur_source(const blur_plan *plan, rbar_rect area);
rbar_rect rbar_priv_blur_reach(const blur_plan *plan, rbar_rect source);

// The most pixels that a source can span along one axis, for an area of this length anywhere.
int rbar_priv_blur_span(const blur_plan *plan, int length);

// The bytes that blurring takes, for an area of this size anywhere.
size_t rbar_priv_blur_size(const blur_plan *plan, int width, int height);

// `source` is premultiplied, lies within rbar_priv_blur_source(), and has a spare vector after each
// row. All else counts as clear. The grid lives in `memory`.
blur_grid rbar_priv_blur(const rbar_context *context, const blur_plan *plan,
                         const placed_image *source, rbar_rect area, float *memory);

// In the order in which they change a layer.
typedef enum {
    STEP_BEVEL,
    STEP_HALO,
    STEP_SHADOW,
    STEP_COUNT,
} step_id;

typedef struct {
    blur_plan plan;
    float color[4]; // premultiplied; times the blurred alpha, unless the blur has colours
    float gain;
} step_paint;

// What a step works on. Each row of the images has a spare vector after it.
typedef struct {
    const step_paint *paint;
    const blur_grid *grid;
    placed_image layer;        // straight
    const placed_image *shine; // a halo's premultiplied source, at least as large as the layer
    float *rows;               // room for eight rows, each as wide as the layer's stride
} step_work;

typedef struct {
    // It widens each row's extent to hold the cells that it adds to.
    void (*sum_cells)(const blur_plan *plan, const placed_image *source, const blur_grid *grid);
    void (*filter)(const blur_plan *plan, const blur_grid *grid, float *plane, float *spare);
    void (*take_slope)(const blur_plan *plan, const blur_grid *grid, const float *from, float *to);
    void (*steps[STEP_COUNT])(const step_work *work);
} effect_kernels;

extern const effect_kernels rbar_priv_effects_portable, rbar_priv_effects_avx2,
    rbar_priv_effects_avx512;

#endif
