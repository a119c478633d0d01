#include <math.h>

#include "options/rules.h"
#include "picture/describe.h"
#include "picture/picture.h"

enum {
    USUAL_SIZE = 256,
    USUAL_BAR_HEIGHT = 32,
};

static bool has_only_bars(const scene *described) {
    for (size_t i = 0; i < described->layer_count; i++)
        TRY(kind_of(&described->layers[i].values) == KIND_BAR);
    return true;
}

static bool choose_scaling(run_state *run, const scene *described, scaling *scale) {
    scale->factor = number_of(&described->top, OPT_SCALE);
    scale->from[0] = USUAL_SIZE;
    scale->from[1] = has_only_bars(described) ? USUAL_BAR_HEIGHT : USUAL_SIZE;
    TRY(scene_find_size(run, described, scale->from));
    for (int axis = 0; axis < 2; axis++)
        scale->to[axis] = fmax(round(scale->from[axis] * scale->factor), 1);
    const double width = scale->to[0], height = scale->to[1];
    if (fmax(width, height) <= RBAR_MAX_SIDE && width * height <= RBAR_MAX_PIXELS)
        return true;
    return FAIL(described->top.of[OPT_SCALE].source,
                "makes the picture %.0fx%.0f; the limit is %d pixels a side and 2^26 in all", width,
                height, RBAR_MAX_SIDE);
}

bool picture_measure(run_state *run, const scene *described, int *width, int *height) {
    scaling scale;
    TRY(choose_scaling(run, described, &scale));
    *width = (int)scale.to[0];
    *height = (int)scale.to[1];
    return true;
}

static bool note_reading(run_state *run, const rbar_bar *bar, scene_layer *layer) {
    rbar_mask_info *mask = run_allocate(run, 1, sizeof *mask);
    TRY(mask);
    *mask = rbar_bar_mask_info(bar);
    layer->mask = mask;
    return true;
}

static bool read_mask(run_state *run, scene_layer *layer) {
    rbar_bar_desc desc;
    rbar_bar *bar;
    TRY(describe_mask(run, &layer->values, &desc));
    TRY(run_check(run, layer->values.of[OPT_MASK].source,
                  rbar_bar_create(run->context, &desc, &bar)));
    const bool is_noted = note_reading(run, bar, layer);
    rbar_bar_destroy(bar);
    return is_noted;
}

// Some rules depend on how the library reads a mask, and some on the boxes. What they take back
// leaves gaps among the defaults, so the scene is completed once more.
static bool settle(run_state *run, scene *described, const scaling *scale) {
    const int width = (int)scale->from[0], height = (int)scale->from[1];
    TRY(scene_complete(run, described, width, height));
    for (size_t i = 0; i < described->layer_count; i++) {
        scene_layer *layer = &described->layers[i];
        TRY(!rules_wait_for_mask(layer) || read_mask(run, layer));
        TRY(rules_apply(run, described, layer));
    }
    return rules_check_top_level(described) && scene_complete(run, described, width, height);
}

static bool stack_cover(run_state *run, const settings *top, option_id id, rbar_color color,
                        const scaling *scale, picture *result) {
    return !is_given(top, id) || color.a == 0 ||
           layer_prepare_cover(run, top, id, color, scale, &result->stack[result->stack_size++]);
}

static bool stack_layers(run_state *run, scene *described, const scaling *scale, picture *result) {
    result->layers = &result->stack[result->stack_size];
    for (size_t i = 0; i < described->layer_count; i++) {
        scene_layer *layer = &described->layers[i];
        picture_layer *prepared = &result->stack[result->stack_size++];
        TRY(layer_prepare(run, layer, scale, result->state, prepared));
        TRY(!is_given(&layer->values, OPT_MASK) || note_reading(run, prepared->bar, layer));
    }
    return true;
}

bool picture_prepare(run_state *run, scene *described, picture *result) {
    const settings *top = &described->top;
    const size_t cover_count = 3;
    scaling scale;
    TRY(choose_scaling(run, described, &scale) && settle(run, described, &scale));
    *result = (picture){
        .width = (int)scale.to[0],
        .height = (int)scale.to[1],
        .stack = run_allocate(run, described->layer_count + cover_count, sizeof *result->stack),
        .layer_count = described->layer_count,
        .state = {.fill = number_of(top, OPT_FILL),
                  .time = number_of(top, OPT_TIME),
                  .held_back = 1 - number_of(top, OPT_INTRO)},
    };
    TRY(result->stack);

    const rbar_color white = {1, 1, 1, 1};
    const double whole[] = {0, 0, scale.from[0], scale.from[1]};
    TRY(stack_cover(run, top, OPT_BACKGROUND, top->of[OPT_BACKGROUND].color, &scale, result));
    TRY(stack_cover(run, top, OPT_UNDER, white, &scale, result));
    TRY(stack_layers(run, described, &scale, result));
    TRY(stack_cover(run, top, OPT_OVER, white, &scale, result));
    return prepare_label(run, top, whole, &scale, &result->top_label);
}
