// The rasterizer's oracle: every pixel is tested against every edge, with no cleverness.
#ifndef TESTS_PROPERTY_REFERENCE_H
#define TESTS_PROPERTY_REFERENCE_H

#include "radialbar.h"

// Whether a triangle owns the centre of a pixel. If so, gives the weight of each corner there.
bool reference_covers(const rbar_vertex corners[3], int x, int y, double weights[3]);

#endif
