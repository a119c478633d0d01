// Compiles every kernel of the orb, as the table that KERNEL_TABLE names.
#include "bars/paint/orb/kernels/glass.h"
#include "bars/paint/orb/kernels/neighbours.h"
#include "bars/paint/orb/kernels/quick_clouds.h"

const orb_kernels KERNEL_TABLE = {
    .plain_clouds = plain_clouds,
    .quick_clouds = quick_clouds,
    .join_neighbours = join_neighbours,
    .light_glass = light_glass,
};
