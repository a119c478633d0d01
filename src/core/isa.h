// The instruction sets that kernels are compiled for.
#ifndef RBAR_CORE_ISA_H
#define RBAR_CORE_ISA_H

// KERNELS_FOR picks among the tables named PREFIX_portable and PREFIX_avx2.
#if defined(__x86_64__)
#define RBAR_HAS_AVX2 1
#define KERNELS_FOR(isa, prefix) ((isa) == ISA_AVX2 ? &prefix##_avx2 : &prefix##_portable)
#else
#define RBAR_HAS_AVX2 0
#define KERNELS_FOR(isa, prefix) ((void)(isa), &prefix##_portable)
#endif

// Code between these two uses AVX2, with no special compiler flag.
#ifdef __clang__
#define BEGIN_AVX2                                                                                 \
    _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define END_AVX2 _Pragma("clang attribute pop")
#else
#define BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define END_AVX2 _Pragma("GCC pop_options")
#endif

// Slowest first. A processor that has one has all those before it.
typedef enum {
    ISA_PORTABLE,
    ISA_AVX2,
} isa_id;

#endif
