// Inheritance, and which options go together. One that cannot apply is refused, never ignored.
#include "scene/resolve/rules.h"
#include "text/text.h"

// Where two values clash, the one of lower priority gives way.
typedef enum priority {
    PRIORITY_PRESET_TOP,
    PRIORITY_PRESET_FILL, // of the preset's layer that fills, which the user's options override
    PRIORITY_INHERITED,
    PRIORITY_PRESET_OTHER, // it goes with what it needs, but to lose a clash is an error
    PRIORITY_OWN,          // this one is always an error
} priority;

// ---- What is true of a layer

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

static uint64_t mask_facts(const settings *values, mask_content mask) {
    const int mode = values->of[OPT_MASK_MODE].choice;
    if (!is_given(values, OPT_MASK))
        return 0;
    if (mode != RBAR_MASK_AUTO)
        return mode == RBAR_MASK_SHAPE ? MASK_IS_SHAPE : MASK_IS_ORDER;
    if (follows(values) || is_vessel(values))
        return MASK_IS_SHAPE;
    if (mask == MASK_UNREAD)
        return MASK_IS_AUTO;
    return MASK_IS_AUTO | (mask == MASK_HAS_SHAPE ? MASK_IS_SHAPE : MASK_IS_ORDER);
}

static bool label_shows_value(const settings *values) {
    return is_given(values, OPT_LABEL) && rbar_priv_text_may_show_value(values->of[OPT_LABEL].text);
}

// A box that is not given is the picture.
static bool pivot_is_outside(const settings *values, const settings *top) {
    const double *pivot = values->of[OPT_CENTER].numbers, *size = top->of[OPT_SIZE].numbers;
    const vec2 cell = is_given(values, OPT_BOX)
                          ? rbar_priv_cell_size(values)
                          : rbar_priv_cell_within(values, (vec2){size[0], size[1]});
    return pivot[0] < 0 || pivot[1] < 0 ||
           ((is_given(values, OPT_BOX) || is_given(top, OPT_SIZE)) &&
            (pivot[0] > cell.x || pivot[1] > cell.y));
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
    FOR_EACH_KEY(id)
    if (rbar_priv_option_traits[id] && id != OPT_DIRECTION && id != OPT_STRIP &&
        is_in_use(values, id))
        traits |= rbar_priv_option_traits[id];
    const bool has_few = has_too_few_sides((rbar_kind)kind_of(values), number_of(values, OPT_SIDES),
                                           number_of(values, OPT_SPAN));
    return traits | trait_if(has_few && is_given(values, OPT_SIDES), TOO_FEW_SIDES) |
           trait_if(values->of[OPT_STRIP].choice == RBAR_STRIP_SQUEEZE, IS_SQUEEZED) |
           trait_if(!has_silhouette(values), LACKS_IMAGE);
}

static uint64_t facts_of(const scene_settings *whole, const layer_settings *layer) {
    const settings *values = &layer->values;
    const option_value *color = &values->of[OPT_COLOR];
    const layer_kind kind = kind_of(values);
    const uint64_t mask = mask_facts(values, layer->mask);
    // Until a mask has been read, it is open whether the direction counts at all.
    const uint64_t direction =
        fact_if(mask != MASK_IS_AUTO, direction_facts(rbar_priv_direction_of(values)));
    return (kind == KIND_MESH   ? IS_MESH
            : kind == KIND_TEXT ? IS_TEXT
                                : BIT(kind)) |
           fact_if(kind != KIND_ORB, NOT_ORB) | mask | direction | traits_of(values) |
           fact_if(!follows(values), NOT_FOLLOWING) |
           fact_if(values->of[OPT_TEXTURE].second_image != NULL, TWO_TEXTURES) |
           (color->item_count < 2 ? ONE_COLOR : SEVERAL_COLORS) |
           fact_if(color->has_stops, COLOR_HAS_STOPS) |
           fact_if(color->item_count < 2 && values->of[OPT_TRACK].item_count < 2, NO_GRADIENT) |
           fact_if(!label_shows_value(values), LABEL_LACKS_VALUE) |
           fact_if(pivot_is_outside(values, &whole->top), PIVOT_OUTSIDE) |
           fact_if(is_disc(values), IS_DISC) |
           fact_if(values->of[OPT_PHASES].item_count > 1, SEVERAL_LIVES) |
           fact_if(values->of[OPT_TRAIL_COLOR].is_flag, TRAIL_COLOR_IS_FLAG) |
           fact_if(lacks_the_side(values), LACKS_THAT_SIDE) |
           fact_if(number_of(values, OPT_FILL) != 1, PARTLY_FILLED);
}

// ---- Applying the rules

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
    FOR_EACH_KEY(id)
    if (rbar_priv_option_traits[id] & row->clash->sides[row->side])
        room[count++] = id;
    room[count] = OPTION_COUNT;
    return room;
}

