#include "text/alphabet.h"

#include "core/maths.h"
#include "text/words.h"

static bool is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

// Gives the count if the character is not there.
static int index_of(const alphabet *known, uint32_t character) {
    int index = 0;
    while (index < known->count && known->letters[index].character != character)
        index++;
    return index;
}

static void add(alphabet *known, uint32_t character) {
    if (index_of(known, character) == known->count)
        known->letters[known->count++].character = character;
}

static bool fail_for_lack_of(memory_pool *pool, const label_desc *desc, uint32_t character) {
    phrase name = {0};
    if (character > ' ' && character <= '~')
        rbar_priv_phrase_add(&name, "\"%c\"", (char)character);
    else
        rbar_priv_phrase_add(&name, "U+%04lX", (unsigned long)character);
    if (desc->font)
        return REFUSE(pool, desc->font_source, "the font has no %s, which the label needs",
                      name.text);
    return REFUSE(
        pool, desc->text_source,
        "the built-in face has no %s, only digits, spaces and %% / . : + -; give a --font",
        name.text);
}

bool rbar_priv_alphabet_collect(memory_pool *pool, const label_desc *desc,
                                const text_pattern *pattern, const typeface *face,
                                alphabet *known) {
    text_line ends[2];
    rbar_priv_text_at_fill(pattern, 1, &ends[0]);
    rbar_priv_text_at_fill(pattern, 0, &ends[1]);
    const size_t most = (size_t)ends[0].length + sizeof "0123456789.+-";
    known->letters = rbar_priv_pool_take(pool, most, sizeof *known->letters);
    NEED(known->letters);
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        for (int i = 0; i < ends[end].length; i++)
            add(known, ends[end].characters[i]);
    }
    if (pattern->value.decimals > 0)
        add(known, '.');
    for (uint32_t digit = '0'; pattern->has_number && digit <= '9'; digit++)
        add(known, digit);
    for (int i = 0; i < known->count; i++) {
        if (!face->has(face, known->letters[i].character))
            return fail_for_lack_of(pool, desc, known->letters[i].character);
        known->letters[i].kerning = rbar_priv_pool_take(pool, (size_t)known->count, sizeof(int));
        NEED(known->letters[i].kerning);
    }
    return true;
}

static int widest_digit(const typeface *face) {
    int widest = 0;
    for (uint32_t digit = '0'; digit <= '9'; digit++) {
        const int width = face->has(face, digit) ? face->advance(face, digit) : 0;
        widest = width > widest ? width : widest;
    }
    return widest;
}

// Digits share one width and are never kerned, so that nothing moves as a number changes.
void rbar_priv_alphabet_measure(alphabet *known, const typeface *face) {
    const int digit_width = widest_digit(face);
    for (int i = 0; i < known->count; i++) {
        letter *left = &known->letters[i];
        const int width = face->advance(face, left->character);
        left->advance = is_digit(left->character) ? digit_width : width;
        left->indent = (left->advance - width) / 2;
        for (int j = 0; face->kerning && j < known->count; j++) {
            const uint32_t right = known->letters[j].character;
            if (!is_digit(left->character) && !is_digit(right))
                left->kerning[j] = face->kerning(face, left->character, right);
        }
    }
}

int rbar_priv_alphabet_set_line(const alphabet *known, const text_line *line,
                                placed_glyph placed[MAX_LINE_LENGTH]) {
    int x = 0;
    const letter *previous = NULL;
    for (int i = 0; i < line->length; i++) {
        const int index = index_of(known, line->characters[i]);
        const letter *next = &known->letters[index];
        x += previous ? previous->kerning[index] : 0;
        placed[i] = (placed_glyph){&next->shape, next->shape.box};
        placed[i].box.x += x + next->indent;
        x += next->advance;
        previous = next;
    }
    return x;
}
