// Which options go together. One that cannot apply is refused, never ignored.
#ifndef RBAR_SCENE_OPTIONS_RULES_H
#define RBAR_SCENE_OPTIONS_RULES_H

#include "scene/options/scene.h"

// Fails if one of the layer's own values cannot apply, and takes back inherited ones that cannot.
// Apply them again once the layer's mask has been read.
bool rbar_priv_rules_apply(memory_pool *pool, const scene *whole, scene_layer *layer);

// Whether the way that the library reads the layer's mask could refuse one of its values.
bool rbar_priv_rules_wait_for_mask(const scene_layer *layer);

// Whether the option would have any bearing on the layer.
bool rbar_priv_rules_allow(const scene_layer *layer, option_id id);

// Whether the picture itself, apart from its layers, uses this top-level option.
bool rbar_priv_picture_uses(const scene *whole, option_id id);

// Fails if a top-level value can apply to nothing.
bool rbar_priv_rules_check_top_level(memory_pool *pool, const scene *whole);

#endif
