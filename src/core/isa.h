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

// gcc cannot align Windows' stack for AVX, yet some builds of it move vectors there as if it had.
// These assembler macros turn each such move into its unaligned twin, which is as fast.
#if RBAR_HAS_AVX2 && defined(_WIN32) && !defined(__clang__)
#define REPLACE_INSTRUCTION(old, new)                                                              \
    __asm__(".macro " #old " operands:vararg\n" #new " \\operands\n.endm")
REPLACE_INSTRUCTION(vmovaps, vmovups);
REPLACE_INSTRUCTION(vmovapd, vmovupd);
REPLACE_INSTRUCTION(vmovdqa, vmovdqu);
REPLACE_INSTRUCTION(vmovdqa32, vmovdqu32);
REPLACE_INSTRUCTION(vmovdqa64, vmovdqu64);
#endif

// Slowest first. A processor that has one has all those before it.
typedef enum {
    ISA_PORTABLE,
    ISA_AVX2,
} isa_id;

isa_id rbar_priv_fastest_isa(void);

#endif
