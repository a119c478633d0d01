// Paint: one colour, or several that make a gradient.
#include <stdlib.h>
#include <string.h>

#include "options/value.h"

#define UNPLACED (-1.0F)

// 255,128,100 would otherwise pass for three colours in hexadecimal.
static bool looks_like_rgb(char *const *items, size_t count) {
    TRY(count == 3 || count == 4);
    for (size_t i = 0; i < count; i++) {
        double level;
        TRY(scan_numbers(items[i], "", 1, &level) && level <= 255);
        TRY(strlen(phrase_without_outer_spaces(items[i]).text) <= 3 && !strpbrk(items[i], "eE"));
    }
    return true;
}

static bool parse_stop(const value_reader *reader, char *text, rbar_stop *stop) {
    char *at = strchr(text, '@');
    option_value part = {.numbers = {UNPLACED}};
    if (at) {
        *at = 0;
        const option share = {.type = &share_type};
        TRY(share_type.parse(&(value_reader){.option = &share, .source = reader->source}, at + 1,
                             &part));
    }
    stop->at = (float)part.numbers[0];
    TRY(color_type.parse(reader, text, &part));
    stop->color = part.color;
    return true;
}

// As in CSS, the ends default to 0 and 1, and other colours spread evenly between their neighbours.
static bool place_stops(const value_reader *reader, rbar_stop *stops, size_t count) {
    if (stops[0].at == UNPLACED)
        stops[0].at = 0;
    if (stops[count - 1].at == UNPLACED)
        stops[count - 1].at = 1;
    for (size_t before = 0, next = 1; next < count; next++) {
        const double from = stops[before].at, to = stops[next].at;
        if (to == UNPLACED)
            continue;
        if (to < from)
            return FAIL(reader->source, "the stop at %g follows one at %g; stops must not fall", to,
                        from);
        for (size_t i = before + 1; i < next; i++)
            stops[i].at =
                (float)(from + (to - from) * (double)(i - before) / (double)(next - before));
        before = next;
    }
    return true;
}

static bool parse_paint(const value_reader *reader, const char *text, option_value *value) {
    char **items;
    TRY(split_list(reader, text, ',', &items, &value->item_count));
    if (looks_like_rgb(items, value->item_count))
        return FAIL(reader->source,
                    "'%.80s' looks like R,G,B; write one colour as #rrggbb, or put # before each "
                    "colour of a gradient",
                    text);
    rbar_stop *stops = run_allocate(reader->run, value->item_count, sizeof *stops);
    TRY(stops);
    for (size_t i = 0; i < value->item_count; i++)
        TRY(parse_stop(reader, items[i], &stops[i]));
    value->items = stops;
    value->has_stops = strchr(text, '@') != NULL;
    if (value->has_stops && value->item_count == 1)
        return FAIL(reader->source, "'%.80s' is one stop; a gradient needs two colours", text);
    return place_stops(reader, stops, value->item_count);
}

static json_t *write_paint(const option *row, const option_value *value) {
    (void)row;
    const rbar_stop *stops = value->items;
    if (value->item_count == 1)
        return json_string(spell_color(stops->color).text);
    json_t *list = json_array();
    for (size_t i = 0; i < value->item_count; i++) {
        phrase stop = spell_color(stops[i].color);
        if (value->has_stops)
            phrase_add(&stop, "@%s", spell_number(tidy_float(stops[i].at)).text);
        list = with_item(list, json_string(stop.text));
    }
    return list;
}

const value_type paint_type = {"C,...", "a colour such as crimson or \"#dc143c\", with the quotes",
                               FORM_WORD_LIST, .parse = parse_paint, .write = write_paint};
