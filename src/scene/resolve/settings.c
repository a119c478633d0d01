// What a layer's settings come to: its kind, its images, its direction and its lengths.
#include "bars/defaults.h"
#include "bars/mask/figure.h"
#include "bars/mask/mask.h"
#include "scene/resolve/resolve.h"

bool rbar_priv_load_image_option(scene_maker *maker, const settings *values, option_id id,
                                 rbar_image *image) {
    const option_value *value = &values->of[id];
    *image = (rbar_image){0};
    return !value->source || rbar_priv_load_image(maker, value->source, &value->image, image);
}

bool rbar_priv_load_placed(scene_maker *maker, const settings *values, option_id id,
                           image_place place, rbar_image *image) {
    const option_value *value = &values->of[id];
    *image = (rbar_image){0};
    return !value->source ||
           rbar_priv_load_image_for(maker, value->source, &value->image, place, image);
}

// A layer's own silhouette says more about its kind than the top level does, but a shape suits an
// orb.
layer_kind rbar_priv_choose_kind(const settings *own, const settings *top) {
    if (is_given(own, OPT_PRESET) && own != top)
        return KIND_PART;
    if (is_given(own, OPT_KIND) || kind_of(own) == KIND_PART)
        return kind_of(own);
    const bool may_be_orb =
        kind_of(top) == KIND_ORB && is_given(own, OPT_SHAPE) && !is_given(own, OPT_SPRITE);
    if (has_silhouette(own) && !may_be_orb)
        return KIND_IMAGE;
    return is_given(top, OPT_KIND) ? kind_of(top) : has_silhouette(top) ? KIND_IMAGE : KIND_RING;
}

const settings *rbar_priv_first_to_give(const scene_settings *whole, option_id id) {
    for (size_t i = 0; i < whole->layer_count && !is_given(&whole->top, id); i++) {
        if (is_given(&whole->layers[i].values, id))
            return &whole->layers[i].values;
    }
    return &whole->top;
}

static double length_of_copies(const settings *values, double count, int each) {
    return ceil(count * each + (count - 1) * number_of(values, OPT_SPACING));
}

bool rbar_priv_find_size(scene_maker *maker, const scene_settings *whole, double size[2]) {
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

bool rbar_priv_find_natural_size(scene_maker *maker, const scene_settings *whole, double size[2]) {
    const double usual_side = 256, usual_bar_height = 32;
    bool has_only_bars = true;
    FOR_EACH_LAYER(layer, whole)
    has_only_bars &= (BIT(rbar_priv_choose_kind(&layer->values, &whole->top)) &
                      (BIT(KIND_BAR) | BIT(KIND_TEXT))) != 0;
    size[0] = usual_side;
    size[1] = has_only_bars ? usual_bar_height : usual_side;
    return rbar_priv_find_size(maker, whole, size);
}

rbar_filter rbar_priv_filter_of(const settings *values) {
    if (is_given(values, OPT_FILTER))
        return (rbar_filter)values->of[OPT_FILTER].choice;
    return rbar_priv_usual_filter(!values->of[OPT_AA].is_on);
}

vec2 rbar_priv_cell_within(const settings *values, vec2 box) {
    const double spacing = number_of(values, OPT_SPACING);
    const vec2 grid = grid_of(values);
    return (vec2){(box.x - (grid.x - 1) * spacing) / grid.x,
                  (box.y - (grid.y - 1) * spacing) / grid.y};
}

vec2 rbar_priv_cell_size(const settings *values) {
    const double *box = values->of[OPT_BOX].numbers;
    return rbar_priv_cell_within(values, (vec2){box[2], box[3]});
}

double rbar_priv_radius_of(const settings *values) {
    const vec2 cell = rbar_priv_cell_size(values);
    return in_pixels(&values->of[OPT_RADIUS], mind(cell.x, cell.y) / 2);
}

double rbar_priv_thickness_of(const settings *values) {
    return in_pixels(&values->of[OPT_THICKNESS], rbar_priv_radius_of(values));
}

rbar_direction rbar_priv_direction_of(const settings *values) {
    if (values->of[OPT_DIRECTION].is_known || !is_bar(values))
        return (rbar_direction)values->of[OPT_DIRECTION].choice;
    if (is_given(values, OPT_PATH))
        return RBAR_DIRECTION_FOLLOW;
    return rbar_priv_usual_direction((rbar_kind)kind_of(values));
}

// A pivot belongs to a sweep unless something turns or flips about it.
static bool names_a_course(const settings *values) {
    bool steers = false, rotates = false;
    FOR_EACH_KEY(id) {
        steers |= is_given(values, id) && rbar_priv_options[id].steers;
        rotates |= is_given(values, id) && rbar_priv_options[id].rotates;
    }
    return steers || (is_given(values, OPT_CENTER) && !rotates);
}

// Whoever steers the fill of a mask that has no ramp in red means it as a shape.
void rbar_priv_describe_mask_reading(const settings *values, bar_desc *desc) {
    const option_value *of = values->of;
    const bool is_steered =
        names_a_course(values) || is_given(values, OPT_SLANT) || is_given(values, OPT_BOUNDS);
    desc->mask_mode = (rbar_mask_mode)of[OPT_MASK_MODE].choice;
    desc->channel = is_given(values, OPT_CHANNEL) ? (rbar_channel)of[OPT_CHANNEL].choice
                    : is_steered                  ? RBAR_CHANNEL_R
                                                  : RBAR_CHANNEL_AUTO;
    desc->invert = of[OPT_INVERT].is_on;
    desc->normalize = of[OPT_NORMALIZE].is_on;
}

bool rbar_priv_read_mask(scene_maker *maker, layer_settings *layer) {
    const settings *values = &layer->values;
    if (layer->mask != MASK_UNREAD)
        return true;
    bar_desc desc = {0};
    bool is_shape;
    rbar_priv_describe_mask_reading(values, &desc);
    NEED(rbar_priv_load_image_option(maker, values, OPT_MASK, &desc.mask));
    NEED(rbar_priv_pool_check(maker->pool, values->of[OPT_MASK].source,
                              rbar_priv_mask_is_shape(maker->pool->context, &desc, &is_shape)));
    layer->mask = is_shape ? MASK_HAS_SHAPE : MASK_HAS_RAMP;
    return true;
}

// A --shape keeps its proportions. A picture is stretched to one copy's part of the box.
static bool find_silhouette_size(scene_maker *maker, const scene_settings *whole,
                                 const settings *values, vec2 *size) {
    settings boxed = *values;
    NEED(is_given(values, OPT_BOX) ||
         rbar_priv_find_size(maker, whole, &boxed.of[OPT_BOX].numbers[2]));
    *size = is_given(values, OPT_SHAPE) ? box_size(values->of[OPT_SHAPE].figure->bounds)
                                        : rbar_priv_cell_size(&boxed);
    return true;
}

bool rbar_priv_choose_direction(scene_maker *maker, const scene_settings *whole,
                                layer_settings *layer) {
    settings *values = &layer->values;
    if (kind_of(values) != KIND_IMAGE || !has_silhouette(values) || names_a_course(values))
        return true;
    vec2 size;
    NEED(find_silhouette_size(maker, whole, values, &size));
    const rbar_direction along = rbar_priv_direction_along(size);
    if (along == rbar_priv_direction_of(values))
        return true;
    NEED(!is_given(values, OPT_MASK) || rbar_priv_read_mask(maker, layer));
    if (layer->mask != MASK_HAS_RAMP)
        values->of[OPT_DIRECTION] = (option_value){.is_known = true, .choice = (int)along};
    return true;
}
