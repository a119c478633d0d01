// Counting the items of a scene's lists in its text. Parsed, they take up to eighty times the
// memory, so a list that is too long has to be refused first.
#ifndef RBAR_SCENE_OPTIONS_LIST_LIMITS_H
#define RBAR_SCENE_OPTIONS_LIST_LIMITS_H

#include "core/pool.h"

// The text may be anything. Whether it is JSON is left to the parser.
bool rbar_priv_check_list_limits(memory_pool *pool, const char *path, const char *text,
                                 size_t size);

#endif
