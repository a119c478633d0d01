// What to tell of a sheet whose size may cause trouble.
#ifndef CLI_SHEET_ADVICE_H
#define CLI_SHEET_ADVICE_H

#include "sheet/layout.h"

// Notes pages that some programs cannot load.
bool advice_on_size(run_state *run, const sheet_layout *layout);

// What would help if memory ran out.
const char *advice_on_memory(const sheet_layout *layout);

#endif
