// Four lanes, which the compiler turns into SSE2, NEON, wasm SIMD or plain code.
#define KERNEL_TABLE rbar_priv_orb_portable
#include "bars/paint/orb/kernels/table.h"
