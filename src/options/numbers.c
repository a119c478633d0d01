// The types of value that are a few numbers, and numbers in decimal notation.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/maths.h"
#include "options/value.h"

#define DIGITS "0123456789"

// strtod() wants the locale's point, so it gets none: 1.25e3 is 125e1. That also keeps it from
// taking nan, inf and hexadecimal.
const char *rbar_priv_scan_decimal(const char *text, double *number) {
    const size_t sign = *text == '+' || *text == '-', whole = strspn(text + sign, DIGITS);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    const char *end = fraction + decimals;
    char plain[sizeof(phrase)];
    if (whole + decimals == 0 || whole + decimals > sizeof plain - 16)
        return NULL;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') &&
        strspn(end + 1 + (end[1] == '+' || end[1] == '-'), DIGITS)) {
        char *rest;
        exponent = (long)fmax(fmin((double)strtol(end + 1, &rest, 10), 9999), -9999);
        end = rest;
    }
    memcpy(plain, text, sign + whole);
    memcpy(plain + sign + whole, fraction, decimals);
    char *tail = plain + sign + whole + decimals;
    *tail = 0;
    if (exponent != (long)decimals)
        (void)snprintf(tail, 12, "e%d", (int)exponent - (int)decimals);
    *number = strtod(plain, NULL);
    return isfinite(*number) ? end : NULL;
}

