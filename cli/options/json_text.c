#include "options/json_text.h"

#include <string.h>

#include "base/run.h"
#include "base/words.h"
#include "options/list_limits.h"

#define SAVE_AS_UTF8 "a scene is a JSON file saved as UTF-8"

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

static void report_syntax(const char *path, const json_error_t *error) {
    // jansson leaves the message empty when an allocation fails.
    if (!error->text[0])
        report_error(path, "out of memory");
    else if (json_error_code(error) == json_error_null_character)
        report_error(path, "line %d, column %d: a string may not hold \\u0000", error->line,
                     error->column);
    else
        report_error(path, "line %d, column %d: %s; %s", error->line, error->column, error->text,
                     remedy_for(error));
}

json_t *json_text_parse(const char *path, const char *bytes, size_t size) {
    static const char mark[] = "\xef\xbb\xbf";
    const size_t mark_size = sizeof mark - 1;
    const size_t skipped = size >= mark_size && memcmp(bytes, mark, mark_size) == 0 ? mark_size : 0;
    // jansson would take one for the end of the file.
    if (memchr(bytes, 0, size)) {
        report_error(path, "holds NUL characters, as UTF-16 and binary files do; " SAVE_AS_UTF8);
        return NULL;
    }
    if (!check_list_limits(path, bytes, size))
        return NULL;
    json_error_t error;
    json_t *root = json_loadb(bytes + skipped, size - skipped,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!root)
        report_syntax(path, &error);
    return root;
}
