#include "scene/options/rules.h"

#include "scene/options/marks.h"
#include "scene/options/rule_table.h"
#include "text/text.h"

// Where two values clash, the one with the weaker claim gives way.
typedef enum claim {
    CLAIM_PRESET, // at a preset's top level
    CLAIM_INHERITED,
    CLAIM_OWN,
} claim;

static uint64_t fact_if(bool holds, uint64_t fact) {
    return holds ? fact : 0;
}

static uint64_t direction_facts(rbar_direction direction) {
    return direction_traits(direction) |
           fact_if(direction == RBAR_DIRECTION_OUTWARD || direction == RBAR_DIRECTION_INWARD,
                   IS_RADIAL) |
           fact_if(direction >= RBAR_DIRECTION_RIGHT && direction <= RBAR_DIRECTION_DOWN, ONE_WAY);
}

static bool follows(const settings *values) {
    return rbar_priv_direction_of(values) == RBAR_DIRECTION_FOLLOW;
}

static uint64_t mask_facts(const settings *values, const rbar_mask_info *mask) {
    const int mode = values->of[OPT_MASK_MODE].choice;
    if (!is_given(values, OPT_MASK))
        return 0;
    if (mode != RBAR_MASK_AUTO)
        return mode == RBAR_MASK_SHAPE ? MASK_IS_SHAPE : MASK_IS_ORDER;
    if (follows(values) || is_vessel(values))
        return MASK_IS_SHAPE;
    if (!mask)
        return MASK_IS_AUTO;
    return MASK_IS_AUTO | (mask->is_shape ? MASK_IS_SHAPE : MASK_IS_ORDER);
}

static bool label_shows_value(const settings *values) {
    return is_given(values, OPT_LABEL) && rbar_priv_text_may_show_value(values->of[OPT_LABEL].text);
}

// A box that is not given is the picture, whose size is known only when the scene is complete.
static bool pivot_is_outside(const settings *values) {
    const double *pivot = values->of[OPT_CENTER].numbers;
    const vec2 cell = rbar_priv_cell_size(values);
    return values->of[OPT_BOX].is_known &&
           (pivot[0] < 0 || pivot[1] < 0 || pivot[0] > cell.x || pivot[1] > cell.y);
}

static bool is_disc(const settings *values) {
    const option_value *thickness = &values->of[OPT_THICKNESS];
    return thickness->is_percentage && thickness->numbers[0] >= 100;
}

static bool lacks_the_side(const settings *values) {
    return is_given(values, OPT_MARK_LABEL_SIDE) && values->of[OPT_MARK_LABEL_SIDE].choice / 2 !=
                                                        (int)rbar_priv_usual_label_side(values) / 2;
}

// A switch that is set back to its default asks for nothing, and lets a flag undo a scene's key.
static bool asks_for_something(const settings *values, option_id id) {
    return is_given(values, id) &&
           !(option_is_switch(id) && values->of[id].is_on == option_is_on_by_default(id));
}

static bool is_in_use(const settings *values, option_id id) {
    const option_value *value = &values->of[id];
    if (!asks_for_something(values, id) || !rbar_priv_options[id].zero_is_off)
        return asks_for_something(values, id);
    return rbar_priv_options[id].choices ? value->choice != 0 : value->numbers[0] != 0;
}

static unsigned traits_of(const settings *values) {
    unsigned traits = 0;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (rbar_priv_option_traits[id] && id != OPT_DIRECTION && id != OPT_STRIP &&
            is_in_use(values, id))
            traits |= rbar_priv_option_traits[id];
    const bool has_few = has_too_few_sides((rbar_kind)kind_of(values), number_of(values, OPT_SIDES),
                                           number_of(values, OPT_SPAN));
    return traits | trait_if(has_few && is_given(values, OPT_SIDES), TOO_FEW_SIDES) |
           trait_if(values->of[OPT_STRIP].choice == RBAR_STRIP_SQUEEZE, IS_SQUEEZED) |
           trait_if(!has_silhouette(values), LACKS_IMAGE);
}

