// Compiles every kernel of the bars, as the table that KERNEL_TABLE names.
#include "bars/kernels/load.h"
#include "bars/kernels/paint.h"

const bar_kernels KERNEL_TABLE = {
    .load = load_batch,
    .paint = paint_batch,
};
