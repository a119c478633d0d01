// The tables of zsh's completion, in the forms that _arguments and _describe take.
#include <stdint.h>

#include "completion.h"
#include "parts.h"

static phrase action_of(option_id id) {
    phrase action = {0};
    if (offer_of(id) == OFFER_FILE)
        rbar_priv_phrase_add(&action, "_files");
    else if (offer_of(id) == OFFER_WORD)
        rbar_priv_phrase_add(&action, "(%s)", offered_words(id).text);
    else if (offer_of(id) == OFFER_WORD_LIST)
        rbar_priv_phrase_add(&action, "_sequence compadd - %s", offered_words(id).text);
    else
        rbar_priv_phrase_add(&action, " ");
    return action;
}

static void print_flag(option_id id, const char *dashes, const char *name, const char *joint) {
    const value_type *type = rbar_priv_options[id].type;
    phrase spec = {0};
    rbar_priv_phrase_add(&spec, "%s%s%s", type->repeats ? "*" : "", dashes, name);
    if (offer_of(id) == TAKES_NO_VALUE)
        rbar_priv_phrase_add(&spec, "[%s]", brief_help(id).text);
    else
        rbar_priv_phrase_add(&spec, "%s[%s]:%s:%s", joint, brief_help(id).text, type->placeholder,
                             action_of(id).text);
    printf(" \\\n    ");
    print_quoted(spec.text);
}

static void print_option(option_id id) {
    printf("_radialbar_add '%s'", offering_commands(id) == EVERY_COMMAND
                                      ? "*"
                                      : command_names(offering_commands(id), "|").text);
    if (rbar_priv_options[id].letter)
        print_flag(id, "-", (char[]){rbar_priv_options[id].letter, '\0'}, "");
    print_flag(id, "--", help_flag(id).text, "=");
    printf("\n");
}

static void print_command(const command *row) {
    phrase entry = {0};
    rbar_priv_phrase_add(&entry, "%s:%s", row->name, row->summary);
    printf("summaries+=(");
    print_quoted(entry.text);
    printf(")\n");
    const bool takes_any_number = row->max_operands == SIZE_MAX;
    for (size_t i = 0; i < (takes_any_number ? 1 : row->max_operands); i++)
        printf("_radialbar_add %s '%s:file:_files'\n", row->name, takes_any_number ? "*" : "");
}

void print_zsh_tables(void) {
    for (command_id id = 0; id < COMMAND_COUNT; id++)
        print_command(commands[id]);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (offering_commands(id))
            print_option(id);
    }
}
