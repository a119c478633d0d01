// Finding which frames are equal, and how much of each is visible, without keeping their pixels.
#ifndef CLI_SHEET_SURVEY_H
#define CLI_SHEET_SURVEY_H

#include "sheet/frames.h"

// Draws each of the fitted frames once, and sets its part. If it `trims`, a part loses its
// transparent margins; an empty frame keeps one pixel, since some engines take a size of 0 for all.
bool survey_frames(run_state *run, frame_set *frames, bool trims);

#endif
