// The one table of options, which drives flags, scene keys, defaults, the help and the schema.
#ifndef RBAR_SCENE_OPTIONS_TABLE_H
#define RBAR_SCENE_OPTIONS_TABLE_H

#include "scene/options/value.h"

extern const option rbar_priv_options[OPTION_COUNT];

// Takes a name without its dashes. `*is_negated` tells a switch's "no-" form.
bool rbar_priv_option_find(const char *name, option_id *id, bool *is_negated);

// What to say after an unknown name. `prefix` is "--" for a flag.
phrase rbar_priv_option_advice(const char *name, const char *prefix);

unsigned rbar_priv_option_commands(option_id id); // a BIT() for each that takes it as a flag

static inline bool option_fits_kind(option_id id, layer_kind kind) {
    return rbar_priv_options[id].kinds == 0 || (rbar_priv_options[id].kinds & BIT(kind));
}

static inline bool option_is_switch(option_id id) {
    return rbar_priv_options[id].type == &rbar_priv_switch_type;
}

static inline bool option_is_on_by_default(option_id id) {
    return option_is_switch(id) && rbar_priv_options[id].fallback;
}

#endif
