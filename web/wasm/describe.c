// The table of options, and what a scene makes of them, as JSON for the editor. Its types are in
// editor/src/engine/table.ts. The caller frees each text.
#include "commands/commands.h"
#include "host.h"
#include "scene/options/rules.h"
#include "scene/presets/presets.h"

static const char *const type_names[OPTION_COUNT] = {
#define OPTION(id, name, group, type, ...) #type,
#include "scene/options/table.def"
#undef OPTION
};

static char *text_of(json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

static json_t *with_word_if(json_t *list, bool holds, const char *word) {
    return holds ? with_item(list, json_string(word)) : list;
}

static json_t *describe_option(option_id id) {
    static const char *const scopes[] = {
        [SCOPE_RUN] = "run", [SCOPE_PICTURE] = "picture", [SCOPE_LAYER] = "layer"};
    const option *row = &rbar_priv_options[id];
    const value_type *type = row->type;
    json_t *choices = json_array(), *kinds = json_array(), *takers = json_array();
    for (size_t i = 0; i < row->choice_count; i++)
        choices = with_item(choices, json_string(row->choices[i]));
    for (size_t i = 0; type->name_at && type->name_at(i); i++)
        choices = with_item(choices, json_string(type->name_at(i)));
    for (layer_kind kind = 0; kind < KIND_COUNT; kind++)
        kinds = with_word_if(kinds, option_fits_kind(id, kind),
                             rbar_priv_options[OPT_KIND].choices[kind]);
    for (command_id taker = 0; taker < COMMAND_COUNT; taker++)
        takers =
            with_word_if(takers, rbar_priv_option_commands(id) & BIT(taker), commands[taker]->name);
    // clang-format off
    return json_pack("{ss ss ss ss ss ss ss* ss* ss* sf sf sb sb sb sb sb so so so}",
                     "name", row->name, "help", row->help,
                     "group", row->group->title, "scope", scopes[row->group->scope],
                     "type", type_names[id], "placeholder", type->placeholder,
                     "fallback", row->fallback, "usually", row->usually, "unit", row->unit,
                     "low", row->range.low, "high", row->range.high,
                     "excludesLow", row->range.excludes_low, "isCommon", row->is_common,
                     "isPixels", type->is_pixels, "isFlag", type->parse != NULL,
                     "repeats", type->repeats,
                     "choices", choices, "kinds", kinds, "commands", takers);
    // clang-format on
}

EXPORT("describeTable") char *web_describe_table(void) {
    json_t *options = json_array(), *presets = json_array();
    for (option_id id = 0; id < OPTION_COUNT; id++)
        options = with_item(options, describe_option(id));
    for (const preset *p = rbar_priv_presets; p < rbar_priv_presets + rbar_priv_preset_count; p++)
        presets = with_item(presets, json_pack("{ssss}", "name", p->name, "summary", p->summary));
    return text_of(json_pack("{soso}", "options", options, "presets", presets));
}

// Without a layer, it describes the top level, which inherits from its preset.
static json_t *describe_value(const scene *whole, const scene_layer *layer, option_id id) {
    const option *row = &rbar_priv_options[id];
    const option_value *value = layer ? &layer->values.of[id] : &whole->top.of[id];
    const bool is_inherited = layer ? layer->is_inherited[id] : value->is_preset;
    const char *origin = is_inherited ? "inherited" : value->source ? "own" : "default";
    const bool applies =
        layer ? rbar_priv_rules_allow(layer, id) : rbar_priv_picture_uses(whole, id);
    json_t *written = value->is_known && row->type->write ? row->type->write(row, value) : NULL;
    return json_pack("{so* ss sb}", "value", written, "origin", origin, "applies", applies);
}

static json_t *describe_level(const scene *whole, const scene_layer *layer) {
    json_t *level = json_object();
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *row = &rbar_priv_options[id];
        if (layer ? row->group->scope == SCOPE_LAYER : row->group->scope != SCOPE_RUN)
            (void)json_object_set_new(level, row->name, describe_value(whole, layer, id));
    }
    return level;
}

EXPORT("describeScene") char *web_describe_scene(const rbar_scene *made) {
    const scene *whole = &made->described;
    json_t *layers = json_array();
    for (size_t i = 0; i < whole->layer_count; i++)
        layers = with_item(layers, describe_level(whole, &whole->layers[i]));
    const bool is_flat = whole->layer_count == 1 && !whole->layers->name;
    return text_of(json_pack("{so so sb}", "top", describe_level(whole, NULL), "layers", layers,
                             "isFlat", is_flat));
}
