// Random values from patterns. `a|b` is one or the other, `<1:5>` a whole number, `<0~1>` any
// number, `<0~1*>` that times the picture's side, and `<color>` a pattern that values.c names.
#ifndef TESTS_RELEASED_TOOL_VALUES_H
#define TESTS_RELEASED_TOOL_VALUES_H

#include "released/tool/case.h"

void random_value(const char *pattern, int side, char value[MAX_VALUE]);

#endif
