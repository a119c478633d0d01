#include "core/isa.h"

#if RBAR_HAS_AVX2
#include <cpuid.h>
#include <stdatomic.h>

// The registers that the system has to save when it switches threads.
enum {
    AVX_STATE = 0x06,
    AVX512_STATE = 0xe6,
};

// __builtin_cpu_supports() needs a runtime library that zig and clang's MSVC target lack.
static isa_id ask_processor(void) {
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX))
        return ISA_PORTABLE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    const unsigned usual = bit_AVX2 | bit_BMI | bit_BMI2;
    if ((saved & AVX_STATE) != AVX_STATE || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        (b & usual) != usual)
        return ISA_PORTABLE;
    // VBMI2 is not used. It tells the processors from Ice Lake and Zen 4 on from the earlier ones,
    // whose clock drops for the whole program once it uses 512 bits.
    const unsigned needed = bit_AVX512F | bit_AVX512DQ;
    if ((saved & AVX512_STATE) != AVX512_STATE || (b & needed) != needed || !(c & bit_AVX512VBMI2))
        return ISA_AVX2;
    return ISA_AVX512;
}

// In a virtual machine each cpuid takes as long as drawing a small bar, so it is asked once.
isa_id rbar_priv_fastest_isa(void) {
    static atomic_int known = -1;
    if (known < 0)
        known = (int)ask_processor();
    return (isa_id)known;
}
#else
isa_id rbar_priv_fastest_isa(void) {
    return ISA_PORTABLE;
}
#endif
