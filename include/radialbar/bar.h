// Bars: describe one, prepare it once, and draw it at any fill.
#ifndef RADIALBAR_BAR_H
#define RADIALBAR_BAR_H

#include <stdbool.h>
#include <stddef.h>

#include "context.h"
#include "image.h"
#include "mesh.h"
#include "texture.h"

#ifdef __cplusplus
extern "C" {
#endif

// A bar has a shape, an order (a number from 0 to 1 that says when each point fills) and paint.
// Once prepared it is immutable, holds no pointer into its description, and threads may share it.
typedef struct rbar_bar rbar_bar;

typedef enum rbar_kind {
    RBAR_KIND_RING,
    RBAR_KIND_IMAGE,
} rbar_kind;

typedef enum rbar_direction {
    RBAR_DIRECTION_CW,
    RBAR_DIRECTION_CCW,
    RBAR_DIRECTION_SPLIT, // both ways from the start angle, half the span each
    RBAR_DIRECTION_RIGHT,
    RBAR_DIRECTION_LEFT,
    RBAR_DIRECTION_UP,
    RBAR_DIRECTION_DOWN,
    RBAR_DIRECTION_SPLIT_X, // from the pivot to both sides
    RBAR_DIRECTION_SPLIT_Y,
    RBAR_DIRECTION_OUTWARD,
    RBAR_DIRECTION_INWARD,
} rbar_direction;

typedef enum rbar_angles {
    RBAR_ANGLES_BOX,  // as if the box were square
    RBAR_ANGLES_TRUE, // as on the screen
} rbar_angles;

typedef enum rbar_bounds {
    RBAR_BOUNDS_IMAGE,   // the order runs over the whole box
    RBAR_BOUNDS_VISIBLE, // over the bounding box of the visible pixels
} rbar_bounds;

typedef enum rbar_channel {
    RBAR_CHANNEL_R,
    RBAR_CHANNEL_G,
    RBAR_CHANNEL_B,
    RBAR_CHANNEL_A,
} rbar_channel;

typedef enum rbar_mask_mode {
    RBAR_MASK_AUTO,  // a shape if the mask has no ramp, else an order
    RBAR_MASK_ORDER, // its channel is the order and its alpha the shape
    RBAR_MASK_SHAPE, // it is only a shape, filled by `direction`
} rbar_mask_mode;

typedef struct rbar_paint {
    rbar_color color;
} rbar_paint;

// Start from rbar_bar_defaults(). Lengths are in pixels. A kind reads only the fields that apply
// to it, and an image whose `pixels` is NULL is absent.
typedef struct rbar_bar_desc {
    rbar_kind kind;

    // Place
    rbar_box box;
    const rbar_point *center; // the pivot, from the box's corner; NULL is the middle of the bounds
    bool no_aa;               // each pixel takes the value at its centre

    // Shape of a ring
    float radius;    // the outer one
    float thickness; // inward from there; the radius or more makes a disc

    // Order
    rbar_direction direction;
    float start;   // the angle at which an angular direction begins
    float span;    // how far it goes: above 0, and at most 360
    float feather; // softens the front over this much of the order on either side

    // Paint
    rbar_paint filled; // tints the sprite, if there is one: white leaves it as it is
    rbar_paint track;  // the unfilled part; it too tints the sprite

    // Images, each stretched to the box
    rbar_image sprite; // the filled look
    rbar_image empty;  // the unfilled look, in place of the track
    rbar_image mask;
    rbar_filter filter;
    rbar_angles angles;
    rbar_bounds bounds;
    rbar_mask_mode mask_mode;
    rbar_channel channel; // of the mask
    bool invert;          // the mask fills white first
    bool normalize;       // the mask's visible range is stretched to 0..1
} rbar_bar_desc;

// What changes from frame to frame. Zero is the default of every field.
typedef struct rbar_state {
    double fill; // clamped to 0..1; NaN is refused
} rbar_state;

// How a bar read its mask. All zero without one.
typedef struct rbar_mask_info {
    bool is_shape;   // rather than an order
    float low, high; // the range of its channel where it is visible, from 0 to 1
} rbar_mask_info;

// A good-looking bar of this kind, in a box of this size at the origin.
rbar_bar_desc rbar_bar_defaults(rbar_kind kind, float width, float height);

// Does all the work that does not depend on the state. What a bar covers may measure at most
// RBAR_MAX_SIDE by RBAR_MAX_SIDE, and RBAR_MAX_PIXELS in all.
rbar_status rbar_bar_create(rbar_context *context, const rbar_bar_desc *desc, rbar_bar **bar);

void rbar_bar_destroy(rbar_bar *bar);

rbar_status rbar_bar_draw(rbar_context *context, const rbar_target *target, const rbar_bar *bar,
                          const rbar_state *state);

// Gives the triangles that draw this state, as a list without indices, to count or to outline.
// They live in the context until its next use.
rbar_status rbar_bar_triangles(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               rbar_mesh *mesh);

rbar_mask_info rbar_bar_mask_info(const rbar_bar *bar);

#ifdef __cplusplus
}
#endif

#endif