phrase rbar_priv_spell_number(double number) {
    phrase spelling;
    if (number > 0 && number < 1e9 && number == floor(number)) { // several times as fast as %g
        (void)snprintf(spelling.text, sizeof spelling.text, "%ld", (long)number);
        return spelling;
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(spelling.text, sizeof spelling.text, "%.*g", digits, number);
        if (strtod(spelling.text, NULL) == number)
            break;
    }
    char *point = spelling.text + strspn(spelling.text, "-+e" DIGITS);
    const char *fraction = strpbrk(point, DIGITS);
    if (fraction) {
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    return spelling;
}

// Powers of ten up to 1e22 are exact, so each quotient is what its digits would read as.
double rbar_priv_tidy_float(float number) {
    double power = 1;
    for (int decimals = 0; decimals <= 22; decimals++) {
        const double rounded = rint(number * power) / power;
        if ((float)rounded == number)
            return rounded;
        power *= 10;
    }
    return number;
}

// ---- Numbers, shares, sizes and points

static const char *skip_spaces(const char *text) {
    return text + strspn(text, SPACES);
}

// Gives what follows the number, or NULL.
static const char *scan_number(const char *text, double *number) {
    text = rbar_priv_scan_decimal(skip_spaces(text), number);
    return text ? skip_spaces(text) : NULL;
}

// Turns an angle in any of CSS's units into degrees.
static const char *scan_angle_unit(const char *text, double *angle) {
    // After the degree sign comes the ordinal sign, which some keyboards have in its place.
    static const struct {
        const char *name;
        double degrees;
    } units[] = {{"deg", 1},    {"\xc2\xb0", 1}, {"\xc2\xba", 1},
                 {"turn", 360}, {"grad", 0.9},   {"rad", 180 / PI}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const char *rest = rbar_priv_after_word(text, units[i].name);
        if (rest) {
            *angle *= units[i].degrees;
            return isfinite(*angle) ? skip_spaces(rest) : NULL;
        }
    }
    return text;
}

static const char *skip_unit(const option *row, const char *text) {
    const char *rest = row->unit ? rbar_priv_after_word(text, row->unit) : NULL;
    if (!rest && row->type->is_pixels)
        rest = rbar_priv_after_word(text, "px");
    return rest ? skip_spaces(rest) : text;
}

static const char *scan_measure(const option *row, const char *text, double *number) {
    text = scan_number(text, number);
    if (!text)
        return NULL;
    return row->type == &rbar_priv_angle_type ? scan_angle_unit(text, number)
                                              : skip_unit(row, text);
}

bool rbar_priv_scan_measures(const option *row, const char *text, const char *separators,
                             size_t count, double *numbers) {
    for (size_t i = 0; i + 1 < count; i++) {
        text = scan_measure(row, text, &numbers[i]);
        NEED(text && *text && strchr(separators, *text));
        text++;
    }
    text = scan_measure(row, text, &numbers[count - 1]);
    return text && !*text;
}

bool rbar_priv_scan_numbers(const char *text, const char *separators, size_t count,
                            double *numbers) {
    static const option plain = {.type = &rbar_priv_amount_type};
    return rbar_priv_scan_measures(&plain, text, separators, count, numbers);
}

static bool scan_percentage(const char *text, double *percent) {
    const char *rest = scan_number(text, percent);
    return rest && *rest == '%' && !*skip_spaces(rest + 1);
}

static bool reject_number(const value_reader *reader, const char *text) {
    double parts[2];
    if (rbar_priv_scan_measures(reader->option, text, ",", 2, parts))
        return REJECT(reader, "'%.80s' is not one number; decimals follow a point", text);
    return reject(reader, text);
}

bool rbar_priv_check_range(const value_reader *reader, const char *text, double number) {
    const number_range range = reader->option->range;
    if (number <= range.high && (range.excludes_low ? number > range.low : number >= range.low))
        return true;
    return REJECT(reader, "%.80s is out of range; it must be %s %.10g and at most %.10g", text,
                  range.excludes_low ? "above" : "at least", range.low, range.high);
}

static bool parse_number(const value_reader *reader, const char *text, option_value *value) {
    if (!rbar_priv_scan_measures(reader->option, text, "", 1, value->numbers))
        return reject_number(reader, text);
    return rbar_priv_check_range(reader, text, value->numbers[0]);
}

static bool is_whole(double number) {
    return floor(number) == number;
}

static bool parse_count(const value_reader *reader, const char *text, option_value *value) {
    if (!rbar_priv_scan_measures(reader->option, text, "", 1, value->numbers) ||
        !is_whole(value->numbers[0]))
        return reject(reader, text);
    return rbar_priv_check_range(reader, text, value->numbers[0]);
}

static bool parse_length(const value_reader *reader, const char *text, option_value *value) {
    value->is_percentage = scan_percentage(text, value->numbers);
    return value->is_percentage ? rbar_priv_check_range(reader, text, value->numbers[0])
                                : parse_number(reader, text, value);
}

static bool parse_ratio(const value_reader *reader, const char *text, option_value *value) {
    double parts[2] = {0, 1};
    if (scan_percentage(text, parts))
        parts[1] = 100;
    else if (!rbar_priv_scan_numbers(text, "/", strchr(text, '/') ? 2 : 1, parts))
        return reject_number(reader, text);
    if (parts[1] <= 0)
        return REJECT(reader, "'%.80s' needs a total above 0", text);
    value->numbers[0] = parts[0] / parts[1];
    value->numbers[1] = parts[0];
    value->total = strchr(text, '/') ? parts[1] : 0;
    return isfinite(value->numbers[0]) || reject(reader, text);
}

static bool parse_share(const value_reader *reader, const char *text, option_value *value) {
    NEED(parse_ratio(reader, text, value));
    const double share = value->numbers[0];
    const bool is_bare = !strpbrk(text, "%/");
    if (share > 1 && share <= 2 && is_bare && reader->option->may_overfill)
        return REJECT(reader, "%.80s is outside 0..1; did you mean %g%%, or %g%%?", text,
                      100 * share, share);
    if (share > 1 && share <= 100 && is_bare)
        return REJECT(reader, "%.80s is outside 0..1; did you mean %g%%?", text, share);
    if (share > 1 && reader->option->may_overfill && !is_bare)
        return share <= MAX_FILL ||
               REJECT_EXCESS(reader, "%.80s is too far above full; the limit is %d times", text,
                             MAX_FILL);
    if (share < 0 || share > 1)
        return REJECT(reader, "%.80s is outside 0..1 (0%% to 100%%)", text);
    return true;
}

static bool parse_trail(const value_reader *reader, const char *text, option_value *value) {
    value->is_relative = *skip_spaces(text) == '+';
    return parse_share(reader, text, value);
}

static bool parse_size(const value_reader *reader, const char *text, option_value *value) {
    double *size = value->numbers;
    if (rbar_priv_scan_measures(reader->option, text, "", 1, size))
        size[1] = size[0];
    else if (!rbar_priv_scan_measures(reader->option, text, "xX,", 2, size))
        return reject(reader, text);
    if (!is_whole(size[0]) || !is_whole(size[1]) || size[0] < 1 || size[1] < 1)
        return reject(reader, text);
    if (size[0] > RBAR_MAX_SIDE || size[1] > RBAR_MAX_SIDE)
        return REJECT_EXCESS(reader, "%.80s is too large; the limit is %d pixels a side", text,
                             RBAR_MAX_SIDE);
    if (size[0] * size[1] > RBAR_MAX_PIXELS)
        return REJECT_EXCESS(reader, "%.80s is too large; the limit is %ld (2^26) pixels in all",
                             text, RBAR_MAX_PIXELS);
    return true;
}

static bool parse_coordinates(const value_reader *reader, const char *text, size_t count,
                              double *numbers) {
    if (!rbar_priv_scan_measures(reader->option, text, ",", count, numbers))
        return reject(reader, text);
    for (size_t i = 0; i < count; i++) {
        if (fabs(numbers[i]) > RBAR_MAX_COORDINATE)
            return REJECT_EXCESS(reader, "%.10g is too far out; the limit is %ld (2^21) either way",
                                 numbers[i], RBAR_MAX_COORDINATE);
    }
    return true;
}

static bool parse_point(const value_reader *reader, const char *text, option_value *value) {
    return parse_coordinates(reader, text, 2, value->numbers);
}

static bool parse_box(const value_reader *reader, const char *text, option_value *value) {
    NEED(parse_coordinates(reader, text, 4, value->numbers));
    return (value->numbers[2] > 0 && value->numbers[3] > 0) ||
           REJECT(reader, "'%.80s' needs a width and a height above 0", text);
}

static bool parse_vector(const value_reader *reader, const char *text, option_value *value) {
    const double *xyz = value->numbers;
    NEED(parse_coordinates(reader, text, 3, value->numbers));
    return fabs(xyz[0]) + fabs(xyz[1]) + fabs(xyz[2]) >= 0.001 ||
           REJECT(reader, "'%.80s' points nowhere; 0,0,1 is toward the viewer", text);
}

json_t *rbar_priv_write_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = with_item(list, json_real(numbers[i]));
    return list;
}

