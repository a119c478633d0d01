// The last step: drawing a prepared scene at one state.
#include "raster/draw.h"
#include "core/image.h"
#include "raster/layer.h"
#include "scene/prepared.h"

_Static_assert(SCRATCH_GROUP + SCENE_MAX_DEPTH == SCRATCH_DEEPEST_GROUP,
               "each depth has its own slot");

// ---- Art

static rbar_vertex *posed_vertices(rbar_context *context, size_t count) {
    return rbar_priv_scratch(context, SCRATCH_POSED, count * sizeof(rbar_vertex));
}

// A bar that moves is placed anew even at the angle that it was prepared at, since that is what
// makes the context's scratch memory grow in the first frame, and not in a later one.
rbar_status rbar_priv_pose_art(rbar_context *context, const scene_layer *layer,
                               const layer_look *look, posed_layer *posed) {
    const prepared_art *art = &layer->art;
    const rbar_state state = look->state;
    *posed = (posed_layer){art->bar, state, art->mesh,
                           .flash = {layer->inputs.flash_color, look->flash}};
    if (!pose_moves(&art->pose))
        return RBAR_OK;
    if (art->bar) {
        posed->state.turn = state.turn == 0 ? 360 : state.turn;
        return RBAR_OK;
    }
    rbar_vertex *vertices = posed_vertices(context, art->mesh.vertex_count);
    if (!vertices)
        return OUT_OF_MEMORY(context);
    rbar_priv_pose_vertices(&art->pose, state.turn, art->unposed, art->mesh.vertex_count, vertices);
    posed->mesh.vertices = vertices;
    return RBAR_OK;
}

// Whether the art has the alpha that its kept shadow was blurred from. A pinned bar still takes the
// picture's trail.
static bool looks_still(const prepared_art *art, const rbar_state *now) {
    const rbar_state *then = &art->still.state;
    if (art->keeps_alpha)
        return !art->bar || !now->color || now->color->a >= 1;
    return art->is_pinned && maxd(now->trail, now->fill) == maxd(then->trail, then->fill);
}

static rbar_status draw_art(rbar_context *context, const rbar_target *target,
                            const scene_layer *layer, const layer_look *look) {
    const prepared_art *art = &layer->art;
    if (art->effects && art->effects->is_finished && !context->plain_path)
        return rbar_priv_effects_draw(context, target, art->effects, NULL, NULL);
    posed_layer posed;
    TRY(rbar_priv_pose_art(context, layer, look, &posed));
    if (!art->effects)
        return draw_posed(context, target, &posed, PART_WHOLE);
    return rbar_priv_effects_draw(context, target, art->effects, &posed,
                                  looks_still(art, &look->state) ? &art->still : NULL);
}

static rbar_status draw_showing(rbar_context *context, const rbar_target *target,
                                const scene_layer *layer, layer_look look, bar_showing showing) {
    const prepared_art *art = &layer->art;
    look.state.fill = art->range[showing == SHOWING_FILL] / art->laps;
    look.state.trail = art->range[showing == SHOWING_FILL || showing == SHOWING_TRAIL] / art->laps;
    look.state.held_back = 0;
    posed_layer posed;
    TRY(rbar_priv_pose_art(context, layer, &look, &posed));
    if (showing == SHOWING_NONE)
        return RBAR_OK;
    if (!art->effects)
        return draw_posed(context, target, &posed, PART_WHOLE);
    layer_effects effects = *art->effects;
    effects.steps[STEP_HALO].is_on = false;
    return rbar_priv_effects_draw(context, target, &effects, &posed, NULL);
}

static rbar_status triangles_of(rbar_context *context, const scene_layer *layer,
                                const layer_look *look, rbar_mesh *mesh) {
    posed_layer posed;
    TRY(rbar_priv_pose_art(context, layer, look, &posed));
    *mesh = posed.mesh;
    return posed.bar ? rbar_bar_triangles(context, posed.bar, &posed.state, mesh) : RBAR_OK;
}

// ---- Labels

static rbar_status draw_label(rbar_context *context, const rbar_target *target,
                              const scene_layer *layer, const layer_look *look) {
    const posed_layer posed = {.text = layer->label, .value = {look->state.fill, look->total}};
    if (!layer->label_effects)
        return draw_posed(context, target, &posed, PART_WHOLE);
    layer_effects effects = *layer->label_effects;
    TRY(rbar_priv_label_bounds(context, posed.text, posed.value, &effects.body));
    effects.body = rbar_priv_rect_intersect(effects.body, layer->label_effects->body);
    effects.area = rbar_priv_effects_reach(&effects, effects.body);
    return rect_is_empty(effects.area)
               ? RBAR_OK
               : rbar_priv_effects_draw(context, target, &effects, &posed, NULL);
}

