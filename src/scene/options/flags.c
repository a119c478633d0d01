#include "scene/options/flags.h"

#include <string.h>

#include "scene/options/scene.h"

static bool find_flag(memory_pool *pool, const char *flag, option_id *id, bool *is_negated) {
    const char *name = flag + strspn(flag, "-");
    if (name == flag + 2 && rbar_priv_option_find(name, id, is_negated))
        return true;
    *is_negated = false;
    for (*id = 0; name == flag + 1 && strlen(name) == 1 && *id < OPTION_COUNT; (*id)++) {
        if (rbar_priv_options[*id].letter == *name)
            return true;
    }
    return REFUSE(pool, flag, "unknown option; %s", rbar_priv_option_advice(name, "--").text);
}

// Reads the flag at `**next`, and moves on to its value if that is a word of its own.
static bool read_flag(memory_pool *pool, const char *const **next, command_line *line) {
    settings *flags = &line->flags;
    const char *word = **next;
    const size_t name_length = strcspn(word, "=");
    const char *text = word[name_length] ? word + name_length + 1 : NULL;
    const char *flag = rbar_priv_pool_format(pool, "%.*s", (int)name_length, word);
    option_id id;
    bool is_negated;
    NEED(flag && find_flag(pool, flag, &id, &is_negated));

    const option *row = &rbar_priv_options[id];
    if (!row->type->parse)
        return REFUSE(pool, flag, "can be given only in a scene file");
    if (option_is_switch(id)) {
        if (text)
            return REFUSE(pool, flag, "takes no value; it is --%s or --no-%s", row->name,
                          row->name);
        text = is_negated ? "false" : "true";
    } else if (!text) {
        text = *++*next;
        if (!text || rbar_priv_after_prefix(text, "--"))
            return REFUSE(pool, flag, "needs a value: %s", row->type->expected);
        word = rbar_priv_pool_format(pool, "%s=%s", flag, text);
        NEED(word);
    }
    line->given[line->given_count++] = (struct given_flag){id, word};
    if (!row->type->repeats || !is_given(flags, id))
        flags->of[id] = (option_value){.source = flag, .is_known = true};
    return row->type->parse(&(value_reader){pool, row, flag, NULL}, text, &flags->of[id]);
}

bool rbar_priv_read_command_line(memory_pool *pool, const char *const *words, command_line *line) {
    size_t word_count = 0;
    while (words[word_count])
        word_count++;
    *line =
        (command_line){.operands = rbar_priv_pool_take(pool, word_count, sizeof *line->operands)};
    line->given = rbar_priv_pool_take(pool, word_count, sizeof *line->given);
    NEED(line->operands && line->given && rbar_priv_settings_reset(pool, &line->flags));

    bool flags_have_ended = false;
    for (const char *const *next = words; *next; next++) {
        const char *word = *next;
        if (flags_have_ended || word[0] != '-' || !word[1])
            line->operands[line->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_have_ended = true;
        else
            NEED(read_flag(pool, &next, line));
    }
    return true;
}
