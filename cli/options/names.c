// The types of value that are words or names of files.
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/platform.h"
#include "options/value.h"

enum {
    MAX_ISAS = 8
};

static bool parse_switch(const value_reader *reader, const char *text, option_value *value) {
    value->is_on = strcmp(text, "true") == 0;
    return value->is_on || strcmp(text, "false") == 0 || reject(reader, text);
}

static bool choose(const value_reader *reader, const char *text, const char *const *choices,
                   size_t count, int *choice) {
    const phrase word = phrase_without_outer_spaces(text);
    guess best = {.typed = word.text};
    for (size_t i = 0; i < count; i++) {
        *choice = (int)i;
        if (same_word(word.text, choices[i]))
            return true;
        guess_offer(&best, choices[i]);
    }
    return FAIL(reader->source, "'%.80s' is not %s%s%s", text,
                phrase_of_alternatives(choices, count).text, best.nearest ? "; " : "",
                guess_advice(&best, "", "").text);
}

static bool parse_choice(const value_reader *reader, const char *text, option_value *value) {
    const option *row = reader->option;
    return choose(reader, text, row->choices, row->choice_count, &value->choice);
}

static bool parse_isa(const value_reader *reader, const char *text, option_value *value) {
    const char *names[MAX_ISAS];
    size_t count = 0;
    for (; count < MAX_ISAS && rbar_isa_name(count); count++)
        names[count] = rbar_isa_name(count);
    int choice;
    TRY(choose(reader, text, names, count, &choice));
    value->text = rbar_isa_name((size_t)choice);
    return true;
}

// Takes the first `length` bytes of the text.
static bool resolve_path(const value_reader *reader, const char *text, size_t length,
                         const char **path) {
    if (length == 0)
        return FAIL(reader->source, "the file name is empty");
    const char *base = reader->scene_path && !platform_is_absolute(text) ? reader->scene_path : "";
    *path =
        run_format(reader->run, "%.*s%.*s", platform_folder_length(base), base, (int)length, text);
    return *path != NULL;
}

static bool parse_path(const value_reader *reader, const char *text, option_value *value) {
    return resolve_path(reader, text, strlen(text), &value->text);
}

static bool scan_region(const char *text, rbar_rect *region) {
    double numbers[4];
    TRY(scan_numbers(text, ",", 4, numbers));
    for (size_t i = 0; i < 4; i++)
        TRY(floor(numbers[i]) == numbers[i] && fabs(numbers[i]) <= INT_MAX);
    *region = (rbar_rect){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    return true;
}

static bool parse_image(const value_reader *reader, const char *text, option_value *value) {
    const char *hash = strrchr(text, '#');
    const char *region = hash ? after_prefix(hash, "#xywh=") : NULL;
    image_name *name = &value->image;
    name->has_region = region != NULL;
    if (region && !scan_region(region, &name->region))
        return FAIL(reader->source, "'%.80s' is not a region #xywh=X,Y,W,H in whole pixels", hash);
    return resolve_path(reader, text, region ? (size_t)(hash - text) : strlen(text), &name->path);
}

const value_type switch_type = {"", "true or false", FORM_BOOLEAN, .parse = parse_switch};
// One of the choices of --angles is the word true.
const value_type choice_type = {"NAME", "a name", FORM_BOOLEAN, .parse = parse_choice};
const value_type isa_type = {"NAME", "a name", .parse = parse_isa};
const value_type path_type = {"FILE", "a file name", .parse = parse_path};
const value_type image_type = {"IMG", "an image's file name", .parse = parse_image};
