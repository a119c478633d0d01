// The effects' kernels. They are written once, in kernels/, and each isa_*.c compiles them into one
// of these tables.
#ifndef RBAR_SCENE_EFFECTS_KERNELS_H
#define RBAR_SCENE_EFFECTS_KERNELS_H

#include "scene/effects/grid.h"

// In the order in which they change a layer.
typedef enum {
    STEP_BEVEL,
    STEP_HALO,
    STEP_SHADOW,
    STEP_COUNT,
} step_id;

typedef struct {
    blur_plan plan;
    float ink[4]; // premultiplied; times the blurred alpha, unless the blur has colours
    float gain;
} step_paint;

// What a step works on. Each row of the images has a spare vector after it.
typedef struct {
    const step_paint *paint;
    const blur_grid *grid;
    placed_image layer; // straight
    const placed_image
        *shine;  // for a halo, the premultiplied part that shines; it holds the layer's area
    float *rows; // room for eight, each as wide as the layer's stride
} step_work;

typedef struct {
    void (*sum_cells)(const blur_plan *plan, const placed_image *source, const blur_grid *grid);
    void (*filter)(const blur_plan *plan, const blur_grid *grid, float *plane, float *spare);
    void (*take_slope)(const blur_plan *plan, const blur_grid *grid, const float *from, float *to);
    void (*steps[STEP_COUNT])(const step_work *work);
} effect_kernels;

extern const effect_kernels rbar_priv_effects_portable, rbar_priv_effects_avx2;

#endif