// A direction or a strip is on a clash's side only with some of its values.
static bool takes_part(const rule *row, option_id id, uint64_t facts) {
    return !row->clash || (facts & row->clash->sides[row->side] & rbar_priv_option_traits[id]);
}

static priority priority_of(const layer_settings *layer, option_id id) {
    if (layer->is_inherited[id])
        return layer->values.of[id].yields ? PRIORITY_PRESET_TOP : PRIORITY_INHERITED;
    if (!layer->values.of[id].yields)
        return PRIORITY_OWN;
    return rbar_priv_role_of(layer) == ROLE_FILL ? PRIORITY_PRESET_FILL : PRIORITY_PRESET_OTHER;
}

static bool refuse(memory_pool *pool, const scene_settings *whole, layer_settings *layer,
                   option_id id, const char *reason) {
    if (priority_of(layer, id) == PRIORITY_OWN)
        return REFUSE(pool, layer->values.of[id].source, "%s", reason);
    layer->values.of[id] = whole->defaults->of[id];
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

static bool apply_table(memory_pool *pool, const scene_settings *whole, layer_settings *layer,
                        priority highest, bool *is_clean) {
    uint64_t facts = facts_of(whole, layer);
    option_id room[OPTION_COUNT];
    *is_clean = true;
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++) {
        if (!rule_holds(row, &layer->values, facts))
            continue;
        for (const option_id *id = refused_by(row, room); *id != OPTION_COUNT; id++) {
            if (!is_in_use(&layer->values, *id) || !takes_part(row, *id, facts))
                continue;
            *is_clean = false;
            if (priority_of(layer, *id) > highest)
                continue;
            if (priority_of(layer, *id) == PRIORITY_PRESET_OTHER && !row->without)
                return REFUSE(pool, layer->values.of[*id].source, "%s", row->reason);
            NEED(refuse(pool, whole, layer, *id, row->reason));
            facts = facts_of(whole, layer);
        }
    }
    return true;
}

// Whether the way that the library reads the layer's mask could refuse one of its values.
static bool depends_on_mask(const layer_settings *layer) {
    bool depends = false;
    if (mask_facts(&layer->values, layer->mask) != MASK_IS_AUTO)
        return false;
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++)
        depends |= (row->facts & (MASK_IS_ORDER | MASK_IS_SHAPE)) &&
                   any(row->refused, &layer->values, is_in_use);
    return depends;
}

// Fails if one of the layer's own values cannot apply, and takes back any other that cannot.
static bool apply_rules(scene_maker *maker, const scene_settings *whole, layer_settings *layer) {
    const layer_kind kind = kind_of(&layer->values);
    FOR_EACH_KEY(id) {
        if (asks_for_something(&layer->values, id) && !option_fits_kind(id, kind)) {
            const char *reason = wrong_kind_reason(maker->pool, id, kind);
            NEED(reason && refuse(maker->pool, whole, layer, id, reason));
        }
    }
    NEED(rbar_priv_choose_direction(maker, whole, layer));
    NEED(!depends_on_mask(layer) || rbar_priv_read_mask(maker, layer));
    bool is_clean = false; // no rule is broken, by a value of any priority
    for (priority highest = 0; highest <= PRIORITY_OWN && !is_clean; highest++)
        NEED(apply_table(maker->pool, whole, layer, highest, &is_clean));
    return true;
}

// The option still counts as usable if a rule forbids only some of its values.
void rbar_priv_find_usable(const scene_settings *whole, layer_settings *layer) {
    const uint64_t facts = facts_of(whole, layer);
    option_id room[OPTION_COUNT];
    FOR_EACH_KEY(id)
    layer->is_usable[id] = option_fits_kind(id, kind_of(&layer->values));
    for (const rule *row = rbar_priv_rules; row < rbar_priv_rules + rbar_priv_rule_count; row++) {
        if (!rule_holds(row, &layer->values, facts))
            continue;
        for (const option_id *id = refused_by(row, room); *id != OPTION_COUNT; id++)
            if ((*id != OPT_DIRECTION && *id != OPT_STRIP) || takes_part(row, *id, facts))
                layer->is_usable[*id] = false;
    }
}

// ---- The top level

static bool some_layer_turns(const scene_settings *whole) {
    for (size_t i = 0; i < whole->layer_count; i++) {
        if (number_of(&whole->layers[i].values, OPT_TURN) != 0)
            return true;
    }
    return false;
}

bool rbar_priv_picture_uses(const scene_settings *whole, option_id id) {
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
    case OPT_LABEL_FORMAT:
    case OPT_LABEL_ZERO:
        return label_shows_value(top);
    case OPT_AA:
    case OPT_BIND:
    case OPT_SHOW:
    case OPT_SMOOTH:
        return has_label;
    default:
        return rbar_priv_options[id].group == rbar_priv_options[OPT_LABEL].group
                   ? has_label
                   : rbar_priv_options[id].group->scope == SCOPE_PICTURE;
    }
}

