// Fitting a reduction to its frames: choosing the best colours for all of them together, or giving
// a palette a transparent colour if they need one. Without a palette, this does nothing.
#ifndef CLI_REDUCE_FIT_H
#define CLI_REDUCE_FIT_H

#include "reduce/reduce.h"
#include "reduce/source.h"

// This may draw every frame once. It keeps one for each thread at a time.
bool fit_to_frames(run_state *run, reduction *step, const frame_source *frames);

// The same for one picture that is drawn already.
bool fit_to_picture(run_state *run, reduction *step, rbar_image drawn);

#endif
