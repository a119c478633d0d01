#define KERNEL_TABLE rbar_priv_texels_portable
#include "raster/texels/kernels/table.h"