static json_t *write_number(const option *row, const option_value *value) {
    const phrase number = rbar_priv_spell_number(value->numbers[0]);
    if (row->type == &rbar_priv_trail_type && value->is_relative)
        return json_sprintf("+%s", number.text);
    if (row->type == &rbar_priv_share_type && value->total > 0)
        return json_sprintf("%s/%s", rbar_priv_spell_number(value->numbers[1]).text,
                            rbar_priv_spell_number(value->total).text);
    if (row->may_overfill && value->numbers[0] > 1)
        return json_sprintf("%s%%", rbar_priv_spell_number(100 * value->numbers[0]).text);
    return value->is_percentage ? json_sprintf("%s%%", number.text) : json_real(value->numbers[0]);
}

static json_t *write_tuple(const option *row, const option_value *value) {
    const size_t count = row->type == &rbar_priv_box_type      ? 4
                         : row->type == &rbar_priv_vector_type ? 3
                                                               : 2;
    return rbar_priv_write_numbers(value->numbers, count);
}

#define SCALAR(parse_) FORM_NUMBER, .parse = (parse_), .write = write_number
#define TUPLE(parse_) FORM_NUMBER_LIST, .parse = (parse_), .write = write_tuple

const value_type rbar_priv_amount_type = {"N", "a number", SCALAR(parse_number)};
const value_type rbar_priv_seconds_type = {"SECONDS", "a number of seconds", SCALAR(parse_number)};
const value_type rbar_priv_angle_type = {"DEG", "a number of degrees", SCALAR(parse_number)};
const value_type rbar_priv_count_type = {"N", "a whole number", SCALAR(parse_count)};
const value_type rbar_priv_share_type = {"V", "a share such as 0.7, 70% or 350/500",
                                         SCALAR(parse_share)};
const value_type rbar_priv_trail_type = {"V", "a share such as 0.7, 70% or +0.1",
                                         SCALAR(parse_trail)};
const value_type rbar_priv_time_type = {"T", "a phase such as 0.25 or 3/12", SCALAR(parse_ratio)};
const value_type rbar_priv_pixels_type = {"PX", "a number of pixels", SCALAR(parse_number),
                                          .is_pixels = true};
