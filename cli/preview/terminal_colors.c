#include "preview/terminal_colors.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"

enum {
    FIRST_OF_CUBE = 16, // six levels each of red, green and blue
    FIRST_GREY = 232,
};

static bool variable_holds(const char *name, const char *word) {
    const char *value = getenv(name);
    return value && strstr(value, word);
}

// Windows's consoles set no TERM, and have all colours.
bool terminal_has_only_256_colors(void) {
    return platform_is_terminal(stdout) && getenv("TERM") && !variable_holds("TERM", "direct") &&
           !variable_holds("COLORTERM", "truecolor") && !variable_holds("COLORTERM", "24bit");
}

static int level_of(int index, int channel) {
    static const int place_values[] = {36, 6, 1};
    if (index >= FIRST_GREY)
        return 8 + 10 * (index - FIRST_GREY);
    const int step = (index - FIRST_OF_CUBE) / place_values[channel] % 6;
    return step == 0 ? 0 : 55 + 40 * step;
}

int terminal_nearest_index(int color) {
    int nearest = 0, least = INT_MAX;
    for (int index = FIRST_OF_CUBE; index < 256; index++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int error = level_of(index, channel) - (color >> (16 - 8 * channel) & 255);
            distance += error * error;
        }
        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}
