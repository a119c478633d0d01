// A case's layers as descriptions, as far as corrections.c asks about them.
#ifndef TESTS_RELEASED_TOOL_LAYER_H
#define TESTS_RELEASED_TOOL_LAYER_H

#include "radialbar.h"
#include "released/tool/case.h"

typedef struct {
    const tool_case *one;
    int place;
} case_layer;

// The layer's own value, or else the one that it inherits. NULL if there is none.
const char *layer_text(case_layer layer, const char *name);

// Reads 0.5 and 4/8 too. A percentage is of `whole`.
double layer_number(case_layer layer, const char *name, double fallback, double whole);

// Where a size is left to an image or a preset, or a length to its default, it errs toward a small
// bar with a wide border and gap.
rbar_bar_desc layer_desc(case_layer layer);

#endif
