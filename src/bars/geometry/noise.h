// Smooth random numbers over the plane.
#ifndef RBAR_BARS_NOISE_H
#define RBAR_BARS_NOISE_H

#include "core/maths.h"

// Gradient noise in `octaves` layers, each half as large and as strong as the one before. It has a
// mean of 0 and a spread of about 0.3, varies over about one unit, and repeats every `period`,
// which is a power of two.
double rbar_priv_noise(vec2 point, int period, int octaves, uint32_t seed);

#endif
