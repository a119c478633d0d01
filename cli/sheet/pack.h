// Packing each distinct part once, tightly, on as few pages as it takes.
#ifndef CLI_SHEET_PACK_H
#define CLI_SHEET_PACK_H

#include "sheet/layout.h"

// The frames have been surveyed, and the layout has its rules already.
bool pack_lay_out(run_state *run, const frame_set *frames, sheet_layout *layout);

#endif
