// Random bars, in the names that release 0.1.0 has.
#ifndef TESTS_RELEASED_LIBRARY_DESCRIBE_H
#define TESTS_RELEASED_LIBRARY_DESCRIBE_H

#include "radialbar.h"

enum {
    MAX_LIST = 5
};

// A description, with all that it points to.
typedef struct described {
    rbar_bar_desc desc;
    rbar_point center, anchor;
    rbar_stop filled[MAX_LIST], track[MAX_LIST];
    float marks[MAX_LIST];
    double sizes[MAX_LIST];
    rbar_life lives[2];
} described;

void describe_random_bar(described *bar, int width, int height);
void free_description(described *bar);

rbar_state random_state(void);

#endif
