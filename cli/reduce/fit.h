// Fitting a reduction to its frames: choosing the best colours for all of them together, or giving
// a palette a transparent colour if they need one. Without a palette, this does nothing.
#ifndef CLI_REDUCE_FIT_H
#define CLI_REDUCE_FIT_H

#include "reduce/reduce.h"

// Frames that any thread can draw, as often as it is asked to.
typedef struct frame_source {
    // Draws a frame as it is before the reduction, in transparent pixels of the size below.
    rbar_status (*draw)(rbar_context *context, int index, const void *shared, rbar_image image);
    const void *shared;
    int width, height; // before --pixel-scale; if the frames differ, enough for each
    int frame_count, thread_count;
    bool has_gaps; // they will be stored with transparent pixels between them
} frame_source;

// This may draw every frame once. It keeps one for each thread at a time.
bool fit_to_frames(run_state *run, reduction *step, const frame_source *frames);

// The same for one picture that is drawn already.
bool fit_to_picture(run_state *run, reduction *step, rbar_image drawn);

#endif
