// What a label says: its characters, and the numbers that stand in for {percent} and {value}.
#ifndef RBAR_TEXT_TEXT_H
#define RBAR_TEXT_TEXT_H

#include <stdint.h>

#include "core/pool.h"
#include "text/desc.h"

// No number is more than twice as long as the name that it replaces.
enum {
    MAX_LINE_LENGTH = 2 * LABEL_MAX_CHARACTERS
};

typedef struct text_line {
    uint32_t characters[MAX_LINE_LENGTH]; // Unicode code points
    int length;
} text_line;

// A number that counts from 0 to `steps` as the fill grows, in units of its last decimal.
typedef struct counter {
    double steps;
    int decimals;
} counter;

typedef struct text_pattern {
    text_line line; // with a mark for each number
    counter value;
    bool has_number;
} text_pattern;

// Steps over one character of a text that is valid UTF-8.
uint32_t rbar_priv_take_character(const char **text);

bool rbar_priv_text_parse(memory_pool *pool, const label_desc *desc, text_pattern *pattern);

// A text with a mistaken mark counts as showing it, so that the mistake is what gets reported.
bool rbar_priv_text_may_show_value(const char *text);

// Other fills give no longer a line than fill 1 does, and no other characters apart from digits.
void rbar_priv_text_at_fill(const text_pattern *pattern, double fill, text_line *line);

#endif
