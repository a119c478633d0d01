#include "raster/texels/kernels.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#include "core/image.h"

#define LANES 8
#define KERNEL_TABLE rbar_priv_texels_avx2
BEGIN_AVX2
#include "raster/texels/kernels/table.h"
END_AVX2
#endif
