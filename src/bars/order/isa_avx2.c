#include "bars/order/order.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#define LANES 8
#define KERNEL_TABLE rbar_priv_order_avx2
BEGIN_AVX2
#include "bars/order/kernels/table.h"
END_AVX2
#endif
