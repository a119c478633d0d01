// Showing a picture in the terminal.
#ifndef CLI_PREVIEW_PREVIEW_H
#define CLI_PREVIEW_PREVIEW_H

#include "base/run.h"

// Prints an RBAR_RGBA8 image on standard output, shrunk to fit the terminal if it is too large.
bool preview_show(run_state *run, const rbar_image *image);

#endif
