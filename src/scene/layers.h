// A resolved scene: a tree of typed layers, in which every default is settled and every length is
// in pixels of the picture. Nothing from here on knows of an option.
#ifndef RBAR_SCENE_LAYERS_H
#define RBAR_SCENE_LAYERS_H

#include "core/image.h"
#include "scene/effects/effects.h"
#include "scene/motion.h"
#include "scene/scene.h"
#include "text/label.h"

typedef enum layer_type {
    LAYER_ART,       // a bar or a mesh, with its effects
    LAYER_NUMBERS,   // beside the marks of a bar
    LAYER_LABEL,     // of a bar or a picture, or a text with effects of its own
    LAYER_WIREFRAME, // of a bar or a mesh
    LAYER_GROUP,     // a preset in a layer; the layers that follow it are its own
} layer_type;

// A *channel* is one value, or a sum of several, with the motion by which it is shown. Layers that
// agree in those share one. The first is always the picture's own fill, without motion.
typedef struct scene_channel {
    size_t *slots, slot_count;
    double bare_total; // of a bare share in a sum
    motion_desc motion;
} scene_channel;

// Where a layer's state comes from. Each of the first numbers is NaN where it follows its channel
// and the picture's state, and is else pinned at that value.
typedef struct layer_inputs {
    double fill, trail, time, held_back;
    double needle;          // the fill that turns it, which is never the layer's own
    bool is_trail_relative; // to its fill
    size_t channel;
    double show[2]; // it is drawn while the channel's fill is within these
    double period;  // or 0 for the usual one
    float opacity;  // of a text or a group; art has its own
    float pulse;
    rbar_color flash_color;
    // What can change its pixels. A layer that depends on neither is the same in every frame.
    bool depends_on_value, depends_on_time;
    bool is_still; // it may come and go, or pulse, but changes in nothing else
} layer_inputs;

static inline bool comes_and_goes(const layer_inputs *inputs) {
    return inputs->show[0] > 0 || inputs->show[1] < INFINITY;
}

// Where the scene or the preset that a layer belongs to lies in the picture.
typedef struct layer_place {
    int x, y;       // of the origin of the layer's coordinates
    rbar_rect clip; // nothing is drawn outside it
} layer_place;

// What shows of a rectangle in a layer's coordinates.
static inline rbar_rect in_picture(const layer_place *place, rbar_rect rect) {
    return rbar_priv_rect_intersect(
        (rbar_rect){rect.x + place->x, rect.y + place->y, rect.width, rect.height}, place->clip);
}

// How a layer is moved about its pivot.
typedef struct layer_pose {
    vec2 pivot; // of a mesh
    bool flip_x, flip_y;
    double rotate, turn, spin;
} layer_pose;

static inline bool pose_moves(const layer_pose *pose) {
    return pose->turn != 0 || pose->spin != 0;
}

typedef struct art_desc {
    layer_pose pose;
    bool is_mesh;
    bar_desc bar;
    rbar_mesh mesh;            // before its pose, and without its texture
    rbar_texture_desc texture; // of the mesh, unless its image is absent
    effects_desc *effects;     // or NULL
    double scale;              // by which messages divide its lengths
    // What messages name as their subject. Each may be NULL.
    const char *texture_source;
    const char *border_source; // of a border that may not give way
    const char *ramp_source;   // of a mask that is not normalized
} art_desc;

typedef struct numbered_mark {
    double order, fill;
    int tick; // counted from order 0, or -1 for a mark that was placed by hand
} numbered_mark;

// Lengths are from before the scale, since the numbers are chosen at scale 1.
typedef struct numbers_desc {
    label_desc lettering;
    const numbered_mark *marks; // of two that clash, the earlier stays
    size_t mark_count;
    label_side side;
    int steps;                      // between the ticks, or 0
    double first_value, tick_value; // at tick 0, and from one to the next
    double size;                    // of the font
    bool may_shrink;
    double scale;
    vec2 picture, scaled_picture;
    vec2 room; // for the bar's own label: its box, or the square round its circle
    bool is_round;
} numbers_desc;

typedef struct layer_desc {
    layer_type type;
    size_t index;           // in the order of drawing
    const char *name, *way; // for messages: its own name, and the parts that lead to it; or NULL
    layer_inputs inputs;
    layer_place place;
    // An earlier layer, or NULL: the art that numbers or a wireframe belong to, the numbers among
    // which a label stands, or a copy of the same size whose images art can share.
    const struct layer_desc *subject;
    // An earlier scene's layer that is prepared just as this one would be, or NULL.
    const struct scene_layer *twin;
    union {
        art_desc art;
        numbers_desc numbers;
        struct {
            label_desc label;
            effects_desc *label_effects; // or NULL
        };
        struct wireframe_desc {
            float width;
            bool no_aa;
        } wireframe;
        struct group_desc {
            size_t end; // the index that follows its last layer
            int depth;
        } group;
    };
    struct layer_desc *next;
} layer_desc;

// The layers in the order of drawing, in which each group comes just before its own.
typedef struct layer_tree {
    layer_desc *first, *last;
    size_t count;
    value_table values;
    scene_channel *channels;
    size_t channel_count;
    scene_facts facts;
} layer_tree;

// The slot of a name, or 0 if there is no such value; and what to say then.
size_t rbar_priv_slot_named(const value_table *values, const char *name);
phrase rbar_priv_unknown_value(const value_table *values, const char *name);

// From the bar to numbers of this font size, in pixels.
static inline double gap_to_numbers(double size) {
    return maxd(0.3 * size, rbar_priv_label_rim(size) + 1);
}

#endif
