#define KERNEL_TABLE rbar_priv_order_portable
#include "bars/order/kernels/table.h"
