// The type of value that says where a palette's colours come from.
#include <string.h>

#include "scene/options/value.h"

static const char *const names[] = {
    [PALETTE_1BIT] = "1bit",
    [PALETTE_GAMEBOY] = "gameboy",
    [PALETTE_PICO_8] = "pico-8",
    [PALETTE_PEBBLE] = "pebble",
};

static bool parse_name(const value_reader *reader, const char *text, palette_choice *palette) {
    const phrase word = rbar_priv_phrase_without_outer_spaces(text);
    guess best = {.typed = word.text};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (rbar_priv_same_word(word.text, names[i])) {
            *palette = (palette_choice){PALETTE_NAMED, .name = (palette_name)i};
            return true;
        }
        rbar_priv_guess_offer(&best, names[i]);
    }
    *palette = (palette_choice){.origin = PALETTE_NONE};
    return rbar_priv_same_word(word.text, "none") ||
           REJECT(reader, "'%.80s' is not a number of colours, a file with an extension, or %s%s%s",
                  text, rbar_priv_phrase_of_alternatives(names, COUNT_OF(names)).text,
                  best.nearest ? "; " : "", rbar_priv_guess_advice(&best, "", "").text);
}

// The text alone decides, so a file that happens to be called 16 or pebble changes nothing.
static bool parse_palette(const value_reader *reader, const char *text, option_value *value) {
    option_value part;
    if (rbar_priv_scan_numbers(text, "", 1, part.numbers)) {
        NEED(rbar_priv_count_type.parse(reader, text, &part));
        value->palette = (palette_choice){PALETTE_BEST, .count = (int)part.numbers[0]};
        return true;
    }
    if (!strpbrk(text, "./\\"))
        return parse_name(reader, text, &value->palette);
    NEED(rbar_priv_path_type.parse(reader, text, &part));
    value->palette = (palette_choice){PALETTE_FILE, .path = part.text};
    return true;
}

static json_t *write_palette(const option *row, const option_value *value) {
    (void)row;
    switch (value->palette.origin) {
    case PALETTE_NAMED:
        return json_string(names[value->palette.name]);
    case PALETTE_FILE:
        return json_string(value->palette.path);
    case PALETTE_BEST:
        return json_real(value->palette.count);
    default:
        return json_string("none");
    }
}

static const char *name_at(size_t index) {
    return index < COUNT_OF(names) ? names[index] : NULL;
}

const value_type rbar_priv_palette_type = {"NAME|FILE|N",
                                           "a whole number of colours, a palette's name or a file",
                                           FORM_NUMBER,
                                           .parse = parse_palette,
                                           .write = write_palette,
                                           .name_at = name_at};
