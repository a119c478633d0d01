// A scene that is ready to draw. It is immutable, so threads may share it.
#ifndef RBAR_SCENE_PREPARED_H
#define RBAR_SCENE_PREPARED_H

#include "scene/layers.h"

// A bar or a mesh. One that moves is prepared at one angle, and turned in each draw.
typedef struct prepared_art {
    layer_pose pose;
    rbar_bar *bar;   // or NULL, and it is the mesh
    double range[2]; // the fills at which the bar is empty and full
    double laps;     // a power of two, by which fills are divided for a bar whose range is above 1
    rbar_mesh mesh;
    const rbar_vertex *unposed;   // the mesh's vertices, before flipping and rotating
    const layer_effects *effects; // or NULL
    posed_layer still;            // what a shadow that is kept was blurred from
    bool is_pinned;               // it has a fill of its own, and no ripples
    bool keeps_alpha;             // any fill leaves each pixel's alpha as it is
} prepared_art;

typedef struct mark_numbers mark_numbers;

typedef struct scene_layer {
    layer_type type;
    layer_inputs inputs;
    layer_place place;
    rbar_rect area;                    // of the picture, which holds all that it draws in any frame
    const struct scene_layer *subject; // as in its description
    struct shared_pool *memory;        // of what has been prepared for it
    union {
        prepared_art art;
        const mark_numbers *numbers;
        struct {
            const label *label;
            const layer_effects *label_effects; // or NULL
        };
        struct wireframe_desc wireframe;
        struct group_desc group;
    };
} scene_layer;

// The scratch memory that any frame can take. Start with zeros.
typedef struct scene_needs {
    mesh_needs meshes;
    turn_needs turns;
    size_t posed_vertices;
    rbar_rect canvas; // as large as any on which effects draw a layer, which may exceed the picture
    bool fades_bars, fades_marks, fades_leaves, has_wireframe;
    int group_depth;
} scene_needs;

struct rbar_scene {
    memory_pool pool; // holds this too
    scene_facts facts;
    scene_layer *layers; // in the order of drawing
    size_t layer_count;
    size_t live_count; // of the layers that can change
    value_table values;
    const scene_channel *channels;
    size_t channel_count;
    const struct shown_value *at_rest; // what each of those shows of the scene's own values
    scene_needs needs;
    // NULL unless the request asked to keep them.
    const struct scene_settings *settings;
    const layer_desc *described;
};

// Any label can change, since a frame may hide them all.
static inline bool is_live(const scene_layer *layer) {
    return layer->inputs.depends_on_value || layer->inputs.depends_on_time ||
           layer->type == LAYER_LABEL;
}

// ---- prepare.c

// Makes the scene's layers in `pool`. A border that gives way changes in its description too.
bool rbar_priv_prepare_scene(memory_pool *pool, const layer_tree *tree, rbar_scene *scene);

// A layer's state, from the picture's.
static inline rbar_state state_of_layer(const layer_inputs *inputs, rbar_state state) {
    if (!isnan(inputs->fill)) {
        state.fill = inputs->fill;
        state.color = NULL;
    }
    if (!isnan(inputs->trail))
        state.trail = inputs->trail + (inputs->is_trail_relative ? state.fill : 0);
    state.held_back = isnan(inputs->held_back) ? state.held_back : inputs->held_back;
    state.time = isnan(inputs->time) ? state.time : inputs->time;
    state.time -= floor(state.time);
    return state;
}

static inline rbar_state in_laps(const prepared_art *art, rbar_state state) {
    state.fill = mind(state.fill / art->laps, 1);
    state.trail /= art->laps;
    return state;
}

// ---- reuse.c

// Sets `twin` in each layer that would be prepared just as one of the earlier scene was.
void rbar_priv_find_twins(const layer_tree *tree, const rbar_scene *earlier);

// Hands all of `own` to `pool`, or else its failure. Other pools can then hold it too, on one
// thread, and it lasts as long as any of them.
struct shared_pool *rbar_priv_share(memory_pool *pool, memory_pool *own, bool is_made);
bool rbar_priv_hold(memory_pool *pool, struct shared_pool *shared);

// ---- looks.c: from a frame to each layer's plain state

// What a channel shows in one frame.
typedef struct shown_value {
    double fill;    // for bars and needles
    double exact;   // the same, before a player has moved it away from empty or full
    double counted; // for labels, as a share of the next
    double total;   // or 0 for a label's own maximum
    double lag;     // the trail that its motion leaves, or 0
    float flash;
} shown_value;

// All that decides a layer's pixels in one frame.
typedef struct layer_look {
    rbar_state state;
    double total; // of a label
    float flash;
    float opacity; // by which it is faded as one; at 0 it is not drawn
} layer_look;

motion_target rbar_priv_channel_target(const scene_channel *channel, const named_value *values);

layer_look rbar_priv_look_of(const rbar_scene *scene, const scene_layer *layer,
                             const scene_frame *frame);

// Whether a layer that shows in this frame changes with the time.
bool rbar_priv_time_moves_any(const rbar_scene *scene, const scene_frame *frame);

// ---- draw.c

// A mesh that moves is posed in the context, and lasts until the next.
rbar_status rbar_priv_pose_art(rbar_context *context, const scene_layer *layer,
                               const layer_look *look, posed_layer *posed);

// The whole pixels that a bar at its own angle, or a mesh, can touch.
rbar_rect rbar_priv_posed_bounds(const posed_layer *posed);

// Takes the scratch memory that any of its frames can need.
rbar_status rbar_priv_reserve_for_scene(rbar_context *context, const rbar_scene *scene);

// ---- redraw.c

enum {
    MOST_DIRTY_RECTS = 22
};

typedef struct dirty_list {
    rbar_rect rects[MOST_DIRTY_RECTS];
    size_t count;
} dirty_list;

// What a kept picture holds.
typedef struct redraw_memory {
    layer_look *looks; // of the live layers, in their order
    bool is_drawn;
    const rbar_context *context; // that has last taken the memory for all frames
    dirty_list dirty;            // of the last redraw
} redraw_memory;

rbar_status rbar_priv_redraw(rbar_context *context, const rbar_image *picture,
                             const rbar_scene *scene, const scene_frame *frame,
                             redraw_memory *memory);

// ---- numbers.c: the values that stand beside a bar's marks

// A bar that moves has been made upright.
bool rbar_priv_prepare_numbers(memory_pool *pool, const numbers_desc *desc, const prepared_art *art,
                               const mark_numbers **prepared);

// The room that they leave for the bar's own label.
vec2 rbar_priv_room_among_numbers(const mark_numbers *numbers);

rbar_status rbar_priv_draw_numbers(rbar_context *context, const rbar_target *target,
                                   const mark_numbers *numbers, float turn);

// ---- meshes.c: moving and outlining meshes

// Flips the vertices, and then rotates them clockwise by `angle`.
void rbar_priv_pose_vertices(const layer_pose *pose, double angle, const rbar_vertex *from,
                             size_t count, rbar_vertex *to);

// These take a list of triangles, with or without indices.
static inline size_t count_triangles(const rbar_mesh *mesh) {
    return (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
}

// Takes the scratch memory for the wireframe of any mesh of `count` triangles.
rbar_status rbar_priv_reserve_wireframe(rbar_context *context, size_t count, rbar_rect bounds);

// The mesh may live in the context.
rbar_status rbar_priv_draw_wireframe(rbar_context *context, const rbar_target *target,
                                     const rbar_mesh *mesh, float width, bool no_aa);

#endif
