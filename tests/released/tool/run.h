// Runs a tool on a case, in the current folder.
#ifndef TESTS_RELEASED_TOOL_RUN_H
#define TESTS_RELEASED_TOOL_RUN_H

#include "released/tool/case.h"

// Gives the exit status, or 128 plus the signal that ended it.
int run_case(const tool_case *one, const char *tool, const char *output);

// Takes out whichever option the tool refuses, until it draws or names none. So the rules of what
// goes with what need no second copy here. With `keeps_clashes`, it takes out only what the tree
// has come to allow.
int run_and_mend_case(tool_case *one, const char *tool, const char *output, bool keeps_clashes);

#endif
