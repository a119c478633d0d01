// A scene made ready to draw. It is immutable, so threads may share it.
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include "picture/layer.h"

typedef struct picture {
    int width, height;
    picture_layer *stack; // background, under, the scene's layers, over
    size_t stack_size;
    const picture_layer *layers; // the part of the stack that is the scene's layers
    size_t layer_count;
    const label *top_label; // or NULL
    rbar_state state;       // as the scene's top level has it; each layer works out its own trail
} picture;

// The size that it will have, without the cost of preparing it.
bool picture_measure(run_state *run, const scene *described, int *width, int *height);

// Loads the images and prepares the bars. It completes the scene's defaults on the way, and
// keeps pointers into it.
bool picture_prepare(run_state *run, scene *described, picture *result);

// Tells what the user might not expect of a scene that has been prepared.
bool picture_print_notes(run_state *run, const scene *described);

// Draws with the picture's corner at the target's origin, and nothing outside the picture's size.
rbar_status picture_draw(rbar_context *context, const rbar_target *target, const picture *prepared,
                         rbar_state state);

// The same, with each of the scene's layers capped at its own share in `intros`, unless that is
// NULL.
rbar_status picture_draw_with_intros(rbar_context *context, const rbar_target *target,
                                     const picture *prepared, rbar_state state,
                                     const double *intros);

// Draws into an image of the picture's size. `*thread_count` is the number to use, or 0 to choose,
// and becomes the number that was used.
bool picture_draw_in_bands(run_state *run, const rbar_image *image, const picture *prepared,
                           rbar_state state, int *thread_count);

#endif
