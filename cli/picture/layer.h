// Where options reach the library: one layer's settings become something to draw.
#ifndef CLI_PICTURE_LAYER_H
#define CLI_PICTURE_LAYER_H

#include "options/scene.h"

typedef struct picture_layer {
    rbar_bar *bar; // or NULL, and it is the mesh
    rbar_mesh mesh;
    bool is_pinned; // it keeps its own fill, whatever the picture's is
    double pinned_fill;
} picture_layer;

// Gives an absent image if the option was not given.
bool load_image_option(run_state *run, const settings *values, option_id id, rbar_image *image);

bool layer_prepare(run_state *run, const scene_layer *described, picture_layer *layer);

// A sheet of one colour that covers the picture, times the image of option `id` if that is given.
bool layer_prepare_cover(run_state *run, const settings *top, option_id id, rbar_color color,
                         picture_layer *layer);

rbar_status layer_draw(rbar_context *context, const rbar_target *target, const picture_layer *layer,
                       rbar_state state);

// Adds to `*count`.
bool layer_count_triangles(const run_state *run, const picture_layer *layer, rbar_state state,
                           size_t *count);

#endif
