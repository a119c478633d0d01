// Paint: one colour, or several that make a gradient.
#include <stdlib.h>
#include <string.h>

#include "scene/options/value.h"

#define UNPLACED (-1.0F)

// 255,128,100 would otherwise pass for three colours in hexadecimal.
static bool looks_like_rgb(char *const *items, size_t count) {
    NEED(count == 3 || count == 4);
    for (size_t i = 0; i < count; i++) {
        double level;
        NEED(rbar_priv_scan_numbers(items[i], "", 1, &level) && level <= 255);
        NEED(strlen(rbar_priv_phrase_without_outer_spaces(items[i]).text) <= 3 &&
             !strpbrk(items[i], "eE"));
    }
    return true;
}

static bool parse_stop(const value_reader *reader, char *text, rbar_stop *stop) {
    char *at = strchr(text, '@');
    option_value part = {.numbers = {UNPLACED}};
    if (at) {
        *at = 0;
        const option share = {.type = &rbar_priv_share_type};
        NEED(rbar_priv_share_type.parse(&(value_reader){reader->pool, &share, reader->source, NULL},
                                        at + 1, &part));
    }
    stop->at = (float)part.numbers[0];
    NEED(rbar_priv_color_type.parse(reader, text, &part));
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
            return REJECT(reader, "the stop at %g follows one at %g; stops must not fall", to,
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
    NEED(rbar_priv_split_list(reader, text, ',', &items, &value->item_count));
    if (looks_like_rgb(items, value->item_count))
        return REJECT(
            reader,
            "'%.80s' looks like R,G,B; write one colour as rgb(R,G,B), or put # before each "
            "colour of a gradient",
            text);
    rbar_stop *stops = rbar_priv_pool_take(reader->pool, value->item_count, sizeof *stops);
    NEED(stops);
    for (size_t i = 0; i < value->item_count; i++)
        NEED(parse_stop(reader, items[i], &stops[i]));
    value->items = stops;
    value->has_stops = strchr(text, '@') != NULL;
    if (value->has_stops && value->item_count == 1)
        return REJECT(reader, "'%.80s' is one stop; a gradient needs two colours", text);
    return place_stops(reader, stops, value->item_count);
}

static json_t *write_paint(const option *row, const option_value *value) {
    (void)row;
    const rbar_stop *stops = value->items;
    if (value->item_count == 1)
        return json_string(rbar_priv_spell_color(stops->color).text);
    json_t *list = json_array();
    for (size_t i = 0; i < value->item_count; i++) {
        phrase stop = rbar_priv_spell_color(stops[i].color);
        if (value->has_stops)
            rbar_priv_phrase_add(&stop, "@%s",
                                 rbar_priv_spell_number(rbar_priv_tidy_float(stops[i].at)).text);
        list = with_item(list, json_string(stop.text));
    }
    return list;
}

const value_type rbar_priv_paint_type = {
    "C,...", "a colour such as crimson or \"#dc143c\", with the quotes", FORM_WORD_LIST,
    .parse = parse_paint, .write = write_paint};
