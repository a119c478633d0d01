// Compiles every kernel of the effects, as the table that KERNEL_TABLE names.
#include "scene/effects/kernels/cells.h"
#include "scene/effects/kernels/steps.h"

const effect_kernels KERNEL_TABLE = {
    .sum_cells = sum_cells,
    .filter = filter,
    .take_slope = take_slope,
    .steps = {[STEP_BEVEL] = bevel, [STEP_HALO] = halo, [STEP_SHADOW] = shadow},
};
