#define KERNEL_TABLE rbar_priv_shape_portable
#include "bars/shape/kernels/table.h"
