#ifndef TESTS_RELEASED_LIBRARY_CORRECTIONS_H
#define TESTS_RELEASED_LIBRARY_CORRECTIONS_H

#include "radialbar.h"

// The name of a correction that may change this bar's pixels, or NULL.
const char *correction_of(const rbar_bar_desc *desc);

// The same for one draw of a bar that has none.
const char *correction_of_state(const rbar_bar_desc *desc, const rbar_state *state);

#endif
