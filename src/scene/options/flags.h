// Reading the command line.
#ifndef RBAR_SCENE_OPTIONS_FLAGS_H
#define RBAR_SCENE_OPTIONS_FLAGS_H

#include "scene/options/value.h"

typedef struct command_line {
    settings flags;        // with the table's defaults for those not given
    const char **operands; // the words that are not options
    size_t operand_count;
    struct given_flag {
        option_id id;
        const char *word; // the flag with its value, such as --fill=0.7
    } * given;
    size_t given_count;
} command_line;

// `words` ends in NULL. Of a flag that is given twice, the later counts, unless its type repeats.
bool rbar_priv_read_command_line(memory_pool *pool, const char *const *words, command_line *line);

#endif
