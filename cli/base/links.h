// Following symbolic links, for the platforms that read them one at a time. It needs _GNU_SOURCE.
#ifndef CLI_BASE_LINKS_H
#define CLI_BASE_LINKS_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "options/paths.h"

enum {
    MAX_LINK_DEPTH = 40,
};

// Says whether the path is a link. If so, `*target` is its text, to be freed, or NULL for want of
// memory.
typedef bool link_reader(const char *path, char **target);

// Does what platform_follow_links() promises.
static inline char *follow_each_link(const char *path, link_reader *read_link) {
    char *current = strdup(path);
    for (int depth = 0; current && depth < MAX_LINK_DEPTH; depth++) {
        char *target, *next;
        if (!read_link(current, &target))
            return current;
        const int kept = !target || path_is_absolute(target) ? 0 : path_folder_length(current);
        if (!target || asprintf(&next, "%.*s%s", kept, current, target) < 0)
            next = NULL;
        free(target);
        free(current);
        current = next;
    }
    const int cause = current ? ELOOP : ENOMEM;
    free(current);
    errno = cause;
    return NULL;
}

#endif
