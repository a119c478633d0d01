// The characters that one label can show, and how they are spaced. Places are whole pixels, so a
// digit looks the same wherever it stands.
#ifndef RBAR_TEXT_ALPHABET_H
#define RBAR_TEXT_ALPHABET_H

#include "text/glyph.h"
#include "text/text.h"

typedef struct letter {
    uint32_t character;
    int advance;
    int indent;   // centres a narrow digit in the width that all digits share
    int *kerning; // before each other letter
    glyph shape;
} letter;

typedef struct alphabet {
    letter *letters;
    int count;
} alphabet;

typedef struct placed_glyph {
    const glyph *shape;
    rbar_rect box;
} placed_glyph;

// Refuses a character that the face lacks.
bool rbar_priv_alphabet_collect(memory_pool *pool, const label_desc *desc,
                                const text_pattern *pattern, const typeface *face, alphabet *known);

// Takes the spacing from the face at its present size.
void rbar_priv_alphabet_measure(alphabet *known, const typeface *face);

// Sets a line from x = 0 on the baseline y = 0, and gives its width.
int rbar_priv_alphabet_set_line(const alphabet *known, const text_line *line,
                                placed_glyph placed[MAX_LINE_LENGTH]);

#endif
