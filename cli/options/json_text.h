// From a scene file's bytes to JSON values, or to a message that names what is wrong with them.
#ifndef CLI_OPTIONS_JSON_TEXT_H
#define CLI_OPTIONS_JSON_TEXT_H

#include <jansson.h>

// Refuses lists beyond their limits too. Release the result with json_decref().
json_t *json_text_parse(const char *path, const char *bytes, size_t size);

#endif
