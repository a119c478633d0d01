// What a label says: its characters, and the numbers that stand in for its marks in braces.
#ifndef RBAR_TEXT_TEXT_H
#define RBAR_TEXT_TEXT_H

#include <stdint.h>

#include "text/counter.h"

enum {
    MAX_LINE_LENGTH = 2 * LABEL_MAX_CHARACTERS, // with its numbers written out
    MINUS_SIGN = 0x2212,
};

typedef struct text_line {
    uint32_t characters[MAX_LINE_LENGTH]; // Unicode code points
    int length;
} text_line;

typedef struct text_pattern {
    text_line line; // with a mark for each number
    counter value;
    uint32_t minus; // the character
    bool has_number;
} text_pattern;

// Steps over one character of a text that is valid UTF-8.
uint32_t rbar_priv_take_character(const char **text);

bool rbar_priv_text_parse(memory_pool *pool, const label_desc *desc, text_pattern *pattern);

// A text with a mistaken mark counts as showing it, so that the mistake is what gets reported.
bool rbar_priv_text_may_show_value(const char *text);

// Whether it has a {value}, and that reads 0 at this fill.
bool rbar_priv_text_shows_zero(const text_pattern *pattern, double fill);

// Other fills give no characters but those of fills 0 and 1, digits and a point. Except on a scale,
// they give no longer a line either.
void rbar_priv_text_at_fill(const text_pattern *pattern, double fill, text_line *line);

#endif
