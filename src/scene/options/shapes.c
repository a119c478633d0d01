// A shape: one of these names, or path data.
#include <string.h>

#include "scene/options/value.h"
#include "scene/shapes/path_data.h"

// Each is about 100 high. Their points are blunted, so that they keep their weight when small.
static const struct {
    const char *name, *data;
} named_shapes[] = {
    {"heart", "M0 17C5 6 14 0 24.5 0C39 0 50 11 50 27C50 52 27 71 3 89Q0 91.2-3 89"
              "C-27 71-50 52-50 27C-50 11-39 0-24.5 0C-14 0-5 6 0 17Z"},
    {"star", "M-3.2 -49.8Q0 -56 3.2 -49.8L15.8 -24.8Q16.8 -23.1 18.7 -22.7L46.3 -18.4"
             "Q53.3 -17.3 48.3 -12.4L28.5 7.4Q27.1 8.8 27.4 10.8L31.8 38.4Q32.9 45.3 26.7 42.1"
             "L1.8 29.4Q0 28.5 -1.8 29.4L-26.7 42.1Q-32.9 45.3 -31.8 38.4L-27.4 10.8"
             "Q-27.1 8.8 -28.5 7.4L-48.3 -12.4Q-53.3 -17.3 -46.3 -18.4L-18.7 -22.7"
             "Q-16.8 -23.1 -15.8 -24.8Z"},
    {"drop", "M-2.4 1.6Q0-1.6 2.4 1.6C14 18 36 40 36 63A36 36 0 0 1-36 63C-36 40-14 18-2.4 1.6"
             "Z"},
    {"shield", "M-2 .7Q0-.7 2 .7C13 8 26 12 40.5 13Q43.5 13.3 43.5 16.5V43C43.5 70 26 88 2 99"
               "Q0 99.9-2 99C-26 88-43.5 70-43.5 43V16.5Q-43.5 13.3-40.5 13C-26 12-13 8-2 .7Z"},
    {"flask", "M-15 0H15A5 5 0 0 1 15 10H12.5V22Q12.5 26.5 16.7 28.5A38 38 0 1 1-16.7 28.5"
              "Q-12.5 26.5-12.5 22V10H-15A5 5 0 0 1-15 0Z"},
    {"bolt", "M21 2.8Q22 0 25 0L56 0Q60 0 58.4 3.7L45.6 33.6Q45 35 46.5 35L67 35Q72 35 68.9 39"
             "L21.3 100.5Q17 106 18.6 99.2L27.7 59.5Q28 58 26.5 58L5 58Q1 58 2.4 54.2Z"},
    {"diamond", "M-4.5 -48.6Q0 -54 4.5 -48.6L41.2 -4.6Q45 0 41.2 4.6L4.5 48.6Q0 54 -4.5 48.6"
                "L-41.2 4.6Q-45 0 -41.2 -4.6Z"},
    {"hexagon", "M-4.3 -49.5Q0 -52 4.3 -49.5L40.7 -28.5Q45 -26 45 -21L45 21Q45 26 40.7 28.5"
                "L4.3 49.5Q0 52 -4.3 49.5L-40.7 28.5Q-45 26 -45 21L-45 -21Q-45 -26 -40.7 -28.5Z"},
};

// No name has a digit, and no path data is without one.
static bool find_data(const value_reader *reader, const char *text, const char **data) {
    const phrase word = rbar_priv_phrase_without_outer_spaces(text);
    if (rbar_priv_has_extension(word.text, ".svg") || strpbrk(text, "<="))
        return REJECT(reader, "takes no SVG file or element, only what is between the quotes of a "
                              "path's d=\"...\"");
    if (rbar_priv_has_extension(word.text, ".png"))
        return REJECT(reader, "takes no image; --mask does");
    *data = text;
    if (strpbrk(text, "0123456789"))
        return true;
    const char *names[COUNT_OF(named_shapes) + 1] = {[COUNT_OF(named_shapes)] = "SVG path data"};
    guess best = {.typed = word.text};
    for (size_t i = 0; i < COUNT_OF(named_shapes); i++) {
        *data = named_shapes[i].data;
        names[i] = named_shapes[i].name;
        if (rbar_priv_same_word(word.text, names[i]))
            return true;
        rbar_priv_guess_offer(&best, names[i]);
    }
    return REJECT(reader, "'%.80s' is not %s%s%s", text,
                  rbar_priv_phrase_of_alternatives(names, COUNT_OF(names)).text,
                  best.nearest ? "; " : "", rbar_priv_guess_advice(&best, "", "").text);
}

static bool parse_shape(const value_reader *reader, const char *text, option_value *value) {
    const char *data;
    bar_figure *figure = rbar_priv_pool_take(reader->pool, 1, sizeof *figure);
    NEED(figure && find_data(reader, text, &data));
    NEED(rbar_priv_read_path_data(reader->pool, reader->source, data, figure));
    value->figure = figure;
    value->spelling = rbar_priv_pool_format(reader->pool, "%s", text);
    return value->spelling != NULL;
}

static json_t *write_shape(const option *row, const option_value *value) {
    (void)row;
    return json_string(value->spelling);
}

static const char *name_at(size_t index) {
    return index < COUNT_OF(named_shapes) ? named_shapes[index].name : NULL;
}

const value_type rbar_priv_shape_type = {"NAME|DATA", "a shape's name or path data",
                                         .parse = parse_shape, .write = write_shape,
                                         .name_at = name_at};
