// Reading the command line.
#ifndef CLI_OPTIONS_FLAGS_H
#define CLI_OPTIONS_FLAGS_H

#include "options/value.h"

typedef struct command_line {
    settings flags;        // with the table's defaults for those not given
    const char **operands; // the words that are not options
    size_t operand_count;
} command_line;

// `words` ends in NULL. Of a flag that is given twice, the later counts, unless its type repeats.
bool command_line_read(run_state *run, char *const *words, command_line *line);

#endif
