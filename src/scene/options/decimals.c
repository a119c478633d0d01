#include "scene/options/decimals.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
