// What a template can ask for. Each part prints whole lines, made from the tool's tables.
#ifndef PACKAGING_FILL_PARTS_H
#define PACKAGING_FILL_PARTS_H

void print_manual_synopsis(void);
void print_manual_commands(void);
void print_manual_options(void);
void print_manual_presets(void);
void print_manual_examples(void);

void print_bash_tables(void);
void print_zsh_tables(void);
void print_fish_rules(void);

#endif
