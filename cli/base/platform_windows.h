// What the two halves of the Windows platform share.
#ifndef CLI_BASE_PLATFORM_WINDOWS_H
#define CLI_BASE_PLATFORM_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

// Passes a call's result on and, if it failed, puts the system's reason in errno.
bool windows_check(BOOL success);

// Free it.
char *windows_to_utf8(const wchar_t *text);

static inline HANDLE windows_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

#endif
