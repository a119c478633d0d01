// True areas within one pixel, worked out in doubles with libm and nothing of the library's.
#ifndef TESTS_PROPERTY_AREA_H
#define TESTS_PROPERTY_AREA_H

#include "radialbar.h"

#define DEGREE (3.14159265358979323846 / 180)

typedef struct {
    double x, y;
} spot;

// Angles are in degrees, clockwise from 12 o'clock.
spot spot_at_angle(spot centre, double angle, double distance);
double angle_of(double dx, double dy);
double wrap_angle(double angle); // into [0, 360)

double area_in_triangle(int x, int y, const rbar_vertex corners[3]);

// The part of a ring that runs clockwise from `from` for `sweep` degrees.
typedef struct {
    spot centre;
    double inner, outer, from, sweep;
} arc;

double area_in_arc(int x, int y, arc shape);

// For shapes with no formula: points spread evenly over a pixel, no two in one row or column.
#define SAMPLE_COUNT 377
spot sample_of_pixel(int x, int y, int index);

#endif
