#ifndef TESTS_RELEASED_TOOL_METADATA_H
#define TESTS_RELEASED_TOOL_METADATA_H

#include "released/tool/case.h"

// Holds what a case exported beside released.png against that beside tree.png. Gives false if all
// is the same, but for the name and the corrections.
bool describe_metadata_difference(const tool_case *one, char *text, size_t size);

#endif
