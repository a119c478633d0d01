#include "scene/options/assemble.h"

#include "scene/options/rules.h"
#include "scene/presets/presets.h"

// A layer's own silhouette says more about its kind than the top level does.
static void choose_kind(scene_layer *layer, const settings *top) {
    option_value *kind = &layer->values.of[OPT_KIND];
    kind->is_known = true;
    if (kind->source)
        return;
    if (has_silhouette(&layer->values)) {
        kind->choice = KIND_IMAGE;
    } else if (is_given(top, OPT_KIND)) {
        *kind = top->of[OPT_KIND];
        layer->is_inherited[OPT_KIND] = true;
    } else {
        kind->choice = has_silhouette(top) ? KIND_IMAGE : KIND_RING;
    }
}

static bool is_inheritable(const scene_layer *layer, option_id id) {
    // A layer with a fill of its own is a fixed picture, which takes no part in a refill.
    if (id == OPT_INTRO && is_own(layer, OPT_FILL))
        return false;
    return id != OPT_KIND && id != OPT_LABEL && rbar_priv_options[id].group->scope == SCOPE_LAYER;
}

static void inherit(scene_layer *layer, const settings *top) {
    choose_kind(layer, top);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (is_inheritable(layer, id) && is_given(top, id) && !is_given(&layer->values, id)) {
            layer->values.of[id] = top->of[id];
            layer->is_inherited[id] = true;
        }
    }
}

bool rbar_priv_scene_assemble(scene_maker *maker, const rbar_scene_desc *desc,
                              const settings *flags, scene *result) {
    memory_pool *pool = maker->pool;
    *result = (scene){0};
    NEED(rbar_priv_settings_reset(pool, &result->defaults));
    result->top = result->defaults;
    NEED(!desc->json ||
         rbar_priv_scene_read_text(pool, desc->name ? desc->name : "scene", desc->json, result));
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (is_given(flags, id))
            result->top.of[id] = flags->of[id];
    }
    NEED(!is_given(&result->top, OPT_PRESET) || rbar_priv_preset_lay_under(maker, result));
    if (!result->layers) {
        result->layers = rbar_priv_pool_take(pool, 1, sizeof *result->layers);
        NEED(result->layers);
        result->layers->values = result->defaults;
        result->layer_count = 1;
    }
    for (size_t i = 0; i < result->layer_count; i++) {
        inherit(&result->layers[i], &result->top);
        NEED(rbar_priv_rules_apply(pool, result, &result->layers[i]));
    }
    return rbar_priv_rules_check_top_level(pool, result);
}
