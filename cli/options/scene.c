#include "options/scene.h"

#include "options/rules.h"

bool settings_reset(run_state *run, settings *values) {
    *values = (settings){0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *row = &options[id];
        const value_reader reader = {run, row, row->name, NULL};
        TRY(!row->fallback || row->type->parse(&reader, row->fallback, &values->of[id]));
    }
    return true;
}

static bool implies_image(const settings *values) {
    return is_given(values, OPT_MASK) || is_given(values, OPT_SPRITE);
}

// A layer's own mask or sprite says more about its kind than the top level does.
static void choose_kind(scene_layer *layer, const settings *top) {
    option_value *kind = &layer->values.of[OPT_KIND];
    if (kind->source)
        return;
    if (implies_image(&layer->values)) {
        kind->choice = KIND_IMAGE;
    } else if (is_given(top, OPT_KIND)) {
        *kind = top->of[OPT_KIND];
        layer->is_inherited[OPT_KIND] = true;
    } else {
        kind->choice = implies_image(top) ? KIND_IMAGE : KIND_RING;
    }
}

static void inherit(scene_layer *layer, const settings *top) {
    choose_kind(layer, top);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (id != OPT_KIND && options[id].group->scope == SCOPE_LAYER && is_given(top, id) &&
            !is_given(&layer->values, id)) {
            layer->values.of[id] = top->of[id];
            layer->is_inherited[id] = true;
        }
    }
}

bool scene_assemble(run_state *run, const char *path, const settings *flags, scene *result) {
    *result = (scene){0};
    TRY(settings_reset(run, &result->defaults));
    result->top = result->defaults;
    TRY(!path || scene_read_file(run, path, result));
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (is_given(flags, id))
            result->top.of[id] = flags->of[id];
    }
    if (!result->layers) {
        result->layers = run_allocate(run, 1, sizeof *result->layers);
        TRY(result->layers);
        result->layers->values = result->defaults;
        result->layer_count = 1;
    }
    for (size_t i = 0; i < result->layer_count; i++) {
        inherit(&result->layers[i], &result->top);
        TRY(rules_apply(run, result, &result->layers[i], NULL));
    }
    return rules_check_top_level(result);
}

rbar_filter filter_of(const settings *values) {
    if (is_given(values, OPT_FILTER))
        return (rbar_filter)values->of[OPT_FILTER].choice;
    return values->of[OPT_AA].is_on ? RBAR_FILTER_LINEAR : RBAR_FILTER_NEAREST;
}

static void fall_back(settings *values, option_id id, option_value value) {
    if (!is_given(values, id))
        values->of[id] = value;
}

static void resolve_percentage(option_value *length, double whole) {
    if (length->is_percentage)
        length->numbers[0] = length->numbers[0] * whole / 100;
    length->is_percentage = false;
}

static void complete_ring(settings *values, const rbar_bar_desc *usual) {
    const double *box = values->of[OPT_BOX].numbers;
    fall_back(values, OPT_RADIUS, (option_value){.numbers = {usual->radius}});
    resolve_percentage(&values->of[OPT_RADIUS], (box[2] < box[3] ? box[2] : box[3]) / 2);
    const double radius = number_of(values, OPT_RADIUS);
    const double thickness = usual->thickness * (radius / usual->radius);
    fall_back(values, OPT_THICKNESS, (option_value){.numbers = {thickness}});
    resolve_percentage(&values->of[OPT_THICKNESS], radius);
}

static void complete_bar(settings *values, int width, int height) {
    fall_back(values, OPT_BOX, (option_value){.numbers = {0, 0, width, height}});
    const double *box = values->of[OPT_BOX].numbers;
    const rbar_kind kind = (rbar_kind)values->of[OPT_KIND].choice;
    rbar_bar_desc usual = rbar_bar_defaults(kind, (float)box[2], (float)box[3]);
    if (is_given(values, OPT_SPRITE)) {
        usual.filled.color = (rbar_color){1, 1, 1, 1};
        usual.track.color = (rbar_color){0};
    }
    fall_back(values, OPT_COLOR, (option_value){.color = usual.filled.color});
    fall_back(values, OPT_TRACK, (option_value){.color = usual.track.color});
    if (kind == RBAR_KIND_RING)
        complete_ring(values, &usual);
}

void scene_complete(scene *whole, int width, int height) {
    fall_back(&whole->top, OPT_SIZE, (option_value){.numbers = {width, height}});
    for (size_t i = 0; i < whole->layer_count; i++) {
        settings *values = &whole->layers[i].values;
        fall_back(values, OPT_FILTER, (option_value){.choice = (int)filter_of(values)});
        if (values->of[OPT_KIND].choice != KIND_MESH)
            complete_bar(values, width, height);
    }
}
