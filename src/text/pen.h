// A round pen, whose strokes become opaque triangles.
#ifndef RBAR_TEXT_PEN_H
#define RBAR_TEXT_PEN_H

#include "radialbar/mesh.h"

// How far, in pixels, the straight pieces of a curve may stray from it.
#define CURVE_TOLERANCE 0.02F

// Start with only `context` and `radius` set, and release `vertices` at the end.
typedef struct round_pen {
    const rbar_context *context;
    float radius;
    rbar_point at;
    rbar_point side; // the unit vector across the last line, or zero at the start of a stroke
    rbar_vertex *vertices;
    size_t vertex_count, vertex_room;
    bool out_of_memory;
} round_pen;

float rbar_priv_distance_between(rbar_point a, rbar_point b);

void rbar_priv_pen_start(round_pen *pen, rbar_point at);

void rbar_priv_pen_line(round_pen *pen, rbar_point to);

// Goes towards `corner`, and turns towards `next` on an arc that begins and ends `reach` from it.
void rbar_priv_pen_round_corner(round_pen *pen, rbar_point corner, rbar_point next, float reach);

// Ends the stroke. One without a line is a dot.
void rbar_priv_pen_finish(round_pen *pen);

#endif
