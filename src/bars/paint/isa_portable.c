// Four lanes, which the compiler turns into SSE2, NEON, wasm SIMD or plain code.
#define KERNEL_TABLE rbar_priv_bar_portable
#include "bars/paint/kernels/table.h"
