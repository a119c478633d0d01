// What the cases have drawn, so that a run which compares too little fails.
#ifndef TESTS_RELEASED_TOOL_TALLY_H
#define TESTS_RELEASED_TOOL_TALLY_H

#include "released/tool/case.h"

// Takes the options to look for from the release's cli/options/table.def.
bool tally_start(const char *table_path);
void tally_add(const tool_case *drawn);
bool tally_is_complete(void); // names whatever was never drawn

#endif
