#include "text/text.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "text/words.h"

enum {
    // These lie beyond Unicode.
    PERCENT_MARK = 0x110000,
    VALUE_MARK,
};

static const double SMALLEST_MAX = 1e-6, LARGEST_MAX = 1e12;

static bool check_utf8(memory_pool *pool, const char *source, const char *text) {
    json_error_t error;
    json_t *checked = json_pack_ex(&error, 0, "s", text);
    const bool is_valid = checked != NULL;
    json_decref(checked);
    if (!is_valid && json_error_code(&error) == json_error_invalid_utf8)
        return REFUSE(pool, source, "the text is not UTF-8");
    return is_valid || LACK_MEMORY(pool);
}

uint32_t rbar_priv_take_character(const char **text) {
    uint32_t character = (unsigned char)*(*text)++;
    if (character < 0x80)
        return character;
    const int following = 1 + (character >= 0xe0) + (character >= 0xf0);
    character &= 0x3fU >> following;
    for (int i = 0; i < following; i++)
        character = character << 6 | ((unsigned char)*(*text)++ & 0x3fU);
    return character;
}

static bool take_mark(memory_pool *pool, const char *source, const char **text, uint32_t *mark) {
    const char *end = strchr(*text, '}');
    if (!end)
        return REFUSE(pool, source, "a { is not closed; write {percent} or {value}");
    phrase name = {0};
    rbar_priv_phrase_add(&name, "%.*s", (int)(end + 1 - *text), *text);
    *text = end + 1;
    if (strchr(name.text, ':'))
        return REFUSE(pool, source,
                      "%s has a format, which a label does not take; write {percent} or {value}, "
                      "which has as many decimals as --max",
                      name.text);
    const bool is_percent = strcmp(name.text, "{percent}") == 0;
    *mark = is_percent ? PERCENT_MARK : VALUE_MARK;
    return is_percent || strcmp(name.text, "{value}") == 0 ||
           REFUSE(pool, source, "%s is unknown; write {percent} or {value}", name.text);
}

static bool check_characters(memory_pool *pool, const char *source, const char *text) {
    NEED(check_utf8(pool, source, text));
    if (strpbrk(text, "\r\n"))
        return REFUSE(pool, source, "the text has a line break, but a label is one line");
    int count = 0;
    for (; *text; count++)
        rbar_priv_take_character(&text);
    return count <= LABEL_MAX_CHARACTERS ||
           REFUSE_EXCESS(pool, source, "the text has %d characters; the limit is %d", count,
                         LABEL_MAX_CHARACTERS);
}

// A value has as many decimals as its maximum, up to six figures. Up to a maximum of 1, whole
// numbers would say nothing, so it has at least two.
static counter counter_up_to(double max) {
    counter value = {max, 0};
    for (;; value.steps *= 10, value.decimals++) {
        const bool is_exact = fabs(value.steps - round(value.steps)) < 1e-7 || value.steps >= 1e5;
        if (is_exact && (max > 1 || (value.decimals >= 2 && value.steps > 1.5)))
            return (counter){round(value.steps), value.decimals};
    }
}

bool rbar_priv_text_parse(memory_pool *pool, const label_desc *desc, text_pattern *pattern) {
    const char *source = desc->text_source;
    NEED(check_characters(pool, source, desc->text));
    *pattern = (text_pattern){0};
    for (const char *text = desc->text; *text;) {
        uint32_t *next = &pattern->line.characters[pattern->line.length++];
        if (*text == '}')
            return REFUSE(pool, source, "a } has no { before it; write {percent} or {value}");
        if (*text != '{') {
            *next = rbar_priv_take_character(&text);
            continue;
        }
        NEED(take_mark(pool, source, &text, next));
        pattern->has_number = true;
        if (*next != VALUE_MARK)
            continue;
        if (!(desc->max >= SMALLEST_MAX && desc->max <= LARGEST_MAX))
            return REFUSE(pool, source, "{value} needs a --max from %f to %.0f", SMALLEST_MAX,
                          LARGEST_MAX);
        pattern->value = counter_up_to(desc->max);
    }
    return true;
}

bool rbar_priv_text_may_show_value(const char *text) {
    while (text && strpbrk(text, "{}"))
        text = rbar_priv_after_prefix(strpbrk(text, "{}"), "{percent}");
    return !text;
}

// Only an empty bar shows 0, and only a full one the last step.
static double step_at(double fill, double steps) {
    if (!(fill > 0))
        return 0;
    if (fill >= 1)
        return steps;
    // A half that was typed in decimals, such as 0.285 of 100, may be stored just below it.
    const double nearest = round(fill * steps * (1 + 1e-15));
    return fmax(1, fmin(nearest, steps - 1));
}

static void append_number(text_line *line, counter number, double fill) {
    char digits[24];
    const int count =
        snprintf(digits, sizeof digits, "%0*.0f", number.decimals + 1, step_at(fill, number.steps));
    for (int i = 0; i < count; i++) {
        if (i == count - number.decimals)
            line->characters[line->length++] = '.';
        line->characters[line->length++] = (uint32_t)digits[i];
    }
}

void rbar_priv_text_at_fill(const text_pattern *pattern, double fill, text_line *line) {
    line->length = 0;
    for (int i = 0; i < pattern->line.length; i++) {
        const uint32_t character = pattern->line.characters[i];
        if (character == PERCENT_MARK)
            append_number(line, (counter){.steps = 100}, fill);
        else if (character == VALUE_MARK)
            append_number(line, pattern->value, fill);
        else
            line->characters[line->length++] = character;
    }
}
