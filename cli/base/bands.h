// Drawing one picture on several threads.
#ifndef CLI_BASE_BANDS_H
#define CLI_BASE_BANDS_H

#include "base/run.h"

// Draws the scene at its own state, into an image of its size. `*thread_count` is the number to
// use, or 0 to choose, and becomes the number that was used.
bool bands_draw(run_state *run, const rbar_image *image, const rbar_scene *drawn,
                int *thread_count);

#endif
