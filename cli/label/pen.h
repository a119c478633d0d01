// A round pen, whose strokes become opaque triangles.
#ifndef CLI_LABEL_PEN_H
#define CLI_LABEL_PEN_H

#include "radialbar.h"

// How far, in pixels, the straight pieces of a curve may stray from it.
#define CURVE_TOLERANCE 0.02F

// Start with only `radius` set, and free `vertices` at the end.
typedef struct round_pen {
    float radius;
    rbar_point at;
    rbar_point side; // the unit vector across the last line, or zero at the start of a stroke
    rbar_vertex *vertices;
    size_t vertex_count, vertex_room;
    bool out_of_memory;
} round_pen;

float distance_between(rbar_point a, rbar_point b);

void pen_start(round_pen *pen, rbar_point at);

void pen_line(round_pen *pen, rbar_point to);

// Goes towards `corner`, and turns towards `next` on an arc that begins and ends `reach` from it.
void pen_round_corner(round_pen *pen, rbar_point corner, rbar_point next, float reach);

// Ends the stroke. One without a line is a dot.
void pen_finish(round_pen *pen);

#endif
