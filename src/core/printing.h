// Lets the compiler check the arguments of functions that take a format.
#ifndef RBAR_CORE_PRINTING_H
#define RBAR_CORE_PRINTING_H

#include <stdio.h>

// To MinGW's gcc, `printf` means an old dialect without %zu, and not the one that is linked in.
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))

#endif
