#define KERNEL_TABLE rbar_priv_mask_portable
#define SMOOTHING_TABLE rbar_priv_smoothing_portable
#include "bars/mask/kernels/smooth.h"
#include "bars/mask/kernels/table.h"
