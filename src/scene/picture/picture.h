// A scene made ready to draw. It is immutable, so threads may share it.
#ifndef RBAR_SCENE_PICTURE_PICTURE_H
#define RBAR_SCENE_PICTURE_PICTURE_H

#include "scene/picture/layer.h"

typedef struct picture {
    int width, height;
    picture_layer *stack; // background, under, the scene's layers, over
    size_t stack_size;
    const picture_layer *layers; // the part of the stack that is the scene's layers, copy by copy
    size_t layer_count;
    const label *top_label; // or NULL
    rbar_state state;       // as the scene's top level has it
    scene_needs needs;      // of any layer, in any frame
} picture;

// The size that it will have in a file, so after --pixel-scale, without the cost of preparing it.
bool rbar_priv_picture_measure(scene_maker *maker, scene *described, rbar_rect *bounds);

// Loads the images and prepares the bars. It completes the scene's defaults on the way, and
// keeps pointers into it.
bool rbar_priv_picture_prepare(scene_maker *maker, scene *described, picture *result);

// Tells what the user might not expect of a scene that has been prepared.
bool rbar_priv_note_surprises(scene_maker *maker, const scene *described, const picture *prepared);

#endif
