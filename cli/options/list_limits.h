// Counting the items of a scene's lists in its text. Parsed, they take up to eighty times the
// memory, so a list that is too long has to be refused first.
#ifndef CLI_OPTIONS_LIST_LIMITS_H
#define CLI_OPTIONS_LIST_LIMITS_H

#include <stdbool.h>
#include <stddef.h>

// The text may be anything. Whether it is JSON is left to the parser.
bool check_list_limits(const char *path, const char *text, size_t size);

#endif
