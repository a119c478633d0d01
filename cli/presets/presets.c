#include "presets/presets.h"

#include <math.h>
#include <string.h>

const preset presets[] = {
#define PRESET(name, summary, ...) {name, summary, (const char[]){__VA_ARGS__ 0}},
#include "presets.def"
#undef PRESET
};

const size_t preset_count = COUNT_OF(presets);

// Lengths grow by one factor. Where the new room has other proportions, boxes take up the slack,
// so that a straight bar stretches and a round one stays in the middle.
typedef struct fitting {
    double factor;
    double corner[2], slack[2];
} fitting;

static bool fit_vertices(run_state *run, const fitting *fit, option_value *value) {
    rbar_vertex *moved = run_allocate(run, value->item_count, sizeof *moved);
    TRY(moved);
    memcpy(moved, value->items, value->item_count * sizeof *moved);
    for (rbar_vertex *v = moved; v < moved + value->item_count; v++) {
        v->x = (float)(v->x * fit->factor + fit->corner[0] + fit->slack[0] / 2);
        v->y = (float)(v->y * fit->factor + fit->corner[1] + fit->slack[1] / 2);
    }
    value->items = moved;
    return true;
}

static bool fit_value(run_state *run, const fitting *fit, const value_type *type,
                      option_value *value) {
    if (type == &vertices_type)
        return fit_vertices(run, fit, value);
    if (!type->is_pixels || type == &size_type || value->is_percentage)
        return true;
    for (size_t i = 0; i < COUNT_OF(value->numbers); i++)
        value->numbers[i] *= fit->factor;
    for (size_t axis = 0; axis < 2; axis++) {
        // The points in presets are in the picture's coordinates: a mesh's pivot, the top label's
        // place.
        if (type == &point_type)
            value->numbers[axis] += fit->corner[axis] + fit->slack[axis] / 2;
        if (type == &box_type) {
            value->numbers[axis] += fit->corner[axis];
            value->numbers[2 + axis] += fit->slack[axis];
        }
    }
    return true;
}

static bool fit_settings(run_state *run, const fitting *fit, settings *values) {
    for (option_id id = 0; id < OPTION_COUNT; id++)
        TRY(!is_given(values, id) || fit_value(run, fit, options[id].type, &values->of[id]));
    return true;
}

static bool fit_scene(run_state *run, const scene *whole, scene *look) {
    double *size = look->top.of[OPT_SIZE].numbers;
    const double own[] = {size[0], size[1]};
    TRY(scene_find_size(run, whole, size));
    const double all[] = {0, 0, size[0], size[1]};
    const double *room = is_given(&whole->top, OPT_BOX) ? whole->top.of[OPT_BOX].numbers : all;
    const double factor = fmin(room[2] / own[0], room[3] / own[1]);
    const fitting fit = {
        factor, {room[0], room[1]}, {room[2] - own[0] * factor, room[3] - own[1] * factor}};
    for (size_t i = 0; i < look->layer_count; i++)
        TRY(fit_settings(run, &fit, &look->layers[i].values));
    return fit_settings(run, &fit, &look->top);
}

static bool put_layers_behind(run_state *run, const scene *look, scene *whole) {
    // A preset without layers is one layer, and stays one when the scene adds its own.
    const size_t behind = look->layers ? look->layer_count : 1;
    scene_layer *layers = run_allocate(run, behind + whole->layer_count, sizeof *layers);
    TRY(layers);
    for (size_t i = 0; i < behind; i++)
        layers[i] = look->layers ? look->layers[i] : (scene_layer){.values = look->defaults};
    for (size_t i = 0; i < whole->layer_count; i++)
        layers[behind + i] = whole->layers[i];
    whole->layers = layers;
    whole->layer_count += behind;
    return true;
}

// A needle is a layer of its own, which would not follow a change to its dial.
static bool check_needle(const scene *look, const scene *whole, const char *name) {
    static const option_id moves_the_dial[] = {
        OPT_KIND, OPT_DIRECTION, OPT_START, OPT_SPAN, OPT_CENTER, OPT_FLIP,     OPT_ROTATE,
        OPT_TURN, OPT_SPIN,      OPT_RANGE, OPT_SNAP, OPT_PHASES, OPT_SEGMENTS, OPT_SIDES};
    bool has_needle = false;
    for (size_t i = 0; i < look->layer_count; i++)
        has_needle |= is_given(&look->layers[i].values, OPT_TURN);
    for (size_t i = 0; i < COUNT_OF(moves_the_dial) && has_needle; i++)
        if (is_given(&whole->top, moves_the_dial[i]))
            return FAIL(whole->top.of[moves_the_dial[i]].source,
                        "would part this preset's needle from its dial; edit what radialbar scene "
                        "--preset %s prints",
                        name);
    return true;
}

bool preset_lay_under(run_state *run, scene *whole) {
    const preset *chosen = &presets[whole->top.of[OPT_PRESET].choice];
    const char *name = run_format(run, "preset %s", chosen->name);
    scene look = {.defaults = whole->defaults, .top = whole->defaults};
    TRY(name && scene_read_text(run, name, chosen->json, strlen(chosen->json), &look));
    TRY(check_needle(&look, whole, chosen->name) && fit_scene(run, whole, &look));
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (is_given(&look.top, id) && !is_given(&whole->top, id)) {
            whole->top.of[id] = look.top.of[id];
            whole->top.of[id].is_preset = true;
        }
    }
    return put_layers_behind(run, &look, whole);
}
