#include "released/tool/values.h"

#include <stdlib.h>
#include <string.h>

#include "support/random.h"

// The images are those of draw_inputs.sh.
static const struct {
    const char *name, *pattern;
} named[] = {
    {"hex", "0|1|2|3|4|5|6|7|8|9|a|b|c|d|e|f"},
    {"byte", "<hex><hex>|<hex><hex>|<hex><hex>|00|80|ff"},
    {"rgb", "#<byte><byte><byte>"},
    {"color", "<rgb>|<rgb>|<rgb>|<rgb><byte>|<rgb><byte>|<rgb><byte>|white|crimson|none"},
    {"gradient", "<color>,<color>|<color>,<color>,<color>,<color>|"
                 "<color>@<0~0.5>,<color>@0.5,<color>@0.5,<color>@<0.5~1>"},
    {"paint", "<color>|<color>|<gradient>"},
    {"angle", "<-360~720>|<-360~720>|<0:359>|0|45|90|180|270|-90|<-2~2>"},
    {"share", "<0~1>|<0~1>|<0~1>|<0~1>|<1:7>/8|<0~0.02>|<0.98~1>|0|1"},
    {"place", "<0~1*>|<0:16>"},
    {"point", "<place>,<place>|<0.3~0.7*>,<0.3~0.7*>|<-0.3~1.3*>,<-0.3~1.3*>"},
    {"ramp", "ring8.png|ring16.png|cells8.png|bar8.tga|noise16.png|snake16.png|hard8.png|"
             "square8.png|narrow8.png|backed8.bmp|steps8.png|hues8.png"},
    {"shape", "heart.png|icons.png|snake.png|spiral.png|sword.png|tail.png|word.png|ring.png|"
              "ring.png|pixels.png"},
    {"image", "gem.png|overlap.png|orb.png|glass.png|large.png|dot.png|<shape>|<ramp>|"
              "gem.png#xywh=<0:30>,<0:30>,<1:30>,<1:30>"},
    {"vertex", "[<-0.1~1.1*>,<-0.1~1.1*>,<-1~2>,<-1~2>,\"<color>\"]"},
};

static void choose_alternative(const char *pattern, char chosen[MAX_VALUE]) {
    int count = 1;
    for (const char *at = pattern; *at; at++)
        count += *at == '|';
    for (int skip = random_int(0, count - 1); skip > 0; skip--)
        pattern += strcspn(pattern, "|") + 1;
    snprintf(chosen, MAX_VALUE, "%.*s", (int)strcspn(pattern, "|"), pattern);
}

static void fill_blank(const char *blank, int side, char text[MAX_VALUE]) {
    for (size_t n = 0; n < COUNT_OF(named); n++) {
        if (strcmp(blank, named[n].name) == 0) {
            choose_alternative(named[n].pattern, text);
            return;
        }
    }
    char *sign, *end;
    const double low = strtod(blank, &sign), high = strtod(sign + 1, &end);
    if (*sign == ':')
        snprintf(text, MAX_VALUE, "%d", random_int((int)low, (int)high));
    else
        snprintf(text, MAX_VALUE, "%.4f", random_float(low, high) * (*end ? (double)side : 1));
}

void random_value(const char *pattern, int side, char value[MAX_VALUE]) {
    choose_alternative(pattern, value);
    for (char *open; (open = strchr(value, '<'));) {
        char *close = open + strcspn(open, ">"), text[MAX_VALUE], rest[MAX_VALUE];
        *close = '\0';
        snprintf(rest, sizeof rest, "%s", close + 1);
        fill_blank(open + 1, side, text);
        if (snprintf(open, (size_t)(value + MAX_VALUE - open), "%s%s", text, rest) >=
            value + MAX_VALUE - open)
            abort();
    }
}