// ---- Layers

// Some of a scene's layers, in one frame.
typedef struct layer_range {
    const rbar_scene *scene;
    const scene_frame *frame;
    size_t begin, end;
    const layer_look *look; // of a single leaf
} layer_range;

static bool takes_showing(const scene_layer *layer) {
    return layer->type == LAYER_ART && layer->art.bar && layer->inputs.fill != 1;
}

bool rbar_priv_scene_showing_varies(const rbar_scene *scene) {
    for (size_t i = 0; i < scene->layer_count; i++) {
        const scene_layer *layer = &scene->layers[i];
        const layer_inputs *inputs = &layer->inputs;
        if (comes_and_goes(inputs) || scene->channels[inputs->channel].motion.flash > 0 ||
            (inputs->depends_on_time && inputs->period > 0))
            return true;
        if (takes_showing(layer) ? layer->art.pose.turn != 0 : inputs->depends_on_value)
            return true;
    }
    return false;
}

// A rectangle of the picture, in the target's image and within its clip.
static rbar_rect clip_on(const rbar_target *target, rbar_rect rect) {
    const rbar_rect moved = {rect.x + target->x, rect.y + target->y, rect.width, rect.height};
    return target->clip ? rbar_priv_rect_intersect(moved, *target->clip) : moved;
}

static rbar_status draw_leaf(rbar_context *context, const rbar_target *picture, const void *what) {
    const layer_range *leaf = what;
    const scene_frame *frame = leaf->frame;
    const scene_layer *layer = &leaf->scene->layers[leaf->begin];
    const rbar_rect clip = clip_on(picture, layer->place.clip);
    const rbar_target target = {picture->image, &clip, picture->x + layer->place.x,
                                picture->y + layer->place.y};
    rbar_mesh mesh;
    switch (layer->type) {
    case LAYER_ART:
        if (frame->showing && takes_showing(layer))
            return draw_showing(context, &target, layer, *leaf->look, *frame->showing);
        return draw_art(context, &target, layer, leaf->look);
    case LAYER_NUMBERS:
        return rbar_priv_draw_numbers(context, &target, layer->numbers, leaf->look->state.turn);
    case LAYER_LABEL:
        return draw_label(context, &target, layer, leaf->look);
    default:
        if (frame->showing)
            return RBAR_OK;
        TRY(triangles_of(context, layer->subject, leaf->look, &mesh));
        return rbar_priv_draw_wireframe(context, &target, &mesh, layer->wireframe.width,
                                        layer->wireframe.no_aa);
    }
}

static rbar_status draw_range(rbar_context *context, const rbar_target *target, const void *what);

