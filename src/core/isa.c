#include "core/isa.h"

#if RBAR_HAS_AVX2
#include <cpuid.h>
#include <stdatomic.h>
#include <stdbool.h>

// __builtin_cpu_supports() needs a runtime library that zig and clang's MSVC target lack.
static bool has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    // The system has to save both halves of the wide registers when it switches threads.
    const unsigned both_halves = 6;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & both_halves) == both_halves && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & bit_AVX2);
}

// In a virtual machine each cpuid takes as long as drawing a small bar, so it is asked once.
isa_id rbar_priv_fastest_isa(void) {
    static atomic_int known = -1;
    if (known < 0)
        known = has_avx2() ? ISA_AVX2 : ISA_PORTABLE;
    return (isa_id)known;
}
#else
isa_id rbar_priv_fastest_isa(void) {
    return ISA_PORTABLE;
}
#endif
