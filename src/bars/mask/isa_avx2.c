#include "bars/mask/kernels.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#include "core/image.h"

#define LANES 8
#define KERNEL_TABLE rbar_priv_mask_avx2
#define SMOOTHING_TABLE rbar_priv_smoothing_avx2
BEGIN_AVX2
#include "bars/mask/kernels/smooth.h"
#include "bars/mask/kernels/table.h"
END_AVX2
#endif
