// A smooth curve through given points, as closely spaced stations along it.
#ifndef RBAR_BARS_SPLINE_H
#define RBAR_BARS_SPLINE_H

#include "core/context.h"
#include "core/maths.h"
#include "radialbar/image.h"

typedef struct {
    vec2 point, heading;
    double length; // from the first
} spline_station;

typedef struct {
    spline_station *stations; // to be released
    int32_t count;
} spline;

// The stations are about `spacing` apart, unless that makes too many. False without memory.
bool rbar_priv_spline_through(spline *curve, const rbar_context *context, const rbar_point *points,
                              size_t count, double spacing);

// The length along the curve to the foot of a point's perpendicular, which is beside the station
// `nearest`. Beyond its ends, the curve runs on straight.
double rbar_priv_spline_length_to(const spline *curve, int32_t nearest, vec2 point);

#endif