const value_type rbar_priv_length_type = {"PX", "a length such as 12.5 or 40%",
                                          SCALAR(parse_length), .is_pixels = true};
const value_type rbar_priv_size_type = {"N|WxH", "a size in whole pixels, such as 256 or 320x128",
                                        FORM_NUMBER | TUPLE(parse_size), .is_pixels = true};
const value_type rbar_priv_point_type = {"X,Y", "a point X,Y", TUPLE(parse_point),
                                         .is_pixels = true};
const value_type rbar_priv_vector_type = {"X,Y,Z", "a direction X,Y,Z", TUPLE(parse_vector)};
const value_type rbar_priv_box_type = {"X,Y,W,H", "a box X,Y,W,H", TUPLE(parse_box),
                                       .is_pixels = true};

// ---- Halos, shadows and rows of copies

static bool parse_halo(const value_reader *reader, const char *text, option_value *value) {
    double parts[2] = {0, 1};
    if (!rbar_priv_scan_measures(reader->option, text, ",", strchr(text, ',') ? 2 : 1, parts))
        return reject(reader, text);
    if (parts[1] <= 0 || parts[1] > MAX_GAIN)
        return REJECT(reader, "the gain of '%.80s' must be above 0 and at most %d", text, MAX_GAIN);
    value->numbers[0] = parts[0];
    value->gain = parts[1];
    value->has_gain = strchr(text, ',') != NULL;
    return rbar_priv_check_range(reader, rbar_priv_spell_number(parts[0]).text, parts[0]);
}

static json_t *write_halo(const option *row, const option_value *value) {
    (void)row;
    return value->gain == 1
               ? json_real(value->numbers[0])
               : rbar_priv_write_numbers((double[]){value->numbers[0], value->gain}, 2);
}

static bool parse_shadow(const value_reader *reader, const char *text, option_value *value) {
    const double *parts = value->numbers;
    if (!rbar_priv_scan_measures(reader->option, text, ",", 3, value->numbers))
        return reject(reader, text);
    if (maxd(fabs(parts[0]), fabs(parts[1])) > RBAR_MAX_SIDE)
        return REJECT_EXCESS(reader, "'%.80s' moves it too far; the limit is %d pixels either way",
                             text, RBAR_MAX_SIDE);
    phrase blur = {0};
    rbar_priv_phrase_add(&blur, "a blur of %s", rbar_priv_spell_number(parts[2]).text);
    return rbar_priv_check_range(reader, blur.text, parts[2]);
}

static json_t *write_shadow(const option *row, const option_value *value) {
    (void)row;
    return rbar_priv_write_numbers(value->numbers, 3);
}

static bool parse_grid(const value_reader *reader, const char *text, option_value *value) {
    double *counts = value->numbers;
    counts[1] = 1;
    if (!rbar_priv_scan_numbers(text, "xX,", strpbrk(text, "xX,") ? 2 : 1, counts) ||
        floor(counts[0]) != counts[0] || floor(counts[1]) != counts[1] ||
        mind(counts[0], counts[1]) < 1)
        return reject(reader, text);
    return counts[0] * counts[1] <= MAX_COPIES ||
           REJECT_EXCESS(reader, "%.80s is too many; the limit is %d copies", text, MAX_COPIES);
}

static json_t *write_grid(const option *row, const option_value *value) {
    (void)row;
    return value->numbers[1] == 1 ? json_real(value->numbers[0])
                                  : rbar_priv_write_numbers(value->numbers, 2);
}

const value_type rbar_priv_halo_type = {
    "PX[,GAIN]",
    "a blur in pixels, with or without a gain, such as 16 or 16,2",
    FORM_NUMBER | FORM_NUMBER_LIST,
    .is_pixels = true,
    .parse = parse_halo,
    .write = write_halo};
const value_type rbar_priv_shadow_type = {"X,Y,BLUR",
                                          "an offset and a blur in pixels, such as 0,4,8",
                                          FORM_NUMBER_LIST,
                                          .is_pixels = true,
                                          .parse = parse_shadow,
                                          .write = write_shadow};
const value_type rbar_priv_grid_type = {
    "N|CxR", "a number of copies such as 10, or columns and rows such as 5x2",
    FORM_NUMBER | FORM_NUMBER_LIST, .parse = parse_grid, .write = write_grid};
