// Compiles every kernel of the paint, as the table that KERNEL_TABLE names.
#include "bars/paint/kernels/bake.h"
#include "bars/paint/kernels/load.h"
#include "bars/paint/kernels/paint.h"
#include "bars/paint/kernels/split.h"

const bar_kernels KERNEL_TABLE = {
    .split = split_spans,
    .load = load_batch,
    .paint = paint_batch,
    .fade = fade_ink,
    .bake_gradient = bake_gradient,
    .find_opaque = find_opaque,
};
