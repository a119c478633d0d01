#include "raster/pipeline.h"

#if RBAR_HAS_AVX2
#include <immintrin.h>

#define LANES 8
#define KERNEL_TABLE rbar_priv_raster_avx2
BEGIN_AVX2
#include "raster/kernels/table.h"
END_AVX2
#endif
