// The ring as Cairo draws it, for the benchmark and for the program that it runs.
#ifndef TESTS_BENCH_CAIRO_RING_H
#define TESTS_BENCH_CAIRO_RING_H

#include <cairo.h>

#include "bench/scenes.h"

typedef struct {
    cairo_t *cairo;
    ring_style style;
    bool strokes;              // rather than filling outlines
    cairo_pattern_t *gradient; // in the surface's pixels
} cairo_ring;

// Draws over the square of this size that has its corner at the origin.
void draw_cairo_ring(const cairo_ring *ring, int size, double fill);

#endif
