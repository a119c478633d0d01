#include "radialbar.h"

// The same pixels on every machine need each operation to be rounded as it is written.
#if defined(__FAST_MATH__)
#error "radialbar.c needs exact arithmetic: compile it without -ffast-math and -Ofast"
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#else
#error "radialbar.c needs the vector types of gcc or clang"
#endif

// One source's locals now lie in the scope of another's private names.
#pragma GCC diagnostic ignored "-Wshadow"
// Each source has all of the vector functions, and uses some.
#pragma GCC diagnostic ignored "-Wunused-function"