// The layer that fills has the reason that a user is looking for.
static const char *reason_for(const scene_settings *whole, option_id id) {
    FOR_EACH_LAYER(layer, whole) {
        if (is_given(&whole->top, OPT_PRESET) && rbar_priv_role_of(layer) == ROLE_FILL)
            return layer->refusal[id];
    }
    return whole->layers->refusal[id];
}

static bool check_top_level(memory_pool *pool, const scene_settings *whole) {
    const bool has_several = whole->layer_count > 1 && !is_given(&whole->top, OPT_PRESET);
    FOR_EACH_KEY(id) {
        bool applies = !is_given(&whole->top, id) || whole->top.of[id].yields ||
                       rbar_priv_picture_uses(whole, id);
        FOR_EACH_LAYER(layer, whole)
        applies |= !layer->refusal[id];
        if (!applies)
            return REFUSE(pool, whole->top.of[id].source, "%s%s",
                          has_several ? "fits no layer; for the first: " : "",
                          reason_for(whole, id));
    }
    return true;
}

// ---- Inheritance

static void settle_kind(layer_settings *layer, const settings *top) {
    option_value *kind = &layer->values.of[OPT_KIND];
    const layer_kind chosen = rbar_priv_choose_kind(&layer->values, top);
    const bool has_own_image = chosen == KIND_IMAGE && has_silhouette(&layer->values);
    if (!kind->source && is_given(top, OPT_KIND) && chosen == kind_of(top) && !has_own_image) {
        *kind = top->of[OPT_KIND];
        layer->is_inherited[OPT_KIND] = true;
    }
    kind->choice = (int)chosen;
    kind->is_known = chosen != KIND_PART;
}

static bool is_inheritable(const layer_settings *layer, option_id id) {
    // A layer with a fill of its own is a fixed picture, which takes no part in a refill.
    if (id == OPT_INTRO && is_own(layer, OPT_FILL))
        return false;
    if (id == OPT_BIND && is_own(layer, OPT_FILL) && kind_of(&layer->values) == KIND_PART)
        return false;
    return !layer->refusal[id] && id != OPT_KIND && id != OPT_LABEL &&
           rbar_priv_options[id].group->scope == SCOPE_LAYER;
}

// An orb takes the top level's mask, a pie its gap and a mesh or a text its colour only if that is
// meant for nothing else. So a scene that gives a gap for its rings keeps its pie whole.
static option_id second_choice_of(const layer_settings *layer) {
    const layer_kind kind = kind_of(&layer->values);
    return kind == KIND_ORB                         ? OPT_MASK
           : kind == KIND_PIE                       ? OPT_GAP
           : kind == KIND_MESH || kind == KIND_TEXT ? OPT_COLOR
                                                    : OPTION_COUNT;
}

// Orbs and pies are settled together, but both come before meshes and texts.
static int turn_of(const layer_settings *layer) {
    return second_choice_of(layer) == OPT_COLOR ? 2 : second_choice_of(layer) != OPTION_COUNT;
}

static bool is_meant_for_others(const scene_settings *whole, const layer_settings *asker,
                                option_id id) {
    bool is_meant = whole->top.of[id].yields;
    FOR_EACH_LAYER(layer, whole)
    is_meant |= turn_of(layer) < turn_of(asker) && !layer->refusal[id];
    return is_meant;
}

static void inherit(const scene_settings *whole, layer_settings *layer) {
    FOR_EACH_KEY(id) {
        const option *row = &rbar_priv_options[id];
        if (!is_given(&whole->top, id) || is_given(&layer->values, id))
            continue;
        if (kind_of(&layer->values) == KIND_PART && !row->reaches_parts) {
            layer->refusal[id] = "does not reach a layer with a preset, which inherits no look; "
                                 "give it in that layer";
        } else if (is_inheritable(layer, id) &&
                   !(id == second_choice_of(layer) && is_meant_for_others(whole, layer, id))) {
            layer->values.of[id] = whole->top.of[id];
            layer->is_inherited[id] = true;
        }
    }
}

// The layers with a second choice come last, when it is known what the others took.
bool rbar_priv_settle_layers(scene_maker *maker, scene_settings *whole) {
    FOR_EACH_LAYER(layer, whole)
    settle_kind(layer, &whole->top);
    for (int turn = 0; turn <= 2; turn++) {
        FOR_EACH_LAYER(layer, whole) {
            if (turn_of(layer) != turn)
                continue;
            inherit(whole, layer);
            NEED(kind_of(&layer->values) == KIND_PART || apply_rules(maker, whole, layer));
        }
    }
    return check_top_level(maker->pool, whole);
}
