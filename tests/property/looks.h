// Ways to measure a bar, and true outlines to measure it against.
#ifndef TESTS_PROPERTY_LOOKS_H
#define TESTS_PROPERTY_LOOKS_H

#include "property/area.h"
#include "property/drawings.h"

// Beside measuring_bar()'s red and blue, this measures a third area.
#define GREEN ((rbar_color){0, 1, 0, 1})

#define CURVE_TOLERANCE 4 // of 255, at an edge that is covered by area
#define MESH_TOLERANCE 20 // at a mesh's edge, which is covered by samples

rbar_image picture_of_state(const rbar_bar_desc *desc, rbar_state state);
size_t count_triangles(const rbar_bar_desc *desc, double fill);

shade total_of(rbar_image picture); // in each channel, an area in pixels
shade shade_near(rbar_image picture, spot place);
spot centre_of_green(rbar_image picture);

// A measuring ring with a random start and way round, and a measuring bar in a box off the grid.
rbar_bar_desc measuring_ring(double smallest_radius, double largest_radius);
rbar_bar_desc measuring_straight_bar(void);

// The rest knows such rings and bars, and whatever else sweeps clockwise round its box's middle.
spot middle_of(const rbar_bar_desc *desc);
double length_of(const rbar_bar_desc *desc); // along the centre line
double breadth_of(const rbar_bar_desc *desc);
arc arc_between(const rbar_bar_desc *desc, double from_order, double to_order);

// `across` is 0 on the outer edge of a ring, and 1 on its inner edge.
spot spot_on_bar(const rbar_bar_desc *desc, double order, double across);

// How far a point lies inside a part of a bar, in pixels, and negative outside. It may understate.
double depth_in_part(const rbar_bar_desc *desc, spot point, double from_order, double to_order);

// The area of a pixel in which `depth` is positive, by sampling ever finer near the outline.
typedef double depth_function(const rbar_bar_desc *desc, double fill, spot point);
double area_within(int x, int y, depth_function *depth, const rbar_bar_desc *desc, double fill);

#endif
