// The tool's platform, in JavaScript. WASI's own files would not do: they have no permissions and
// no terminal, and /dev/stdin lies outside their sandbox.
#define _GNU_SOURCE

#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>

#include "base/links.h"
#include "host.h"

char *const *platform_start(char *const *arguments) {
    return arguments;
}

// A running module cannot be interrupted, so the host removes what host_create() has left.
void platform_on_interrupt(void (*clean_up)(void)) {
    (void)clean_up;
}

void platform_defer_interrupts(bool defers) {
    host_defer_interrupts(defers);
}

void platform_pause(int milliseconds) {
    host_pause(milliseconds);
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
    return host_is_terminal(fileno(stream));
}

bool platform_terminal_size(int *columns, int *rows) {
    *columns = host_terminal_columns();
    *rows = host_terminal_rows();
    return *columns > 0;
}

static bool succeeded(int result) {
    if (result < 0)
        errno = -result;
    return result >= 0;
}

static bool take_facts(int result, const host_facts *from, file_facts *facts) {
    if (!succeeded(result))
        return false;
    *facts = (file_facts){(file_kind)from->kind, from->volume,
                          from->number,          from->size,
                          from->modified,        (unsigned)from->permissions};
    return true;
}

bool platform_examine(const char *path, file_facts *facts) {
    host_facts found;
    return take_facts(host_examine(path, &found), &found, facts);
}

bool platform_examine_stream(FILE *stream, file_facts *facts) {
    host_facts found;
    return take_facts(host_examine_descriptor(fileno(stream), &found), &found, facts);
}

bool platform_same_file(const file_facts *a, const file_facts *b) {
    return a->volume == b->volume && a->number == b->number;
}

bool platform_may_write(const char *path) {
    return succeeded(host_check_writable(path));
}

FILE *platform_open(const char *path, const char *mode) {
    const int descriptor = host_open(path, mode[0] == 'w');
    return succeeded(descriptor) ? fdopen(descriptor, mode) : NULL;
}

FILE *platform_create(const char *path, const file_facts *like) {
    const int descriptor = host_create(path, like ? (int)like->permissions : -1);
    return succeeded(descriptor) ? fdopen(descriptor, "wb") : NULL;
}

bool platform_rename(const char *from, const char *to) {
    return succeeded(host_rename(from, to));
}

void platform_remove(const char *path) {
    (void)host_remove(path);
}

bool platform_create_folder(const char *path) {
    return succeeded(host_create_folder(path));
}

void platform_remove_folder(const char *path) {
    (void)host_remove_folder(path);
}

bool platform_list_folder(const char *path, bool (*visit)(const char *name, void *user),
                          void *user) {
    char **names;
    if (!succeeded(host_list_folder(path, &names)))
        return false;
    size_t count = 0;
    while (names[count] && visit(names[count], user))
        count++;
    const bool is_whole = !names[count];
    free(names);
    return is_whole;
}

static bool read_link(const char *path, char **target) {
    *target = host_read_link(path);
    return *target != NULL;
}

char *platform_follow_links(const char *path) {
    return follow_each_link(path, read_link);
}
