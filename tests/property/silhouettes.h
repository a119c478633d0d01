// Silhouettes whose true order is known, and ways to read a bar's order back.
#ifndef TESTS_PROPERTY_SILHOUETTES_H
#define TESTS_PROPERTY_SILHOUETTES_H

#include "property/looks.h"

typedef enum {
    FIGURE_ZIGZAG,
    FIGURE_ARC, // short and thick
    FIGURE_LINE,
    FIGURE_HORSESHOE,
    FIGURE_SNAKE,
    FIGURE_SPIRAL, // with one or two clear pixels between its turns
    FIGURE_TAIL,   // tapers
    FIGURE_RING,   // from here on they are closed, and run clockwise
    FIGURE_ROUNDED_SQUARE,
    FIGURE_POLYGON,
    FIGURE_HEART,
    FIGURE_CUSPED_HEART, // its halves meet at a tangent
    FIGURE_COUNT,
} figure;

extern const char *const figure_names[FIGURE_COUNT];

typedef struct {
    spot place;
    double radius, along; // `along` is the length of the centre line up to here
} stroke_knot;

typedef struct {
    stroke_knot *knots;
    int count, side; // it lies in a square of this side
    bool closed, round_ends;
    double mitre;    // how many radii a pointed join reaches, or 0 for round joins
    double softness; // the width of its edge; 0 is hard
} stroke;

typedef struct {
    rbar_image image;
    double *along; // for each pixel, at the nearest point of the centre line or its extension
} silhouette;

// At a random angle, with random ends and edges. `girth` runs from 0 for thin to 1 for thick.
stroke random_stroke(figure which, int side, double girth);
stroke straight_stroke(spot from, spot to, double radius, int side);
double stroke_length(const stroke *line);

silhouette silhouette_of(const stroke *line);
double along_at(silhouette shape, int x, int y);

// These add to a picture's alpha.
void add_stroke(rbar_image picture, stroke line);
void add_disc(rbar_image picture, spot centre, double radius);

rbar_image random_blobs(int width, int height);

// Both from 0 to 1.
void paint_grey(rbar_image picture, int x, int y, double grey, double alpha);
double opacity_at(rbar_image picture, int x, int y);

rbar_bar_desc bar_with_mask(rbar_image mask);
rbar_bar_desc bar_following(rbar_image mask);
const rbar_point *case_point(spot place);

// Of the size of picture_of_bar().
rbar_image written_mask(const rbar_bar_desc *desc, rbar_format format);
double order_at(rbar_image mask, int x, int y);
double order_near(rbar_image mask, spot place);

#endif
