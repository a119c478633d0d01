// From a scene file's text to JSON values, or to a message that names what is wrong with them.
#ifndef RBAR_SCENE_OPTIONS_JSON_TEXT_H
#define RBAR_SCENE_OPTIONS_JSON_TEXT_H

#include <jansson.h>

#include "core/pool.h"

#define SAVE_AS_UTF8 "a scene is a JSON file saved as UTF-8"

// Refuses lists beyond their limits too. Release the result with json_decref().
json_t *rbar_priv_json_text_parse(memory_pool *pool, const char *path, const char *text);

#endif
