// A Gaussian blur whose cost does not grow with its width.
//
// Pixels are averaged in square cells, so large that σ is only 1.8 to 3.6 of them. The cells are
// blurred with a few taps, and read back bilinearly. Averaging and reading widen the result a
// little, so the taps are narrower by as much. Cells are counted from the drawing's origin, so a
// pixel's value does not depend on which area was asked for.
#ifndef RBAR_SCENE_EFFECTS_BLUR_H
#define RBAR_SCENE_EFFECTS_BLUR_H

#include "scene/effects/grid.h"

typedef struct {
    double sigma;
    vec2 offset; // moves the result
    // Unless this is zero, the result is the blur's slope in this direction instead. Against a
    // straight edge that is the vector's length.
    vec2 slope;
    bool has_colors; // or else it is of the alpha alone
} blur_desc;

blur_plan rbar_priv_plan_blur(const blur_desc *desc);

// The pixels that bear on an area of the result, and those of the result that some pixels reach.
rbar_rect rbar_priv_blur_source(const blur_plan *plan, rbar_rect area);
rbar_rect rbar_priv_blur_reach(const blur_plan *plan, rbar_rect source);

// The most pixels that a source can span along one axis, for an area of this length anywhere.
int rbar_priv_blur_span(const blur_plan *plan, int length);

// The bytes that blurring takes, for an area of this size anywhere.
size_t rbar_priv_blur_size(const blur_plan *plan, int width, int height);

// `source` is premultiplied, lies within rbar_priv_blur_source(), and has a spare vector after each
// row. All else counts as clear. The grid lives in `memory`.
blur_grid rbar_priv_blur(isa_id isa, const blur_plan *plan, const placed_image *source,
                         rbar_rect area, float *memory);

#endif
