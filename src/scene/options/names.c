// The types of value that are words or names of files.
#include <string.h>

#include "scene/options/value.h"
#include "scene/paths.h"

enum {
    MAX_ISAS = 8
};

static bool parse_switch(const value_reader *reader, const char *text, option_value *value) {
    value->is_on = strcmp(text, "true") == 0;
    return value->is_on || strcmp(text, "false") == 0 || reject(reader, text);
}

static bool find_choice(guess *best, const char *const *choices, size_t count, int *choice) {
    for (size_t i = 0; i < count; i++) {
        *choice = (int)i;
        if (rbar_priv_same_word(best->typed, choices[i]))
            return true;
    }
    for (size_t i = 0; i < count; i++)
        rbar_priv_guess_offer(best, choices[i]);
    return false;
}

static bool choose(const value_reader *reader, const char *text, const char *const *choices,
                   size_t count, int *choice) {
    const phrase word = rbar_priv_phrase_without_outer_spaces(text);
    guess best = {.typed = word.text};
    if (find_choice(&best, choices, count, choice))
        return true;
    return REJECT(reader, "'%.80s' is not %s%s%s", text,
                  rbar_priv_phrase_of_alternatives(choices, count).text, best.nearest ? "; " : "",
                  rbar_priv_guess_advice(&best, "", "").text);
}

static bool parse_choice(const value_reader *reader, const char *text, option_value *value) {
    const option *row = reader->option;
    return choose(reader, text, row->choices, row->choice_count, &value->choice);
}

static bool parse_choices(const value_reader *reader, const char *text, option_value *value) {
    char **items;
    size_t count;
    NEED(rbar_priv_split_list(reader, text, ',', &items, &count));
    for (size_t i = 0; i < count; i++) {
        option_value item;
        NEED(parse_choice(reader, items[i], &item));
        value->choice |= (int)BIT(item.choice);
    }
    return true;
}

static bool parse_preset(const value_reader *reader, const char *text, option_value *value) {
    const option *row = reader->option;
    const phrase word = rbar_priv_phrase_without_outer_spaces(text);
    guess best = {.typed = word.text};
    return find_choice(&best, row->choices, row->choice_count, &value->choice) ||
           REJECT(reader, "'%.80s' is not a preset; %s", text,
                  rbar_priv_guess_advice(&best, "", "radialbar presets lists them").text);
}

static bool parse_text(const value_reader *reader, const char *text, option_value *value) {
    value->text = rbar_priv_pool_format(reader->pool, "%s", text);
    return value->text != NULL;
}

static bool parse_isa(const value_reader *reader, const char *text, option_value *value) {
    const char *names[MAX_ISAS];
    size_t count = 0;
    for (; count < MAX_ISAS && rbar_isa_name(count); count++)
        names[count] = rbar_isa_name(count);
    int choice;
    NEED(choose(reader, text, names, count, &choice));
    value->text = rbar_isa_name((size_t)choice);
    return true;
}

bool rbar_priv_resolve_path(const value_reader *reader, const char *text, size_t length,
                            const char **path) {
    if (length == 0)
        return REJECT(reader, "the file name is empty");
    const char *base = reader->scene_path && !path_is_absolute(text) ? reader->scene_path : "";
    *path = rbar_priv_pool_format(reader->pool, "%.*s%.*s", path_folder_length(base), base,
                                  (int)length, text);
    return *path != NULL;
}

static bool parse_path(const value_reader *reader, const char *text, option_value *value) {
    return rbar_priv_resolve_path(reader, text, strlen(text), &value->text);
}

static json_t *write_switch(const option *row, const option_value *value) {
    (void)row;
    return json_boolean(value->is_on);
}

static json_t *write_choice(const option *row, const option_value *value) {
    return json_string(row->choices[value->choice]);
}

static json_t *write_text(const option *row, const option_value *value) {
    (void)row;
    return json_string(value->text);
}

const value_type rbar_priv_switch_type = {"", "true or false", FORM_BOOLEAN, .parse = parse_switch,
                                          .write = write_switch};
// One of the choices of --angles is the word true.
const value_type rbar_priv_choice_type = {"NAME", "a name", FORM_BOOLEAN, .parse = parse_choice,
                                          .write = write_choice};
const value_type rbar_priv_choices_type = {"LIST", "a list of names", .repeats = true,
                                           .parse = parse_choices};
const value_type rbar_priv_preset_type = {"NAME", "a preset's name", .parse = parse_preset};
const value_type rbar_priv_isa_type = {"NAME", "a name", .parse = parse_isa};
const value_type rbar_priv_text_type = {"TEXT", "text", FORM_NUMBER, .parse = parse_text,
                                        .write = write_text};
const value_type rbar_priv_path_type = {"FILE", "a file name", .parse = parse_path,
                                        .write = write_text};
