// Choosing the colours that stand best for a histogram.
#ifndef CLI_REDUCE_QUANTIZE_H
#define CLI_REDUCE_QUANTIZE_H

#include "base/run.h"
#include "io/palette.h"
#include "reduce/histogram.h"

// Gives at most `count` colours, from 2 up: first the transparent one if the histogram has any, and
// then from dark to light. If there are no more colours than that, they are the very same.
bool quantize(run_state *run, const histogram *counts, int count, color_palette *palette);

#endif
