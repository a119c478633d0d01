#include "options/flags.h"

#include <string.h>

#include "options/scene.h"

static bool find_flag(const char *flag, option_id *id, bool *is_negated) {
    const char *name = flag + strspn(flag, "-");
    if (name == flag + 2 && option_find(name, id, is_negated))
        return true;
    *is_negated = false;
    for (*id = 0; name == flag + 1 && strlen(name) == 1 && *id < OPTION_COUNT; (*id)++) {
        if (options[*id].letter == *name)
            return true;
    }
    return FAIL(flag, "unknown option; %s", option_advice(name, "--").text);
}

// Reads the flag at `**next`, and moves on to its value if that is a word of its own.
static bool read_flag(run_state *run, char *const **next, settings *flags) {
    const char *word = **next;
    const size_t name_length = strcspn(word, "=");
    const char *text = word[name_length] ? word + name_length + 1 : NULL;
    const char *flag = run_format(run, "%.*s", (int)name_length, word);
    option_id id;
    bool is_negated;
    TRY(flag && find_flag(flag, &id, &is_negated));

    const option *row = &options[id];
    if (!row->type->parse)
        return FAIL(flag, "can be given only in a scene file");
    if (option_is_switch(id)) {
        if (text)
            return FAIL(flag, "takes no value; it is --%s or --no-%s", row->name, row->name);
        text = is_negated ? "false" : "true";
    } else if (!text) {
        text = *++*next;
        if (!text || after_prefix(text, "--"))
            return FAIL(flag, "needs a value: %s", row->type->expected);
    }
    if (!row->type->repeats || !is_given(flags, id))
        flags->of[id] = (option_value){.source = flag, .is_known = true};
    return row->type->parse(&(value_reader){run, row, flag, NULL}, text, &flags->of[id]);
}

bool command_line_read(run_state *run, char *const *words, command_line *line) {
    size_t word_count = 0;
    while (words[word_count])
        word_count++;
    *line = (command_line){.operands = run_allocate(run, word_count, sizeof *line->operands)};
    TRY(line->operands && settings_reset(run, &line->flags));

    bool flags_have_ended = false;
    for (char *const *next = words; *next; next++) {
        const char *word = *next;
        if (flags_have_ended || word[0] != '-' || !word[1])
            line->operands[line->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_have_ended = true;
        else
            TRY(read_flag(run, &next, &line->flags));
    }
    return true;
}
