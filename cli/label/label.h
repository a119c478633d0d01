// Text over a bar, which may show the fill as a number.
#ifndef CLI_LABEL_LABEL_H
#define CLI_LABEL_LABEL_H

#include "base/run.h"
#include "label/desc.h"

// Immutable, so threads may share it. It lasts until the run ends.
typedef struct label label;

bool label_prepare(run_state *run, const label_desc *desc, const label **prepared);

// The fill is clamped to 0..1.
rbar_status label_draw(rbar_context *context, const rbar_target *target, const label *prepared,
                       double fill);

#endif
