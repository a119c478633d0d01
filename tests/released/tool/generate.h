#ifndef TESTS_RELEASED_TOOL_GENERATE_H
#define TESTS_RELEASED_TOOL_GENERATE_H

#include "released/tool/case.h"

// Its options suit its kinds, but some may clash: the release says which.
void random_case(int number, tool_case *one);

#endif
