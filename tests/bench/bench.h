// A work is a picture to draw. A peer is a library, with one or more methods for each work that it
// can do. To add either, see the tables in works.c.
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <stdbool.h>
#include <stdint.h>

#include "radialbar.h"

typedef struct {
    const char *name;
    // How far a peer's picture may be from ours, in 255ths of a premultiplied channel: at its worst
    // pixel, and on average over the pixels that either has drawn.
    int worst_tolerance;
    double mean_tolerance;
} work;

// One frame. The pixels are packed and premultiplied, and hold the frame before.
typedef struct {
    uint8_t *pixels;
    int size;
} canvas;

typedef struct {
    const work *work;
    const char *name;
    void *(*prepare)(canvas frame);
    void (*draw)(void *prepared, double fill); // clears the frame first
    void (*release)(void *prepared);
} method;

typedef struct {
    const char *name;
    const char *(*describe)(void); // its version, and whatever else decides its speed
    bool blue_first;               // its bytes are B, G, R, A
    const method *methods;         // up to one without a work
} peer;

extern const work *const works[]; // up to NULL
extern const peer *const peers[]; // up to NULL; ours comes first

extern const peer radialbar_peer, cairo_peer;

// A track and an arc, clockwise from 12 o'clock. The lengths are shares of the size.
extern const work ring_work;
#define RING_RADIUS 0.48
#define RING_THICKNESS 0.12
#define RING_COLOR ((rbar_color){0.2f, 0.8f, 0.4f, 1})
#define RING_TRACK ((rbar_color){0.2f, 0.2f, 0.2f, 1})

// These end the program on failure.
void require(bool condition, const char *complaint);
void *allocate(size_t size); // zeroed

#endif
