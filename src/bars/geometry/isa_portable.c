#define KERNEL_TABLE rbar_priv_geometry_portable
#include "bars/geometry/kernels/table.h"
