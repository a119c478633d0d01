#include "picture/layer.h"

#include <math.h>

bool load_image_option(run_state *run, const settings *values, option_id id, rbar_image *image) {
    const option_value *value = &values->of[id];
    *image = (rbar_image){0};
    return !value->source || input_load_image(run, value->source, &value->image, image);
}

static void release_bar(void *bar) {
    rbar_bar_destroy(bar);
}

static bool prepare_bar(run_state *run, const scene_layer *described, picture_layer *layer) {
    const settings *values = &described->values;
    const option_value *of = values->of;
    const double *box = of[OPT_BOX].numbers, *pivot = of[OPT_CENTER].numbers;
    const rbar_point center = {(float)pivot[0], (float)pivot[1]};

    rbar_bar_desc desc =
        rbar_bar_defaults((rbar_kind)of[OPT_KIND].choice, (float)box[2], (float)box[3]);
    desc.box.x = (float)box[0];
    desc.box.y = (float)box[1];
    desc.center = is_given(values, OPT_CENTER) ? &center : NULL;
    desc.no_aa = !of[OPT_AA].is_on;
    desc.radius = (float)number_of(values, OPT_RADIUS);
    desc.thickness = (float)number_of(values, OPT_THICKNESS);
    desc.direction = (rbar_direction)of[OPT_DIRECTION].choice;
    desc.start = (float)fmod(number_of(values, OPT_START), 360);
    desc.span = (float)number_of(values, OPT_SPAN);
    desc.feather = (float)number_of(values, OPT_FEATHER);
    desc.filled.color = of[OPT_COLOR].color;
    desc.track.color = of[OPT_TRACK].color;
    desc.filter = (rbar_filter)of[OPT_FILTER].choice;
    desc.angles = (rbar_angles)of[OPT_ANGLES].choice;
    desc.bounds = (rbar_bounds)of[OPT_BOUNDS].choice;
    desc.mask_mode = (rbar_mask_mode)of[OPT_MASK_MODE].choice;
    desc.channel = (rbar_channel)of[OPT_CHANNEL].choice;
    desc.invert = of[OPT_INVERT].is_on;
    desc.normalize = of[OPT_NORMALIZE].is_on;
    TRY(load_image_option(run, values, OPT_SPRITE, &desc.sprite));
    TRY(load_image_option(run, values, OPT_EMPTY, &desc.empty));
    TRY(load_image_option(run, values, OPT_MASK, &desc.mask));

    layer->is_pinned = is_given(values, OPT_FILL) && !described->is_inherited[OPT_FILL];
    layer->pinned_fill = number_of(values, OPT_FILL);
    TRY(run_check(run, described->name, rbar_bar_create(run->context, &desc, &layer->bar)));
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

bool layer_prepare(run_state *run, const scene_layer *described, picture_layer *layer) {
    if (described->values.of[OPT_KIND].choice == KIND_MESH)
        return prepare_mesh(run, described, &layer->mesh);
    return prepare_bar(run, described, layer);
}

bool layer_prepare_cover(run_state *run, const settings *top, option_id id, rbar_color color,
                         picture_layer *layer) {
    const double *size = top->of[OPT_SIZE].numbers;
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

static rbar_state own_state(const picture_layer *layer, rbar_state state) {
    if (layer->is_pinned)
        state.fill = layer->pinned_fill;
    return state;
}

rbar_status layer_draw(rbar_context *context, const rbar_target *target, const picture_layer *layer,
                       rbar_state state) {
    state = own_state(layer, state);
    return layer->bar ? rbar_bar_draw(context, target, layer->bar, &state)
                      : rbar_mesh_draw(context, target, &layer->mesh);
}

bool layer_count_triangles(const run_state *run, const picture_layer *layer, rbar_state state,
                           size_t *count) {
    rbar_mesh mesh = layer->mesh;
    state = own_state(layer, state);
    if (layer->bar)
        TRY(run_check(run, NULL, rbar_bar_triangles(run->context, layer->bar, &state, &mesh)));
    *count += (mesh.indices ? mesh.index_count : mesh.vertex_count) / 3;
    return true;
}
