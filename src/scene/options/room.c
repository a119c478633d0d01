#include "scene/options/room.h"

#include "bars/rules.h"

#define REACH_OF_BLUR 1.25 // 2.5 σ, where less than 2 of 255 are left
#define MOST_OF_SIDE 0.375 // that a margin takes, so that a quarter stays for the bar

static vec2 vec2_max(vec2 a, vec2 b) {
    return (vec2){maxd(a.x, b.x), maxd(a.y, b.y)};
}

static double reach_of_halo(const settings *values) {
    const double gain = clampd(values->of[OPT_HALO].gain, 1, 3);
    return number_of(values, OPT_HALO) * (REACH_OF_BLUR + (gain - 1) / 10);
}

bool rbar_priv_find_reach(scene_maker *maker, const settings *values, layer_reach *reach) {
    const double halo = reach_of_halo(values);
    const double *shadow = values->of[OPT_SHADOW].numbers, spread = shadow[2] * REACH_OF_BLUR;
    rbar_image tip;
    NEED(rbar_priv_load_image_option(maker, values, OPT_TIP, &tip));
    *reach = (layer_reach){
        vec2_max((vec2){halo, halo}, (vec2){fabs(shadow[0]) + spread, fabs(shadow[1]) + spread}),
        {tip.width / 2.0, tip.height / 2.0}};
    return true;
}

option_id rbar_priv_furthest_look(const scene *whole) {
    double halo = 0, blur = 0, tip = 0;
    for (const scene_layer *layer = whole->layers; layer < whole->layers + whole->layer_count;
         layer++) {
        halo = maxd(halo, reach_of_halo(&layer->values));
        blur = maxd(blur, maxd(layer->reach.blur.x, layer->reach.blur.y));
        tip = maxd(tip, vec2_length(layer->reach.tip));
    }
    return tip > blur ? OPT_TIP : blur > halo ? OPT_SHADOW : OPT_HALO;
}

// On a straight fill a tip keeps to the middle of the box's width, where no margin helps it unless
// the picture grows. Any other may turn, and come anywhere.
static vec2 tip_margin(const settings *values, vec2 tip, const double size[2], bool can_grow) {
    const rbar_direction way = rbar_priv_direction_of(values);
    if (direction_traits(way) & NOT_STRAIGHT)
        return (vec2){vec2_length(tip), vec2_length(tip)};
    const vec2 overhang = {can_grow ? tip.x - size[0] / 2 : 0, can_grow ? tip.y - size[1] / 2 : 0};
    return is_upright(way) ? (vec2){overhang.x, tip.y} : (vec2){tip.x, overhang.y};
}

vec2 rbar_priv_margin_for(const settings *values, layer_reach reach, const double size[2],
                          bool can_grow) {
    const vec2 wanted = vec2_max(reach.blur, tip_margin(values, reach.tip, size, can_grow));
    const vec2 margin = {ceil(wanted.x), ceil(wanted.y)};
    return can_grow ? margin
                    : (vec2){mind(margin.x, floor(size[0] * MOST_OF_SIDE)),
                             mind(margin.y, floor(size[1] * MOST_OF_SIDE))};
}

// Whether a layer's room comes from its radius, rather than from its box.
static bool is_round(const settings *values) {
    return (BIT(kind_of(values)) & (CIRCLES | ORBS)) && !has_silhouette(values);
}

// Layers share one margin, so that they stay in line. Under and over are drawn for the whole box.
void rbar_priv_make_room(scene *whole, double size[2]) {
    const bool can_grow = !is_given(&whole->top, OPT_SIZE);
    whole->margin = (vec2){0, 0};
    if (is_given(&whole->top, OPT_UNDER) || is_given(&whole->top, OPT_OVER))
        return;
    for (const scene_layer *layer = whole->layers; layer < whole->layers + whole->layer_count;
         layer++) {
        const settings *values = &layer->values;
        if (!is_given(values, OPT_BOX) && kind_of(values) != KIND_MESH && !is_round(values))
            whole->margin =
                vec2_max(whole->margin, rbar_priv_margin_for(values, layer->reach, size, can_grow));
    }
    size[0] += can_grow ? 2 * whole->margin.x : 0;
    size[1] += can_grow ? 2 * whole->margin.y : 0;
}

// A tip rides on the centre line of a sweep, half the thickness inside the radius.
static double round_margin(const scene_layer *layer, double half_side) {
    const settings *values = &layer->values;
    const option_value *given = &values->of[OPT_THICKNESS];
    const double tip = vec2_length(layer->reach.tip), radius = maxd(half_side - tip, 0);
    const double thickness = !given->source         ? radius / 4
                             : given->is_percentage ? radius * given->numbers[0] / 100
                                                    : given->numbers[0];
    const bool sweeps = !(direction_traits(rbar_priv_direction_of(values)) & NOT_ANGULAR);
    return maxd(maxd(layer->reach.blur.x, layer->reach.blur.y),
                tip - (sweeps ? mind(thickness, radius) / 2 : 0));
}

static bool have_one_box(const settings *a, const settings *b) {
    for (int i = 0; i < 4; i++)
        NEED(a->of[OPT_BOX].numbers[i] == b->of[OPT_BOX].numbers[i]);
    return true;
}

// What lies between the box and the picture's edge is room already.
double rbar_priv_roomiest_radius(const scene *whole, const settings *values) {
    const double *box = values->of[OPT_BOX].numbers, *size = whole->top.of[OPT_SIZE].numbers;
    const vec2 cell = rbar_priv_cell_size(values);
    const double half_side = mind(cell.x, cell.y) / 2;
    const double slack = mind(mind(box[0], size[0] - box[0] - box[2]) + cell.x / 2,
                              mind(box[1], size[1] - box[1] - box[3]) + cell.y / 2) -
                         half_side;
    double margin = 0;
    for (const scene_layer *layer = whole->layers; layer < whole->layers + whole->layer_count;
         layer++)
        if (is_round(&layer->values) && have_one_box(&layer->values, values))
            margin = maxd(margin, round_margin(layer, half_side) - maxd(slack, 0));
    return half_side - mind(margin, 2 * half_side * MOST_OF_SIDE);
}
