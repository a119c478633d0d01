#include "options/rules.h"
#include "picture/picture.h"

enum {
    USUAL_SIZE = 256
};

static const settings *first_to_give(const scene *described, option_id id) {
    if (is_given(&described->top, id))
        return &described->top;
    for (size_t i = 0; i < described->layer_count; i++) {
        if (is_given(&described->layers[i].values, id))
            return &described->layers[i].values;
    }
    return NULL;
}

static bool choose_size(run_state *run, const scene *described, picture *result) {
    static const option_id models[] = {OPT_OVER, OPT_UNDER, OPT_SPRITE, OPT_MASK, OPT_EMPTY};
    const option_value *size = &described->top.of[OPT_SIZE];
    rbar_image model = {.width = size->source ? (int)size->numbers[0] : USUAL_SIZE,
                        .height = size->source ? (int)size->numbers[1] : USUAL_SIZE};
    for (size_t i = 0; !size->source && !model.pixels && i < COUNT_OF(models); i++) {
        const settings *values = first_to_give(described, models[i]);
        TRY(!values || load_image_option(run, values, models[i], &model));
    }
    result->width = model.width;
    result->height = model.height;
    return true;
}

// Some rules depend on how the library reads the mask. What they take back from the layer is what
// the library has not used, so the bar stands.
static bool prepare_layer(run_state *run, const scene *whole, scene_layer *described,
                          picture_layer *layer) {
    TRY(layer_prepare(run, described, layer));
    if (!is_given(&described->values, OPT_MASK))
        return true;
    const rbar_mask_info mask = rbar_bar_mask_info(layer->bar);
    return rules_apply(run, whole, described, &mask) && rules_check_top_level(whole);
}

static bool stack_cover(run_state *run, const settings *top, option_id id, rbar_color color,
                        picture *result) {
    return !is_given(top, id) ||
           layer_prepare_cover(run, top, id, color, &result->stack[result->stack_size++]);
}

bool picture_prepare(run_state *run, scene *described, picture *result) {
    const size_t cover_count = 3;
    *result = (picture){
        .stack = run_allocate(run, described->layer_count + cover_count, sizeof *result->stack),
        .layer_count = described->layer_count,
    };
    TRY(result->stack && choose_size(run, described, result));
    scene_complete(described, result->width, result->height);

    const settings *top = &described->top;
    const rbar_color white = {1, 1, 1, 1};
    TRY(stack_cover(run, top, OPT_BACKGROUND, top->of[OPT_BACKGROUND].color, result));
    TRY(stack_cover(run, top, OPT_UNDER, white, result));
    result->layers = &result->stack[result->stack_size];
    for (size_t i = 0; i < described->layer_count; i++)
        TRY(prepare_layer(run, described, &described->layers[i],
                          &result->stack[result->stack_size++]));
    return stack_cover(run, top, OPT_OVER, white, result);
}
