// Random things to draw, and short ways to draw them. All memory lasts until the next case.
#ifndef TESTS_PROPERTY_DRAWINGS_H
#define TESTS_PROPERTY_DRAWINGS_H

#include "support/picture.h"
#include "support/random.h"

// Triangles fall in and around a square of this side. It is odd, so that spans have tails, and
// above 64, so that they cross from one block of pixels to the next.
#define SIDE 75

// Three vertices to a triangle.
typedef struct {
    rbar_vertex *vertices;
    size_t count;
} triangles;

rbar_vertex random_vertex(void);
triangles random_triangles(size_t count);

// An edge crosses the square, and its ends lie as far out as RBAR_MAX_COORDINATE allows.
triangles random_far_triangle(void);

// Covers a rectangle exactly once, slivers included, in random order and windings.
triangles random_tiling(rbar_rect area);

void shuffle_triangles(triangles list);
void paint_triangles(triangles list, rbar_color color);
rbar_mesh mesh_of(triangles list, bool no_aa);

// Covers a picture, with (u, v) = `corner` at its top left and changing by `step`.
triangles textured_cover(rbar_image picture, rbar_point corner, rbar_footprint step);

rbar_texture *random_texture(void);
rbar_format random_target_format(void); // with 8 bits a channel
rbar_format any_target_format(void);

void draw_mesh_on(rbar_image picture, rbar_mesh mesh);
rbar_image picture_of_mesh(rbar_mesh mesh);

// The picture ends where the bar's box does.
rbar_image picture_of_bar(const rbar_bar_desc *desc, double fill);

// Filled red on a blue track, so that those two channels measure the two areas.
rbar_bar_desc measuring_bar(rbar_kind kind, int width, int height);
shade measured(double filled, double unfilled);

// The filled share of a point under a feathered front.
double feathered_share(double order, double fill, double feather);

#endif
