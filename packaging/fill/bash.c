// The tables of bash's completion.
#include "completion.h"
#include "parts.h"

// Without a command, they are the flags that every command takes.
static void print_flags(const char *pattern, unsigned takers) {
    printf("    %s) flags='", pattern);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if ((offering_commands(id) & takers) != takers)
            continue;
        if (rbar_priv_options[id].letter)
            printf(" -%c", rbar_priv_options[id].letter);
        printf(" --%s", help_flag(id).text);
    }
    printf("' ;;\n");
}

static void print_value(option_id id) {
    static const char *const names[] = {[OFFER_NOTHING] = "nothing",
                                        [OFFER_FILE] = "file",
                                        [OFFER_WORD] = "word",
                                        [OFFER_WORD_LIST] = "list"};
    printf("    ");
    if (rbar_priv_options[id].letter)
        printf("-%c | ", rbar_priv_options[id].letter);
    printf("--%s) offer='%s' choices='%s' ;;\n", rbar_priv_options[id].name, names[offer_of(id)],
           offered_words(id).text);
}

void print_bash_tables(void) {
    printf("_radialbar_commands='%s'\n", command_names(EVERY_COMMAND, " ").text);
    printf("_radialbar_commands_with_files='%s'\n", command_names(commands_with_files(), " ").text);

    printf("\n_radialbar_flags_of() {\n    case $1 in\n");
    for (command_id id = 0; id < COMMAND_COUNT; id++)
        print_flags(commands[id]->name, BIT(id));
    print_flags("*", EVERY_COMMAND);
    printf("    esac\n}\n");

    printf("\n_radialbar_value_of() {\n    case $1 in\n");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (offering_commands(id) && offer_of(id) != TAKES_NO_VALUE)
            print_value(id);
    }
    printf("    *) offer='' choices='' ;;\n    esac\n}\n");
}
