// Builds a figure from moves, lines, curves and arcs.
#ifndef RBAR_SCENE_SHAPES_TRACING_H
#define RBAR_SCENE_SHAPES_TRACING_H

#include "bars/mask/figure.h"

// Start with zeros. Without `curves`, they are only counted and measured.
typedef struct {
    figure_curve *curves;
    size_t count;
    local_box bounds;
    vec2 start, at;     // of the open loop
    bool leaves_a_line; // some loop does not lie on one straight line
} figure_tracing;

// A part of an ellipse, as SVG gives it.
typedef struct {
    vec2 radii;
    double tilt; // in degrees
    bool is_large, is_clockwise;
    vec2 to;
} traced_arc;

// Closes the open loop first.
void rbar_priv_trace_move(figure_tracing *tracing, vec2 to);

void rbar_priv_trace_line(figure_tracing *tracing, vec2 to);
void rbar_priv_trace_curve(figure_tracing *tracing, vec2 first, vec2 second, vec2 to);
void rbar_priv_trace_arc(figure_tracing *tracing, const traced_arc *arc);

bool rbar_priv_tracing_has_area(const figure_tracing *tracing);

#endif
