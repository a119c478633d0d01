#include "scene/shapes/tracing.h"

#define NO_LENGTH 1e-9
#define WIDEST_ARC 22.5 // in degrees, for one curve to stay within 1e-7 of the radius

static void include_point(figure_tracing *tracing, const figure_curve *curve, double t) {
    if (t > 0 && t < 1)
        tracing->bounds = box_including(tracing->bounds, curve_point(curve, t));
}

// Includes the points at which one coordinate, whose four values these are, turns back.
static void include_turns(figure_tracing *tracing, const figure_curve *curve, const double *v) {
    const double a = v[3] - v[0] + 3 * (v[1] - v[2]), b = v[0] - 2 * v[1] + v[2], c = v[1] - v[0];
    if (b * b < a * c)
        return;
    // The roots of a t^2 + 2 b t + c, in the form that survives a tiny `a`.
    const double root = sqrt(b * b - a * c), q = b < 0 ? root - b : -root - b;
    include_point(tracing, curve, a != 0 ? q / a : 0);
    include_point(tracing, curve, q != 0 ? c / q : 0);
}

static bool is_turn(vec2 origin, vec2 one, vec2 other) {
    const vec2 a = vec2_sub(one, origin), b = vec2_sub(other, origin);
    return fabs(vec2_cross(a, b)) > NO_LENGTH * vec2_length(a) * vec2_length(b);
}

void rbar_priv_trace_curve(figure_tracing *tracing, vec2 first, vec2 second, vec2 to) {
    const vec2 from = tracing->at, start = tracing->start;
    const figure_curve curve = {from, {first, second}, to};
    if (tracing->count == 0)
        tracing->bounds = (local_box){from, from};
    tracing->bounds = box_including(box_including(tracing->bounds, from), to);
    include_turns(tracing, &curve, (const double[]){from.x, first.x, second.x, to.x});
    include_turns(tracing, &curve, (const double[]){from.y, first.y, second.y, to.y});
    tracing->leaves_a_line |=
        is_turn(start, from, first) || is_turn(start, first, second) || is_turn(start, second, to);
    if (tracing->curves)
        tracing->curves[tracing->count] = curve;
    tracing->count++;
    tracing->at = to;
}

void rbar_priv_trace_line(figure_tracing *tracing, vec2 to) {
    if (to.x != tracing->at.x || to.y != tracing->at.y)
        rbar_priv_trace_curve(tracing, tracing->at, to, to);
}

void rbar_priv_trace_move(figure_tracing *tracing, vec2 to) {
    rbar_priv_trace_line(tracing, tracing->start);
    tracing->start = tracing->at = to;
}

// An ellipse's half axes, which take the unit circle to it.
typedef struct {
    vec2 x, y;
} ellipse_axes;

static vec2 on_ellipse(ellipse_axes axes, vec2 on_circle) {
    return vec2_add(vec2_scale(axes.x, on_circle.x), vec2_scale(axes.y, on_circle.y));
}

static void trace_sweep(figure_tracing *tracing, ellipse_axes axes, double start, double sweep,
                        vec2 end) {
    const int parts = maxi(ceil_to_int(fabs(sweep) / WIDEST_ARC), 1);
    const vec2 quarter = rbar_priv_heading(sweep / parts / 4);
    const double handle = -4.0 / 3 * quarter.x / quarter.y;
    vec2 before = rbar_priv_heading(start);
    for (int part = 1; part <= parts; part++) {
        const vec2 after = rbar_priv_heading(start + sweep * part / parts), from = tracing->at;
        const vec2 to =
            part == parts ? end : vec2_add(from, on_ellipse(axes, vec2_sub(after, before)));
        rbar_priv_trace_curve(
            tracing, vec2_add(from, on_ellipse(axes, vec2_scale(vec2_turn(before), handle))),
            vec2_sub(to, on_ellipse(axes, vec2_scale(vec2_turn(after), handle))), to);
        before = after;
    }
}

// Works where the ellipse is the unit circle. One that is too small to reach grows until it does.
void rbar_priv_trace_arc(figure_tracing *tracing, const traced_arc *arc) {
    const vec2 radii = {fabs(arc->radii.x), fabs(arc->radii.y)};
    const vec2 chord = vec2_sub(arc->to, tracing->at);
    if (mind(mind(radii.x, radii.y), vec2_length(chord)) < NO_LENGTH) {
        rbar_priv_trace_line(tracing, arc->to);
        return;
    }
    const vec2 right = vec2_turn(rbar_priv_heading(arc->tilt)), down = vec2_turn(right);
    const vec2 half = {vec2_dot(chord, right) / radii.x / 2, vec2_dot(chord, down) / radii.y / 2};
    const double growth = maxd(vec2_length(half), 1), sine = vec2_length(half) / growth;
    const double small = 2 * rbar_priv_bearing((vec2){sine, -sqrt(1 - sine * sine)});
    const double way = arc->is_clockwise ? 1 : -1;
    const double sweep = way * (arc->is_large ? 360 - small : small);
    // Halfway along, the arc runs parallel to its chord.
    const double middle = rbar_priv_bearing(half) - 90 * way;
    const ellipse_axes axes = {vec2_scale(right, radii.x * growth),
                               vec2_scale(down, radii.y * growth)};
    trace_sweep(tracing, axes, middle - sweep / 2, sweep, arc->to);
}

// A figure that is tiny beside its distance from the origin has lost its digits.
bool rbar_priv_tracing_has_area(const figure_tracing *tracing) {
    const vec2 size = box_size(tracing->bounds);
    return tracing->leaves_a_line &&
           mind(size.x, size.y) > NO_LENGTH * maxd(vec2_length(tracing->bounds.low), 1);
}
