// Files that an earlier, different bake of the same name has left beside a sheet.
#ifndef CLI_SHEET_LEFTOVERS_H
#define CLI_SHEET_LEFTOVERS_H

#include "sheet/files.h"

// Names them in a note, and touches none.
bool leftovers_note(run_state *run, const sheet_files *files);

#endif
