// Where a scene's layers land in the picture.
#ifndef RBAR_SCENE_PICTURE_PLACING_H
#define RBAR_SCENE_PICTURE_PLACING_H

#include <stdbool.h>

// What --scale does. The picture is rounded to whole pixels, and a box that was all of it stays so.
typedef struct scaling {
    double factor;
    double from[2], to[2]; // the picture's size
} scaling;

// How a layer is moved about its pivot.
typedef struct layer_pose {
    double pivot[2]; // of a mesh, in the picture
    bool flip_x, flip_y;
    double rotate, turn, spin;
} layer_pose;

#endif
