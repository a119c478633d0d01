// Whole frames in rows and columns, where arithmetic finds them: a grid, a strip or single files.
#ifndef CLI_SHEET_GRID_H
#define CLI_SHEET_GRID_H

#include "sheet/layout.h"

// Refuses what grid_lay_out() would, and needs only the frames' number and size.
bool grid_check(const layout_rules *rules, int frame_count, int width, int height);

// The layout has its rules already.
bool grid_lay_out(run_state *run, const frame_set *frames, sheet_layout *layout);

// Whether any pixel of its pages belongs to no frame.
bool grid_has_gaps(const frame_set *frames, const sheet_layout *layout);

#endif
