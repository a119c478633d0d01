#include "bars/mask/kernels.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#define LANES 16
#define SMOOTHING_TABLE rbar_priv_smoothing_avx512
BEGIN_AVX512
#include "bars/mask/kernels/smooth.h"
END_AVX512
#endif
