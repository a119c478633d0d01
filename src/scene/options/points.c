// The type of value that is a line of points.
#include <string.h>

#include "scene/options/value.h"

// Spaces may stand for commas, as in SVG, and a scene's pairs come with colons between them.
static bool put_commas(char *text) {
    size_t commas = 0;
    char before = ',';
    for (char *c = text; *c; c++) {
        const bool is_space = strchr(SPACES, *c) != NULL;
        NEED(*c != ':' || commas % 2 == 1);
        if (*c == ':' || (is_space && before != ',' && c[1] && strchr("0123456789+-.", c[1])))
            *c = ',';
        commas += *c == ',';
        if (*c == ',' || !is_space)
            before = *c;
    }
    return true;
}

static bool list_numbers(const value_reader *reader, const char *text, char ***items,
                         size_t *count) {
    char *plain = rbar_priv_pool_format(reader->pool, "%s", text);
    NEED(plain && (put_commas(plain) || reject(reader, text)));
    NEED(rbar_priv_split_list(reader, plain, ',', items, count));
    for (size_t i = 0; i < *count; i++)
        NEED(rbar_priv_scan_measures(reader->option, (*items)[i], "", 1, &(double){0}) ||
             reject(reader, text));
    return *count % 2 == 0 ||
           REJECT(reader, "'%.80s' has an odd count of numbers; each point needs an X and a Y",
                  text);
}

static bool parse_points(const value_reader *reader, const char *text, option_value *value) {
    char **items;
    NEED(list_numbers(reader, text, &items, &value->item_count));
    double *numbers = rbar_priv_pool_take(reader->pool, value->item_count, sizeof *numbers);
    NEED(numbers);
    bool moves = false;
    for (size_t i = 0; i < value->item_count; i += 2) {
        const char *pair = rbar_priv_pool_format(reader->pool, "%s,%s", items[i], items[i + 1]);
        option_value point;
        NEED(pair && rbar_priv_point_type.parse(reader, pair, &point));
        memcpy(&numbers[i], point.numbers, 2 * sizeof *numbers);
        moves |= numbers[i] != numbers[0] || numbers[i + 1] != numbers[1];
    }
    value->items = numbers;
    return moves || REJECT(reader, "'%.80s' is only one point; a path needs two that differ", text);
}

static json_t *write_points(const option *row, const option_value *value) {
    (void)row;
    return rbar_priv_write_numbers(value->items, value->item_count);
}

const value_type rbar_priv_points_type = {"X,Y,...", "a list of points, such as 8,56,32,8,56,56",
                                          FORM_NUMBER_LIST | FORM_NESTED, .parse = parse_points,
                                          .write = write_points};
