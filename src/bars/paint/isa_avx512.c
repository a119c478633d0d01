#include "bars/paint/shader.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#define LANES 16
#define KERNEL_TABLE rbar_priv_bar_avx512
BEGIN_AVX512
#include "bars/paint/kernels/table.h"
END_AVX512
#endif
