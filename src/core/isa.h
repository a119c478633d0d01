// The instruction sets that kernels are compiled for.
#ifndef RBAR_CORE_ISA_H
#define RBAR_CORE_ISA_H

#if defined(__x86_64__)
#define RBAR_HAS_AVX2 1
#else
#define RBAR_HAS_AVX2 0
#endif

// Slowest first. A processor that has one has all those before it.
typedef enum {
    ISA_PORTABLE,
    ISA_AVX2,
} isa_id;

#endif
