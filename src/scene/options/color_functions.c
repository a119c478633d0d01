// Colours as CSS's functions write them: rgb(255, 0, 0), hsl(120deg 100% 50% / 0.5) and the like.
// They are rounded to 8 bits, so that a scene can write them back in hexadecimal.
#include <math.h>
#include <string.h>

#include "scene/options/value.h"

enum {
    ALPHA = 3, // its place among the arguments
};

typedef struct argument {
    double number;
    bool is_percentage;
} argument;

static const char *skip_spaces(const char *text) {
    return text + strspn(text, SPACES);
}

// An argument ends at a space, a comma, a slash or the closing parenthesis.
static const char *scan_argument(const char *text, bool is_hue, argument *result) {
    static const option angle = {.type = &rbar_priv_angle_type};
    const size_t length = strcspn(text, SPACES ",/)");
    result->is_percentage = !is_hue && length > 0 && text[length - 1] == '%';
    phrase word = {0};
    rbar_priv_phrase_add(&word, "%.*s", (int)length - result->is_percentage, text);
    const bool is_number = is_hue
                               ? rbar_priv_scan_measures(&angle, word.text, "", 1, &result->number)
                               : rbar_priv_scan_numbers(word.text, "", 1, &result->number);
    return is_number ? skip_spaces(text + length) : NULL;
}

// The text starts after the function's name.
static bool scan_arguments(const char *text, bool is_hsl, argument arguments[4]) {
    text += *text == 'a' || *text == 'A';
    text = skip_spaces(text);
    NEED(*text++ == '(');
    arguments[ALPHA] = (argument){1, false};
    for (int i = 0; i <= ALPHA && (i < ALPHA || *text != ')'); i++) {
        text += (i > 0 && *text == ',') || (i == ALPHA && *text == '/');
        text = scan_argument(skip_spaces(text), is_hsl && i == 0, &arguments[i]);
        NEED(text);
    }
    return strcmp(text, ")") == 0;
}

static bool read_share(argument given, double whole, double *share) {
    *share = given.number / (given.is_percentage ? 100 : whole);
    return *share >= 0 && *share <= 1;
}

// As shaders and most engines write them. CSS would read these as all but black or grey.
static bool look_like_shares(const argument *arguments, int count) {
    bool has_fraction = false;
    for (int i = 0; i < count; i++) {
        NEED(!arguments[i].is_percentage && arguments[i].number <= 1);
        has_fraction |= floor(arguments[i].number) != arguments[i].number;
    }
    return has_fraction;
}

static bool read_rgb(const argument *arguments, double channels[3]) {
    for (int i = 0; i < 3; i++)
        NEED(read_share(arguments[i], 255, &channels[i]));
    return !look_like_shares(arguments, 3);
}

// A channel is at its top within 60 degrees of its own hue, and at its bottom beyond 120.
static bool read_hsl(const argument *arguments, double channels[3]) {
    double saturation, lightness;
    NEED(read_share(arguments[1], 100, &saturation) && read_share(arguments[2], 100, &lightness));
    const double swing = saturation * fmin(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        const double turned = fabs(fmod(arguments[0].number - 120 * i, 360));
        const double distance = fmin(turned, 360 - turned);
        channels[i] = lightness + swing * fmax(-1, fmin((90 - distance) / 30, 1));
    }
    return !look_like_shares(arguments + 1, 2);
}

bool rbar_priv_parse_color_function(const value_reader *reader, const char *text, uint32_t *rgba) {
    const char *hsl = rbar_priv_after_word(text, "hsl");
    const char *rest = hsl ? hsl : rbar_priv_after_word(text, "rgb");
    argument arguments[4];
    double channels[4];
    if (!rest || !scan_arguments(rest, hsl != NULL, arguments))
        return REJECT(reader,
                      "'%.80s' is not a colour such as rgb(255, 0, 0), rgba(255, 0, 0, 0.5) or "
                      "hsl(0 100%% 50%% / 50%%)",
                      text);
    if (!(hsl ? read_hsl(arguments, channels) : read_rgb(arguments, channels)))
        return REJECT(reader, "'%.80s' needs %s from 0%% to 100%%", text,
                      hsl ? "saturation and lightness" : "red, green and blue from 0 to 255, or");
    if (!read_share(arguments[ALPHA], 1, &channels[ALPHA]))
        return REJECT(reader, "'%.80s' needs an alpha from 0 to 1, or from 0%% to 100%%", text);
    *rgba = 0;
    for (int i = 0; i < 4; i++) // a half rounds up, even where division left it just below
        *rgba = *rgba << 8 | (uint32_t)(channels[i] * 255 + 0.5 + 1e-9);
    return true;
}
