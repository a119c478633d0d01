// Drawing a sheet's pages and writing them, on all threads.
#ifndef CLI_SHEET_PAGES_H
#define CLI_SHEET_PAGES_H

#include "files/output.h"
#include "sheet/layout.h"

// There is an output for each page. The frames are left with the number of threads that were used.
bool pages_bake(run_state *run, frame_set *frames, const sheet_layout *layout,
                output_file *const *outputs);

#endif