static uint64_t facts_of(const scene_layer *layer) {
    const settings *values = &layer->values;
    const option_value *color = &values->of[OPT_COLOR];
    const layer_kind kind = kind_of(values);
    const uint64_t mask = mask_facts(values, layer->mask);
    // Until a mask has been read, it is open whether the direction counts at all.
    const uint64_t direction =
        fact_if(mask != MASK_IS_AUTO, direction_facts(rbar_priv_direction_of(values)));
    return (kind == KIND_MESH ? IS_MESH : BIT(kind)) | fact_if(kind != KIND_ORB, NOT_ORB) | mask |
           direction | traits_of(values) | fact_if(!follows(values), NOT_FOLLOWING) |
           fact_if(values->of[OPT_TEXTURE].second_image.path != NULL, TWO_TEXTURES) |
           fact_if(color->item_count < 2, ONE_COLOR) | fact_if(color->has_stops, COLOR_HAS_STOPS) |
           fact_if(color->item_count < 2 && values->of[OPT_TRACK].item_count < 2, NO_GRADIENT) |
           fact_if(!label_shows_value(values), LABEL_LACKS_VALUE) |
           fact_if(pivot_is_outside(values), PIVOT_OUTSIDE) | fact_if(is_disc(values), IS_DISC) |
           fact_if(values->of[OPT_PHASES].item_count > 1, SEVERAL_LIVES) |
           fact_if(values->of[OPT_TRAIL_COLOR].is_flag, TRAIL_COLOR_IS_FLAG) |
           fact_if(lacks_the_side(values), LACKS_THAT_SIDE) |
           fact_if(number_of(values, OPT_FILL) != 1, PARTLY_FILLED);
}

static bool any(const option_id *list, const settings *values,
                bool (*holds)(const settings *, option_id)) {
    for (; list && *list != OPTION_COUNT; list++) {
        if (holds(values, *list))
            return true;
    }
    return false;
}

// A value of 0 meets a need, so that a script may count up from there.
static bool rule_holds(const rule *row, const settings *values, uint64_t facts) {
    if (row->clash)
        return clash_threatens(row->clash, row->side, (unsigned)facts);
    return (facts & row->facts) == row->facts &&
           (!row->with || any(row->with, values, is_in_use)) &&
           !any(row->without, values, asks_for_something);
}

// Gives the options that a rule is about, ending in OPTION_COUNT.
static const option_id *refused_by(const rule *row, option_id room[OPTION_COUNT]) {
    if (!row->clash)
        return row->refused;
    size_t count = 0;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (rbar_priv_option_traits[id] & row->clash->sides[row->side])
            room[count++] = id;
    room[count] = OPTION_COUNT;
    return room;
}

// A direction or a strip is on a clash's side only with some of its values.
static bool takes_part(const rule *row, option_id id, uint64_t facts) {
    return !row->clash || (facts & row->clash->sides[row->side] & rbar_priv_option_traits[id]);
}

static claim claim_of(const scene_layer *layer, option_id id) {
    if (!layer->is_inherited[id])
        return CLAIM_OWN;
    return layer->values.of[id].is_preset ? CLAIM_PRESET : CLAIM_INHERITED;
}

static bool refuse(memory_pool *pool, const scene *whole, scene_layer *layer, option_id id,
                   const char *reason) {
    if (!layer->is_inherited[id])
        return REFUSE(pool, layer->values.of[id].source, "%s", reason);
    layer->values.of[id] = whole->defaults.of[id];
    layer->is_inherited[id] = false;
    layer->refusal[id] = reason;
    return true;
}

static const char *wrong_kind_reason(memory_pool *pool, option_id id, layer_kind kind) {
    const char *const *names = rbar_priv_options[OPT_KIND].choices;
    const char *fitting[KIND_COUNT];
    size_t count = 0;
    for (layer_kind other = 0; other < KIND_COUNT; other++) {
        if (option_fits_kind(id, other))
            fitting[count++] = names[other];
    }
    return rbar_priv_pool_format(pool, "cannot apply to kind %s, only to %s", names[kind],
                                 rbar_priv_phrase_of_alternatives(fitting, count).text);
}

