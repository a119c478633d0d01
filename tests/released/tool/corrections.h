#ifndef TESTS_RELEASED_TOOL_CORRECTIONS_H
#define TESTS_RELEASED_TOOL_CORRECTIONS_H

#include "released/tool/case.h"

// The share of this case's pixels that corrections may change. For most cases it is 0.
double corrected_share(const tool_case *one);

#endif
