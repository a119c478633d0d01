#include "text/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_WORD = 32
};

// tolower() would follow the locale, and a Turkish one has another small I.
static int small_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_letter(char a, char b) {
    return small_letter(a) == small_letter(b);
}

static size_t shared_start(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && same_letter(a[length], b[length]))
        length++;
    return length;
}

const char *rbar_priv_after_word(const char *text, const char *word) {
    const size_t length = shared_start(word, text);
    return word[length] ? NULL : text + length;
}

bool rbar_priv_same_word(const char *a, const char *b) {
    const size_t length = shared_start(a, b);
    return !a[length] && !b[length];
}

bool rbar_priv_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && rbar_priv_same_word(dot, extension);
}

const char *rbar_priv_after_prefix(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

void rbar_priv_phrase_add(phrase *words, const char *format, ...) {
    const size_t length = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words->text + length, sizeof words->text - length, format, arguments);
    va_end(arguments);
}

phrase rbar_priv_phrase_without_outer_spaces(const char *text) {
    phrase word = {0};
    rbar_priv_phrase_add(&word, "%s", text + strspn(text, " \t"));
    for (size_t end = strlen(word.text); end > 0 && strchr(SPACES, word.text[end - 1]);)
        word.text[--end] = 0;
    return word;
}

phrase rbar_priv_phrase_of_alternatives(const char *const *words, size_t count) {
    phrase list = {0};
    for (size_t i = 0; i < count; i++) {
        const char *separator = i + 1 == count ? " or " : ", ";
        rbar_priv_phrase_add(&list, "%s%s", i > 0 ? separator : "", words[i]);
    }
    return list;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t changed = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = smaller(changed, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void rbar_priv_guess_offer(guess *best, const char *known) {
    const size_t typed_length = strlen(best->typed), known_length = strlen(known);
    if (typed_length > LONGEST_WORD || known_length > LONGEST_WORD)
        return;
    const bool is_abbreviation =
        typed_length >= 3 && shared_start(best->typed, known) == typed_length;
    const size_t distance =
        is_abbreviation ? 1 : edit_distance(best->typed, typed_length, known, known_length);
    const bool is_nearer = !best->nearest || distance < best->distance ||
                           (distance == best->distance && known_length < strlen(best->nearest));
    if (distance <= (typed_length + 1) / 3 && is_nearer) {
        best->nearest = known;
        best->distance = distance;
    }
}

phrase rbar_priv_guess_advice(const guess *best, const char *prefix, const char *otherwise) {
    phrase advice = {0};
    if (best->nearest)
        rbar_priv_phrase_add(&advice, "did you mean %s%s?", prefix, best->nearest);
    else
        rbar_priv_phrase_add(&advice, "%s", otherwise);
    return advice;
}