// A group that is not faded is only a place, so its layers are drawn like any others.
// NOLINTNEXTLINE(misc-no-recursion): groups nest at most SCENE_MAX_DEPTH deep
static rbar_status draw_layer(rbar_context *context, const rbar_target *target,
                              const layer_range *all, size_t index) {
    const scene_layer *layer = &all->scene->layers[index];
    const layer_look look = rbar_priv_look_of(all->scene, layer, all->frame);
    const bool is_group = layer->type == LAYER_GROUP;
    const layer_range own = {all->scene, all->frame, index + is_group,
                             is_group ? layer->group.end : index + 1, &look};
    const faded_layer faded = {layer->area, look.opacity, is_group ? draw_range : draw_leaf, &own,
                               is_group ? (scratch_slot)(SCRATCH_GROUP + layer->group.depth)
                                        : SCRATCH_LEAF};
    if (look.opacity == 1)
        return faded.draw(context, target, &own);
    return look.opacity > 0 ? rbar_priv_draw_layer(context, target, &faded) : RBAR_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static rbar_status draw_range(rbar_context *context, const rbar_target *target, const void *what) {
    const layer_range *range = what;
    for (size_t index = range->begin; index < range->end;) {
        const scene_layer *layer = &range->scene->layers[index];
        if (!range->frame->is_partial || !rect_is_empty(clip_on(target, layer->area)))
            TRY(draw_layer(context, target, range, index));
        index = layer->type == LAYER_GROUP ? layer->group.end : index + 1;
    }
    return RBAR_OK;
}

// Meshes and labels would take these as they come, and nothing may be drawn before a refusal.
static rbar_status check_state(rbar_context *context, const rbar_state *state) {
    const rbar_color color = state->color ? *state->color : (rbar_color){0};
    if (isnan(state->fill) || isnan(state->trail) || isnan(state->held_back))
        return FAIL(context, RBAR_INVALID,
                    "the fill, the trail or the part held back is not a number");
    if (!isfinite(state->time) || !isfinite(state->fade) ||
        !isfinite(color.r + color.g + color.b + color.a))
        return FAIL(context, RBAR_INVALID, "the time, the fade or the colour is not finite");
    return RBAR_OK;
}

rbar_status rbar_priv_scene_draw_frame(rbar_context *context, const rbar_target *target,
                                       const rbar_scene *scene, const scene_frame *frame) {
    TRY(check_state(context, &frame->state));
    const rbar_rect bounds = rbar_scene_bounds(scene);
    const layer_range all = {scene, frame, .end = scene->layer_count};
    if (frame->state.fade <= 0)
        return rbar_priv_draw_as_one(context, target, bounds, draw_range, &all);
    const faded_layer faded = {bounds, maxf(1 - frame->state.fade, 0), draw_range, &all,
                               SCRATCH_GROUP};
    return rbar_priv_draw_layer(context, target, &faded);
}

// In any frame a fade may begin, a pip appear or the scene come into view, without allocating.
rbar_status rbar_priv_reserve_for_scene(rbar_context *context, const rbar_scene *scene) {
    const scene_needs *needs = &scene->needs;
    const rbar_rect bounds = rbar_scene_bounds(scene);
    const rbar_rect canvas = rbar_priv_rect_union(bounds, needs->canvas);
    for (int depth = 0; depth <= needs->group_depth; depth++)
        TRY(rbar_priv_reserve_layer(context, (scratch_slot)(SCRATCH_GROUP + depth), bounds));
    if (needs->fades_bars)
        TRY(rbar_priv_reserve_layer(context, SCRATCH_LAYER, canvas));
    if (needs->fades_leaves)
        TRY(rbar_priv_reserve_layer(context, SCRATCH_LEAF, bounds));
    if (needs->fades_marks)
        TRY(rbar_priv_reserve_layer(context, SCRATCH_MARKS_LAYER, canvas));
    if (needs->has_wireframe)
        TRY(rbar_priv_reserve_wireframe(context, needs->meshes.triangles, bounds));
    if (needs->posed_vertices > 0 && !posed_vertices(context, needs->posed_vertices))
        return OUT_OF_MEMORY(context);
    for (const scene_layer *layer = scene->layers; layer < scene->layers + scene->layer_count;
         layer++)
        if (layer->type == LAYER_ART && layer->art.effects)
            TRY(rbar_priv_effects_reserve(context, layer->art.effects));
        else if (layer->type == LAYER_LABEL && layer->label_effects)
            TRY(rbar_priv_effects_reserve(context, layer->label_effects));
    TRY(rbar_priv_reserve_pipelines(context));
    TRY(rbar_priv_reserve_for_bars(context, needs->turns));
    return rbar_priv_reserve_needs(context, needs->meshes, canvas);
}

rbar_status rbar_scene_draw(rbar_context *context, const rbar_target *target,
                            const rbar_scene *scene, const rbar_state *state) {
    TRY(rbar_priv_reserve_for_scene(context, scene));
    return rbar_priv_scene_draw_frame(context, target, scene, &(scene_frame){.state = *state});
}

rbar_status rbar_priv_scene_count_triangles(rbar_context *context, const rbar_scene *scene,
                                            size_t *count) {
    const scene_frame frame = {.state = scene->facts.state};
    *count = 0;
    for (const scene_layer *layer = scene->layers; layer < scene->layers + scene->layer_count;
         layer++) {
        rbar_mesh mesh;
        if (layer->type != LAYER_ART ||
            layer->art.mesh.topology == RBAR_TRIANGLE_STRIP) // a backdrop
            continue;
        const layer_look look = rbar_priv_look_of(scene, layer, &frame);
        TRY(triangles_of(context, layer, &look, &mesh));
        *count += look.opacity > 0 ? count_triangles(&mesh) : 0;
    }
    return RBAR_OK;
}
