// Effects: a clip, a bevel, a halo, a shadow and a tip.
//
// A layer with effects is drawn on clear pixels of its own, a band of rows at a time. Each effect
// is a step that changes those pixels, and the result is blended into the target. So effects work
// alike on every kind of bar and on meshes, and none of those knows of them. The bevel, the halo
// and the shadow each start from one blur (blur.h). Preparing plans the blurs, and keeps the
// results of those that no frame changes. Of a layer that never changes, it keeps the finished
// pixels instead.
#ifndef RBAR_SCENE_EFFECTS_EFFECTS_H
#define RBAR_SCENE_EFFECTS_EFFECTS_H

#include "bars/for_scenes.h"
#include "core/pool.h"
#include "scene/effects/blur.h"
#include "text/label.h"

// A layer in one frame: a bar at a state, a text, or else a mesh, which may live in the context.
typedef struct posed_layer {
    const rbar_bar *bar;
    rbar_state state;
    rbar_mesh mesh;
    const bar_placement *placed; // the bar's, if several draws share it
    bar_flash flash;             // of the bar
    const label *text;
    label_value value; // of the text
} posed_layer;

// A text or a mesh is all filled, and its own shape.
static inline rbar_status draw_posed(rbar_context *context, const rbar_target *target,
                                     const posed_layer *layer, bar_part part) {
    if (layer->text)
        return rbar_priv_label_draw(context, target, layer->text, layer->value);
    return layer->bar ? rbar_priv_bar_draw_part(context, target, layer->bar, &layer->state,
                                                layer->placed, part, layer->flash)
                      : rbar_mesh_draw(context, target, &layer->mesh);
}

// Reports where two frames of one bar can differ.
static inline rbar_status rbar_priv_bar_changes(rbar_context *context, const posed_layer *before,
                                                const posed_layer *after, rect_sink *sink,
                                                void *user) {
    return rbar_priv_bar_compare(context, &(posed_bar){before->bar, before->state, before->flash},
                                 &(posed_bar){after->bar, after->state, after->flash}, sink, user);
}

// Zero asks for nothing. Lengths are in the picture's pixels.
typedef struct effects_desc {
    rbar_rect picture;
    rbar_rect body; // holds the layer in any frame
    float opacity;  // of the layer and its effects together; a bar's own must be 1
    rbar_filter filter;
    bool no_aa;

    double halo, halo_gain;
    bool has_halo_color; // or else it has the layer's own
    rbar_color halo_color;
    vec2 shadow_offset;
    double shadow_blur;
    rbar_color shadow_color;
    double bevel;
    float light[3];
    rbar_image clip;
    rbar_box clip_box;
    rbar_image tip;
    double tip_scale;
    const struct layer_effects *model; // an earlier copy, whose textures this one shares; or NULL

    const posed_layer *still; // the layer, if it never moves: its bevel is then blurred once
    bool has_still_shadow;    // so is its shadow, for the frames with the same alpha as `still`
    bool is_finished;         // every frame is `still`, so all of it is drawn once
} effects_desc;

typedef struct effect_step {
    bool is_on;
    step_paint paint;
    blur_grid kept; // the finished blur of the whole area, unless its planes are NULL
} effect_step;

// Immutable, and it lasts as long as its pool.
typedef struct layer_effects {
    rbar_rect body, area; // the second holds all that is drawn, in any frame
    float opacity;
    effect_step steps[STEP_COUNT];
    placed_image clip;
    const rbar_texture *clip_texture, *tip;
    vec2 tip_reach; // half its size
    bool no_aa;
    int band_height; // the rows that are drawn together
    mesh_needs needs;
    bool is_finished;
    const struct finished_piece *pieces; // then, all of it that is not clear, before the opacity
} layer_effects;

bool rbar_priv_effects_prepare(memory_pool *pool, const effects_desc *desc,
                               const layer_effects **prepared);

// `layer` is NULL for one that is finished. `still` is the one that was prepared, if the layer has
// the same alpha in this frame; else NULL.
rbar_status rbar_priv_effects_draw(rbar_context *context, const rbar_target *target,
                                   const layer_effects *effects, const posed_layer *layer,
                                   const posed_layer *still);

// The pixels that can change when those of `rect` do in the bare layer. A tip is not counted.
rbar_rect rbar_priv_effects_reach(const layer_effects *effects, rbar_rect rect);

// A textured quad around a frame's pivot, as a strip.
static inline rbar_mesh quad_mesh(const bar_transform *transform, vec2 reach,
                                  const rbar_texture *texture, rbar_vertex corners[4]) {
    for (int i = 0; i < 4; i++) {
        const float u = (float)(i & 1), v = (float)(i >> 1);
        const vec2 at = to_screen(transform, (vec2){(2 * u - 1) * reach.x, (2 * v - 1) * reach.y});
        corners[i] = (rbar_vertex){(float)at.x, (float)at.y, u, v, .color = {1, 1, 1, 1}};
    }
    return (rbar_mesh){corners, 4, .topology = RBAR_TRIANGLE_STRIP, .texture = texture};
}

// Takes the scratch memory that drawing them needs.
rbar_status rbar_priv_effects_reserve(rbar_context *context, const layer_effects *effects);

#endif
