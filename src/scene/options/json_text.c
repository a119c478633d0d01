#include "scene/options/json_text.h"

#include <errno.h>
#include <string.h>

#include "core/maths.h"
#include "scene/options/list_limits.h"
#include "text/words.h"

// What people type for JSON, known by a part of jansson's message. The first that fits counts.
static const char *remedy_for(const json_error_t *error) {
    static const struct {
        const char *symptom, *remedy;
    } slips[] = {
        {"unable to decode", SAVE_AS_UTF8},
        {"invalid escape", "a backslash begins an escape, so write / between folders"},
        {"control character", "a string may hold no tab or other control character"},
        {"newline near", "a string lacks its closing quote"},
        {"premature end", "a string lacks its closing quote"},
        {"duplicate", "give each key once"},
        {"'[' or '{' expected", "a scene begins with {, and holds no comments"},
        {"near end of file", "the file is cut short, or lacks a closing bracket"},
        {"end of file expected", "nothing may follow the scene's closing brace"},
        {"near '/'", "JSON has no comments"},
        {"near '}'", "a value is missing, a bracket is open, or the comma before is one too many"},
        {"near ']'", "a value is missing, a brace is open, or the comma before is one too many"},
        {"':' expected", "a colon follows each key"},
        {"string or '}' expected",
         "a key goes in straight double quotes, and decimals follow a point"},
        {"expected near '\"", "a comma is missing before it"},
        {"expected near '{", "a comma is missing before it"},
        {"expected near '[", "a comma is missing before it"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        if (strstr(error->text, slips[i].symptom))
            return slips[i].remedy;
    }
    return "a value is true, false, a number such as 0.5, or text in straight double quotes";
}

static bool refuse_syntax(memory_pool *pool, const char *path, const json_error_t *error) {
    // jansson takes an allocation that fails for a fault in the text.
    if (errno == ENOMEM)
        return LACK_MEMORY(pool);
    if (json_error_code(error) == json_error_null_character)
        return REFUSE(pool, path, "line %d, column %d: a string may not hold \\u0000", error->line,
                      error->column);
    return REFUSE(pool, path, "line %d, column %d: %s; %s", error->line, error->column, error->text,
                  remedy_for(error));
}

json_t *rbar_priv_json_text_parse(memory_pool *pool, const char *path, const char *text) {
    const char *after_mark = rbar_priv_after_prefix(text, "\xef\xbb\xbf");
    if (!rbar_priv_check_list_limits(pool, path, text, strlen(text)))
        return NULL;
    json_error_t error;
    errno = 0;
    json_t *root = json_loads(after_mark ? after_mark : text,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!root)
        refuse_syntax(pool, path, &error);
    return root;
}
