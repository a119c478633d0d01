// Compiles every kernel of the order, as the table that KERNEL_TABLE names.
#include "bars/order/kernels/bounds.h"
#include "bars/order/kernels/measure.h"
#include "bars/order/kernels/onsets.h"

const order_kernels KERNEL_TABLE = {
    .measure = measure,
    .bake_onsets = bake_onsets,
    .bound_runs = bound_runs,
};
