#define KERNEL_TABLE rbar_priv_mask_portable
#include "bars/mask/kernels/table.h"
