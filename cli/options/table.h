// The one table of options, which drives flags, scene keys, defaults, the help and the schema.
#ifndef CLI_OPTIONS_TABLE_H
#define CLI_OPTIONS_TABLE_H

#include "base/words.h"
#include "options/option.h"

extern const option options[OPTION_COUNT];

// Takes a name without its dashes. `*is_negated` tells a switch's "no-" form.
bool option_find(const char *name, option_id *id, bool *is_negated);

// What to say after an unknown name. `prefix` is "--" for a flag.
phrase option_advice(const char *name, const char *prefix);

unsigned option_commands(option_id id); // a BIT() for each that takes it as a flag
bool option_fits_kind(option_id id, layer_kind kind);
bool option_is_switch(option_id id);
bool option_is_on_by_default(option_id id);

#endif
