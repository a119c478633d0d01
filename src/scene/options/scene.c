#include "scene/options/scene.h"

bool rbar_priv_settings_reset(memory_pool *pool, settings *values) {
    *values = (settings){0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *row = &rbar_priv_options[id];
        const value_reader reader = {pool, row, row->name, NULL};
        NEED(!row->fallback || row->type->parse(&reader, row->fallback, &values->of[id]));
        values->of[id].is_known = row->fallback || option_is_switch(id);
    }
    return true;
}

bool rbar_priv_load_image_option(scene_maker *maker, const settings *values, option_id id,
                                 rbar_image *image) {
    const option_value *value = &values->of[id];
    *image = (rbar_image){0};
    return !value->source || rbar_priv_load_image(maker, value->source, &value->image, image);
}

const settings *rbar_priv_first_to_give(const scene *whole, option_id id) {
    for (size_t i = 0; i < whole->layer_count && !is_given(&whole->top, id); i++) {
        if (is_given(&whole->layers[i].values, id))
            return &whole->layers[i].values;
    }
    return &whole->top;
}

static double length_of_copies(const settings *values, double count, int each) {
    return ceil(count * each + (count - 1) * number_of(values, OPT_SPACING));
}

bool rbar_priv_scene_find_size(scene_maker *maker, const scene *whole, double size[2]) {
    static const option_id models[] = {OPT_OVER, OPT_UNDER, OPT_SPRITE, OPT_MASK, OPT_EMPTY};
    if (is_given(&whole->top, OPT_SIZE)) {
        size[0] = whole->top.of[OPT_SIZE].numbers[0];
        size[1] = whole->top.of[OPT_SIZE].numbers[1];
        return true;
    }
    for (const option_id *id = models; id < models + COUNT_OF(models); id++) {
        const settings *values = rbar_priv_first_to_give(whole, *id);
        if (!is_given(values, *id))
            continue;
        rbar_image model;
        NEED(rbar_priv_load_image_option(maker, values, *id, &model));
        const vec2 grid = *id == OPT_OVER || *id == OPT_UNDER ? (vec2){1, 1} : grid_of(values);
        size[0] = length_of_copies(values, grid.x, model.width);
        size[1] = length_of_copies(values, grid.y, model.height);
        break;
    }
    return true;
}

rbar_filter rbar_priv_filter_of(const settings *values) {
    if (is_given(values, OPT_FILTER))
        return (rbar_filter)values->of[OPT_FILTER].choice;
    return values->of[OPT_AA].is_on ? RBAR_FILTER_LINEAR : RBAR_FILTER_NEAREST;
}

static double in_pixels(const option_value *length, double whole) {
    return length->is_percentage ? length->numbers[0] * whole / 100 : length->numbers[0];
}

vec2 rbar_priv_cell_size(const settings *values) {
    const double *box = values->of[OPT_BOX].numbers, spacing = number_of(values, OPT_SPACING);
    const vec2 grid = grid_of(values);
    return (vec2){(box[2] - (grid.x - 1) * spacing) / grid.x,
                  (box[3] - (grid.y - 1) * spacing) / grid.y};
}

double rbar_priv_radius_of(const settings *values) {
    const vec2 cell = rbar_priv_cell_size(values);
    return in_pixels(&values->of[OPT_RADIUS], mind(cell.x, cell.y) / 2);
}

double rbar_priv_thickness_of(const settings *values) {
    return in_pixels(&values->of[OPT_THICKNESS], rbar_priv_radius_of(values));
}

rbar_direction rbar_priv_direction_of(const settings *values) {
    if (is_given(values, OPT_DIRECTION) || kind_of(values) == KIND_MESH)
        return (rbar_direction)values->of[OPT_DIRECTION].choice;
    if (is_given(values, OPT_PATH))
        return RBAR_DIRECTION_FOLLOW;
    return rbar_bar_defaults((rbar_kind)kind_of(values), 1, 1).direction;
}
