#include "scene/effects/blur.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>

#define LANES 16
#define KERNEL_TABLE rbar_priv_effects_avx512
BEGIN_AVX512
#include "scene/effects/kernels.h"
END_AVX512
#endif
