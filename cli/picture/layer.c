#include "picture/layer.h"

#include <math.h>
#include <stdlib.h>

#include "picture/describe.h"
#include "picture/meshes.h"

// A layer's own fill, intro and time are pinned. Its trail may be relative to whichever fill it
// has.
static rbar_state own_state(const picture_layer *layer, rbar_state state) {
    const scene_layer *described = layer->described;
    if (!described)
        return state;
    const settings *values = &described->values;
    if (is_own(described, OPT_FILL))
        state = (rbar_state){.fill = number_of(values, OPT_FILL), .time = state.time};
    if (is_own(described, OPT_INTRO))
        state.held_back = 1 - number_of(values, OPT_INTRO);
    if (is_own(described, OPT_TIME))
        state.time = number_of(values, OPT_TIME);
    state.time -= floor(state.time);
    state.trail = number_of(values, OPT_TRAIL);
    if (values->of[OPT_TRAIL].is_relative)
        state.trail += state.fill;
    return state;
}

static float angle_at(const picture_layer *layer, rbar_state state) {
    const layer_pose *pose = &layer->pose;
    const double time = own_state(layer, state).time;
    return (float)fmod(pose->rotate + pose->turn * state.fill + pose->spin * time, 360);
}

static void release_bar(void *bar) {
    rbar_bar_destroy(bar);
}

static bool prepare_bar(run_state *run, const scaling *scale, picture_layer *layer) {
    TRY(describe_bar(run, &layer->described->values, scale, &layer->desc));
    layer->desc.flip_x = layer->pose.flip_x;
    layer->desc.flip_y = layer->pose.flip_y;
    layer->desc.rotate = layer->prepared_angle;
    // A bar that moves is made upright, so that its turn is its whole angle, with no rounding.
    rbar_bar_desc desc = layer->desc;
    if (layer->pose.turn != 0 || layer->pose.spin != 0)
        desc.rotate = layer->prepared_angle = 0;
    TRY(run_check(run, layer->described->name, rbar_bar_create(run->context, &desc, &layer->bar)));
    return run_adopt(run, layer->bar, release_bar);
}

static void release_texture(void *texture) {
    rbar_texture_destroy(texture);
}

static bool attach_texture(run_state *run, const settings *values, option_id id, rbar_wrap wrap,
                           rbar_mesh *mesh) {
    if (!is_given(values, id))
        return true;
    rbar_texture_desc desc = {.filter = filter_of(values), .wrap = wrap};
    rbar_texture *texture;
    TRY(load_image_option(run, values, id, &desc.image));
    TRY(run_check(run, values->of[id].source, rbar_texture_create(run->context, &desc, &texture)));
    mesh->texture = texture;
    return run_adopt(run, texture, release_texture);
}

static bool place_vertices(run_state *run, const scaling *scale, picture_layer *layer) {
    const float opacity = (float)number_of(&layer->described->values, OPT_OPACITY);
    const size_t count = layer->mesh.vertex_count;
    rbar_vertex *unposed = run_allocate(run, 2 * count, sizeof *unposed);
    TRY(unposed);
    for (size_t i = 0; i < count; i++) {
        unposed[i] = layer->mesh.vertices[i];
        unposed[i].x = (float)(unposed[i].x * scale->factor);
        unposed[i].y = (float)(unposed[i].y * scale->factor);
        unposed[i].color.a *= opacity;
    }
    pose_vertices(&layer->pose, layer->prepared_angle, unposed, count, unposed + count);
    layer->unposed = unposed;
    layer->mesh.vertices = unposed + count;
    return true;
}

static bool prepare_mesh(run_state *run, const scene_layer *described, rbar_mesh *mesh) {
    const option_value *of = described->values.of;
    if (!of[OPT_VERTICES].source || !of[OPT_TRIANGLES].source)
        return FAIL(of[OPT_KIND].source,
                    "a mesh needs \"vertices\" and \"triangles\", in a scene file");
    *mesh = (rbar_mesh){
        .vertices = of[OPT_VERTICES].items,
        .vertex_count = of[OPT_VERTICES].item_count,
        .indices = of[OPT_TRIANGLES].items,
        .index_count = of[OPT_TRIANGLES].item_count,
        .no_aa = !of[OPT_AA].is_on,
    };
    for (size_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return FAIL(of[OPT_TRIANGLES].source,
                        "triangle %zu uses vertex %lu, but there are only %zu, counted from 0",
                        i / 3, (unsigned long)mesh->indices[i], mesh->vertex_count);
    }
    return attach_texture(run, &described->values, OPT_TEXTURE, (rbar_wrap)of[OPT_WRAP].choice,
                          mesh);
}

