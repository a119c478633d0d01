#include "bars/order/order.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#define LANES 16
#define KERNEL_TABLE rbar_priv_order_avx512
BEGIN_AVX512
#include "bars/order/kernels/table.h"
END_AVX512
#endif
