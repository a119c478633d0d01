#include "options/rules.h"

// What can be true of a layer.
typedef enum fact {
    IMAGE = BIT(0),
    NO_MASK = BIT(1),
    NO_TEXTURE = BIT(2),
    NO_IMAGES = BIT(3),
    HAS_EMPTY = BIT(4),
    MASK_IS_ORDER = BIT(5),
    MASK_IS_SHAPE = BIT(6),
    MASK_IS_AUTO = BIT(7),
    NOT_ANGULAR = BIT(8),
    ONE_WAY = BIT(9),
} fact;

// Where all the facts hold, the options cannot apply.
typedef struct rule {
    unsigned facts;
    const option_id *refused;
    const char *reason;
} rule;

#define REFUSE(...) ((const option_id[]){__VA_ARGS__, OPTION_COUNT})

// They are tried in order, after each option's own list of kinds.
static const rule rules[] = {
    {NO_MASK, REFUSE(OPT_MASK_MODE, OPT_CHANNEL, OPT_INVERT, OPT_NORMALIZE), "needs --mask"},
    {NO_TEXTURE, REFUSE(OPT_WRAP), "needs --texture"},
    {NO_IMAGES, REFUSE(OPT_FILTER), "needs an image to sample"},
    {HAS_EMPTY, REFUSE(OPT_TRACK), "cannot go with --empty, which takes the track's place"},
    {MASK_IS_ORDER, REFUSE(OPT_DIRECTION, OPT_START, OPT_SPAN, OPT_ANGLES, OPT_BOUNDS, OPT_CENTER),
     "cannot apply, as the mask's ramp gives the order; --invert reverses that, and "
     "--mask-mode shape takes only the mask's shape"},
    {MASK_IS_SHAPE | MASK_IS_AUTO, REFUSE(OPT_INVERT, OPT_NORMALIZE),
     "cannot apply, as the mask has no ramp and is taken as a shape; --direction steers its fill, "
     "and --mask-mode order reads it as a ramp"},
    {MASK_IS_SHAPE, REFUSE(OPT_INVERT, OPT_NORMALIZE),
     "cannot go with --mask-mode shape, which reads no ramp"},
    {NOT_ANGULAR, REFUSE(OPT_START, OPT_SPAN, OPT_ANGLES), "needs --direction cw, ccw or split"},
    {IMAGE | ONE_WAY, REFUSE(OPT_CENTER),
     "cannot apply, as an image that fills right, left, up or down has no pivot"},
};

static unsigned direction_facts(rbar_direction direction) {
    switch (direction) {
    case RBAR_DIRECTION_CW:
    case RBAR_DIRECTION_CCW:
    case RBAR_DIRECTION_SPLIT:
        return 0;
    case RBAR_DIRECTION_OUTWARD:
    case RBAR_DIRECTION_INWARD:
    case RBAR_DIRECTION_SPLIT_X:
    case RBAR_DIRECTION_SPLIT_Y:
        return NOT_ANGULAR;
    default:
        return NOT_ANGULAR | ONE_WAY;
    }
}

static unsigned mask_facts(const settings *values, const rbar_mask_info *mask) {
    const int mode = values->of[OPT_MASK_MODE].choice;
    if (!is_given(values, OPT_MASK))
        return NO_MASK;
    if (mode != RBAR_MASK_AUTO)
        return mode == RBAR_MASK_SHAPE ? MASK_IS_SHAPE : MASK_IS_ORDER;
    if (!mask)
        return MASK_IS_AUTO;
    return MASK_IS_AUTO | (mask->is_shape ? MASK_IS_SHAPE : MASK_IS_ORDER);
}

static bool has_image(const settings *values, option_scope scope) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (options[id].type == &image_type && options[id].group->scope == scope &&
            is_given(values, id))
            return true;
    }
    return false;
}

static unsigned facts_of(const settings *values, const rbar_mask_info *mask) {
    const int kind = values->of[OPT_KIND].choice;
    return (kind == KIND_IMAGE ? IMAGE : 0U) | (is_given(values, OPT_TEXTURE) ? 0U : NO_TEXTURE) |
           (has_image(values, SCOPE_LAYER) ? 0U : NO_IMAGES) |
           (is_given(values, OPT_EMPTY) ? HAS_EMPTY : 0U) | mask_facts(values, mask) |
           direction_facts((rbar_direction)values->of[OPT_DIRECTION].choice);
}

// A switch that is set back to its default asks for nothing, and lets a flag undo a scene's key.
static bool asks_for_something(const settings *values, option_id id) {
    return is_given(values, id) &&
           !(option_is_switch(id) && values->of[id].is_on == option_is_on_by_default(id));
}

static bool refuse(const scene *whole, scene_layer *layer, option_id id, const char *reason) {
    if (!layer->is_inherited[id])
        return FAIL(layer->values.of[id].source, "%s", reason);
    layer->values.of[id] = whole->defaults.of[id];
    layer->is_inherited[id] = false;
    layer->refusal[id] = reason;
    return true;
}

static const char *wrong_kind_reason(run_state *run, option_id id, layer_kind kind) {
    const char *const *names = options[OPT_KIND].choices;
    const char *fitting[KIND_COUNT];
    size_t count = 0;
    for (layer_kind other = 0; other < KIND_COUNT; other++) {
        if (option_fits_kind(id, other))
            fitting[count++] = names[other];
    }
    return run_format(run, "cannot apply to kind %s, only to %s", names[kind],
                      phrase_of_alternatives(fitting, count).text);
}

bool rules_apply(run_state *run, const scene *whole, scene_layer *layer,
                 const rbar_mask_info *mask) {
    const settings *values = &layer->values;
    const layer_kind kind = (layer_kind)values->of[OPT_KIND].choice;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (asks_for_something(values, id) && !option_fits_kind(id, kind)) {
            const char *reason = wrong_kind_reason(run, id, kind);
            TRY(reason && refuse(whole, layer, id, reason));
        }
    }
    for (const rule *row = rules; row < rules + COUNT_OF(rules); row++) {
        if ((facts_of(values, mask) & row->facts) != row->facts)
            continue;
        for (const option_id *id = row->refused; *id != OPTION_COUNT; id++)
            TRY(!asks_for_something(values, *id) || refuse(whole, layer, *id, row->reason));
    }
    return true;
}

bool rules_check_top_level(const scene *whole) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool applies = id == OPT_FILTER && has_image(&whole->top, SCOPE_PICTURE);
        for (size_t i = 0; i < whole->layer_count; i++)
            applies |= !whole->layers[i].refusal[id];
        if (!applies)
            return FAIL(whole->top.of[id].source, "%s%s",
                        whole->layer_count > 1 ? "fits no layer; in the first, it " : "",
                        whole->layers[0].refusal[id]);
    }
    return true;
}