bool layer_prepare(run_state *run, const scene_layer *described, const scaling *scale,
                   rbar_state state, picture_layer *layer) {
    const settings *values = &described->values;
    *layer = (picture_layer){.described = described, .pose = describe_pose(values, scale)};
    layer->prepared_angle = angle_at(layer, state);
    if (values->of[OPT_WIREFRAME].is_on)
        layer->wire_width = (float)scale->factor;
    TRY(prepare_label(run, values, values->of[OPT_BOX].numbers, scale, &layer->own_label));
    if (kind_of(values) != KIND_MESH)
        return prepare_bar(run, scale, layer);
    return prepare_mesh(run, described, &layer->mesh) && place_vertices(run, scale, layer);
}

bool layer_prepare_cover(run_state *run, const settings *top, option_id id, rbar_color color,
                         const scaling *scale, picture_layer *layer) {
    const double *size = scale->to;
    rbar_vertex *corners = run_allocate(run, 4, sizeof *corners);
    TRY(corners);
    for (int i = 0; i < 4; i++) {
        const float u = (float)(i & 1), v = (float)(i >> 1);
        corners[i] = (rbar_vertex){
            .x = u * (float)size[0], .y = v * (float)size[1], .u = u, .v = v, .color = color};
    }
    layer->mesh = (rbar_mesh){
        .vertices = corners, .vertex_count = 4, .topology = RBAR_TRIANGLE_STRIP, .no_aa = true};
    return options[id].type != &image_type ||
           attach_texture(run, top, id, RBAR_WRAP_CLAMP, &layer->mesh);
}

// A layer at one state. It owns whatever had to be made again for that state's angle.
typedef struct posed_layer {
    rbar_state state;
    const rbar_bar *bar;
    rbar_mesh mesh;
    rbar_vertex *new_vertices;
} posed_layer;

// Release the result, whether or not this succeeds.
static rbar_status pose(const picture_layer *layer, rbar_state state, posed_layer *posed) {
    *posed = (posed_layer){own_state(layer, state), layer->bar, layer->mesh, NULL};
    const float angle = angle_at(layer, state);
    if (angle == layer->prepared_angle)
        return RBAR_OK;
    if (layer->bar) {
        posed->state.turn = angle;
        return RBAR_OK;
    }
    const size_t count = layer->mesh.vertex_count;
    posed->mesh.vertices = posed->new_vertices = calloc(count + 1, sizeof *posed->new_vertices);
    if (!posed->new_vertices)
        return RBAR_NO_MEMORY;
    pose_vertices(&layer->pose, angle, layer->unposed, count, posed->new_vertices);
    return RBAR_OK;
}

// Leaves a bar's triangles in the mesh too.
static rbar_status pose_triangles(rbar_context *context, const picture_layer *layer,
                                  rbar_state state, posed_layer *posed) {
    const rbar_status status = pose(layer, state, posed);
    if (status != RBAR_OK || !posed->bar)
        return status;
    return rbar_bar_triangles(context, posed->bar, &posed->state, &posed->mesh);
}

static void release(posed_layer *posed) {
    free(posed->new_vertices);
}

rbar_status layer_draw(rbar_context *context, const rbar_target *target, const picture_layer *layer,
                       rbar_state state) {
    posed_layer posed;
    rbar_status status = pose(layer, state, &posed);
    if (status == RBAR_OK)
        status = posed.bar ? rbar_bar_draw(context, target, posed.bar, &posed.state)
                           : rbar_mesh_draw(context, target, &posed.mesh);
    if (status == RBAR_OK && layer->own_label)
        status = label_draw(context, target, layer->own_label, posed.state.fill);
    release(&posed);
    return status;
}

rbar_status layer_draw_wireframe(rbar_context *context, const rbar_target *target,
                                 const picture_layer *layer, rbar_state state) {
    if (layer->wire_width == 0)
        return RBAR_OK;
    posed_layer posed;
    rbar_status status = pose_triangles(context, layer, state, &posed);
    if (status == RBAR_OK)
        status = draw_wireframe(context, target, &posed.mesh, layer->wire_width,
                                !layer->described->values.of[OPT_AA].is_on);
    release(&posed);
    return status;
}

rbar_status layer_count_triangles(rbar_context *context, const picture_layer *layer,
                                  rbar_state state, size_t *count) {
    posed_layer posed;
    const rbar_status status = pose_triangles(context, layer, state, &posed);
    if (status == RBAR_OK)
        *count += count_triangles(&posed.mesh);
    release(&posed);
    return status;
}
