// Stands in for platform_posix.c, since WASI has no signals, cores or terminal. The tool is built
// for it only to lead the library through the golden set.
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>
#include <unistd.h>

#include "base/platform.h"

// A WASI program starts in the root.
char *const *platform_start(char *const *arguments) {
    const char *folder = getenv("PWD");
    return folder && chdir(folder) == 0 ? arguments : NULL;
}

void platform_on_interrupt(void (*clean_up)(void)) {
    (void)clean_up;
}

int platform_core_count(void) {
    return 1;
}

void platform_will_use(void *memory, size_t size) {
    (void)memory, (void)size;
}

void platform_reuse_large_blocks(void) {}

void platform_return_large_blocks(void) {}

bool platform_is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

bool platform_terminal_size(int *columns, int *rows) {
    *columns = *rows = 0;
    return false;
}
