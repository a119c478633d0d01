#ifndef TESTS_RELEASED_TOOL_CORRECTIONS_H
#define TESTS_RELEASED_TOOL_CORRECTIONS_H

#include "released/tool/case.h"

// The name of a correction that may change this case's picture, or NULL.
const char *correction_of(const tool_case *one);

#endif
