// Where the label of one mark stands: upright, clear of the bar, and within the picture.
#ifndef RBAR_SCENE_PICTURE_MARK_PLACES_H
#define RBAR_SCENE_PICTURE_MARK_PLACES_H

#include <stdbool.h>

#include "core/maths.h"

// What the labels of a bar have in common. Lengths are in the picture's pixels.
typedef struct label_ground {
    vec2 picture, pivot;
    bool is_hole; // they stand inside a ring
    double gap;   // between the bar and a label
} label_ground;

typedef struct mark_label {
    double fill;
    vec2 end;  // from the pivot to where the mark leaves the bar, on the label's side
    vec2 away; // a unit vector, square to the bar
    vec2 half; // of the label's width and height
} mark_label;

static inline vec2 turned(vec2 vector, vec2 up) {
    return vec2_sub(vec2_scale(vec2_turn(up), vector.x), vec2_scale(up, vector.y));
}

// `up` is where the bar's top points once it has turned. Gives false if there is no room.
bool rbar_priv_place_mark_label(const label_ground *ground, const mark_label *mark, vec2 up,
                                vec2 *center);

#endif
