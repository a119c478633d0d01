// The rules of fish's completion.
#include "completion.h"
#include "parts.h"

static void start_rule(unsigned takers) {
    printf("complete -c radialbar");
    if (takers != EVERY_COMMAND)
        printf(" -n '__fish_seen_subcommand_from %s'", command_names(takers, " ").text);
}

static void end_rule(const char *description) {
    printf(" -d ");
    print_quoted(description);
    printf("\n");
}

static void print_option(option_id id) {
    start_rule(offering_commands(id));
    if (rbar_priv_options[id].letter)
        printf(" -s %c", rbar_priv_options[id].letter);
    printf(" -l %s", help_flag(id).text);
    if (offer_of(id) == OFFER_FILE)
        printf(" -r -F");
    else if (offer_of(id) == OFFER_WORD)
        printf(" -x -a '%s'", offered_words(id).text);
    else if (offer_of(id) == OFFER_WORD_LIST)
        printf(" -x -a '(__fish_append , %s)'", offered_words(id).text);
    else if (offer_of(id) == OFFER_NOTHING)
        printf(" -x");
    end_rule(brief_help(id).text);
}

void print_fish_rules(void) {
    printf("complete -c radialbar -n 'not __fish_seen_subcommand_from %s' -f\n",
           command_names(commands_with_files(), " ").text);
    for (command_id id = 0; id < COMMAND_COUNT; id++) {
        printf("complete -c radialbar -n 'not __fish_seen_subcommand_from %s' -a %s",
               command_names(EVERY_COMMAND, " ").text, commands[id]->name);
        end_rule(commands[id]->summary);
    }
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (offering_commands(id))
            print_option(id);
    }
}