static bool apply_table(memory_pool *pool, const scene *whole, scene_layer *layer, claim strongest,
                        bool *is_clean) {
    uint64_t facts = facts_of(layer);
    option_id room[OPTION_COUNT];
    *is_clean = true;
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++) {
        if (!rule_holds(row, &layer->values, facts))
            continue;
        for (const option_id *id = refused_by(row, room); *id != OPTION_COUNT; id++) {
            if (!is_in_use(&layer->values, *id) || !takes_part(row, *id, facts))
                continue;
            *is_clean = false;
            if (claim_of(layer, *id) > strongest)
                continue;
            NEED(refuse(pool, whole, layer, *id, row->reason));
            facts = facts_of(layer);
        }
    }
    return true;
}

bool rbar_priv_rules_apply(memory_pool *pool, const scene *whole, scene_layer *layer) {
    const layer_kind kind = kind_of(&layer->values);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (asks_for_something(&layer->values, id) && !option_fits_kind(id, kind)) {
            const char *reason = wrong_kind_reason(pool, id, kind);
            NEED(reason && refuse(pool, whole, layer, id, reason));
        }
    }
    bool is_clean = false; // no rule is broken, by a claim of any strength
    for (claim strongest = CLAIM_PRESET; strongest <= CLAIM_OWN && !is_clean; strongest++)
        NEED(apply_table(pool, whole, layer, strongest, &is_clean));
    return true;
}

bool rbar_priv_rules_wait_for_mask(const scene_layer *layer) {
    NEED(mask_facts(&layer->values, layer->mask) == MASK_IS_AUTO);
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++) {
        if ((row->facts & (MASK_IS_ORDER | MASK_IS_SHAPE)) &&
            any(row->refused, &layer->values, is_in_use))
            return true;
    }
    return false;
}

// A rule that refuses only some values of a direction or a strip leaves the option its bearing.
bool rbar_priv_rules_allow(const scene_layer *layer, option_id id) {
    const uint64_t facts = facts_of(layer);
    const bool has_other_values = id == OPT_DIRECTION || id == OPT_STRIP;
    option_id room[OPTION_COUNT];
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++) {
        if (!rule_holds(row, &layer->values, facts) ||
            (has_other_values && !takes_part(row, id, facts)))
            continue;
        for (const option_id *refused = refused_by(row, room); *refused != OPTION_COUNT; refused++)
            NEED(*refused != id);
    }
    return option_fits_kind(id, kind_of(&layer->values));
}

static bool some_layer_turns(const scene *whole) {
    for (size_t i = 0; i < whole->layer_count; i++) {
        if (number_of(&whole->layers[i].values, OPT_TURN) != 0)
            return true;
    }
    return false;
}

bool rbar_priv_picture_uses(const scene *whole, option_id id) {
    const settings *top = &whole->top;
    const bool has_label = is_given(top, OPT_LABEL);
    switch (id) {
    case OPT_FILTER:
        return is_given(top, OPT_UNDER) || is_given(top, OPT_OVER);
    case OPT_FILL:
        return has_label || some_layer_turns(whole);
    case OPT_MIN:
    case OPT_MAX:
    case OPT_DECIMALS:
    case OPT_LABEL_ZERO:
        return label_shows_value(top);
    case OPT_AA:
        return has_label;
    default:
        return rbar_priv_options[id].group == rbar_priv_options[OPT_LABEL].group
                   ? has_label
                   : rbar_priv_options[id].group->scope == SCOPE_PICTURE;
    }
}

bool rbar_priv_rules_check_top_level(memory_pool *pool, const scene *whole) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool applies = whole->top.of[id].is_preset || rbar_priv_picture_uses(whole, id);
        for (size_t i = 0; i < whole->layer_count; i++)
            applies |= !whole->layers[i].refusal[id];
        if (!applies)
            return REFUSE(pool, whole->top.of[id].source, "%s%s",
                          whole->layer_count > 1 ? "fits no layer; for the first: " : "",
                          whole->layers[0].refusal[id]);
    }
    return true;
}
