// Which options go together. One that cannot apply is refused, never ignored.
#ifndef CLI_OPTIONS_RULES_H
#define CLI_OPTIONS_RULES_H

#include "options/scene.h"

// Fails if one of the layer's own values cannot apply, and takes back inherited ones that cannot.
// `mask` is NULL until the layer's mask has been read; then the rules are applied again.
bool rules_apply(run_state *run, const scene *whole, scene_layer *layer,
                 const rbar_mask_info *mask);

// Fails if a top-level value can apply to no layer.
bool rules_check_top_level(const scene *whole);

#endif
