// The values of several numbers that halos, shadows and rows of copies take.
#include <string.h>

#include "scene/options/value.h"

static bool parse_halo(const value_reader *reader, const char *text, option_value *value) {
    double parts[2] = {0, 1};
    if (!rbar_priv_scan_measures(reader->option, text, ",", strchr(text, ',') ? 2 : 1, parts))
        return reject(reader, text);
    if (parts[1] <= 0 || parts[1] > MAX_GAIN)
        return REJECT(reader, "the gain of '%.80s' must be above 0 and at most %d", text, MAX_GAIN);
    value->numbers[0] = parts[0];
    value->gain = parts[1];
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
