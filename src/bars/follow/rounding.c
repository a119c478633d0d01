// All of the wedge outside a sharp corner is nearest to its tip, and would fill at once. So the
// line takes a small arc there, over which the front swings round, while it measures the legs'
// length.
#include "bars/follow/line.h"

// How far from a tip the arc may begin, as a share of the line's length. The order in the wedge is
// off by as much.
#define LONGEST_CUT 0.01

// Along the line, the shorter way round.
static double measure_between(const stroke_line *line, int32_t a, int32_t b) {
    const double length = fabs(line_at(line, a)->measure - line_at(line, b)->measure);
    return line->closed ? mind(length, line->points->loop - length) : length;
}

// The farthest point from a tip that is in its corner and within the cut, which shrinks to suit.
static int32_t end_of_arc(const stroke_line *line, int32_t tip, int way, double *cut) {
    int32_t end = tip + way;
    while (line_at(line, end + way)->is_in_corner && measure_between(line, tip, end + way) < *cut)
        end += way;
    *cut = mind(*cut, measure_between(line, tip, end + way));
    return end;
}

static void round_corner(const stroke_line *line, int32_t i, double longest_cut) {
    const stroke_point tip = *line_at(line, i);
    const vec2 in = tip.heading, out = line_at(line, i + 1)->heading;
    const double bearing = rbar_priv_bearing((vec2){vec2_cross(in, out), -vec2_dot(in, out)});
    const double turn = bearing > 180 ? bearing - 360 : bearing, side = turn < 0 ? -1 : 1;
    const vec2 half = rbar_priv_heading(clampd(fabs(turn), 1, 179) / 2);
    const double tangent = half.x / -half.y;

    // At the most, the front pivots about the notch between the legs.
    double cut = mind(longest_cut, tip.radius * mind(tangent, 2));
    const int32_t from = end_of_arc(line, i, -1, &cut), to = end_of_arc(line, i + 1, 1, &cut);
    const double radius = maxd(cut / tangent, 1e-3);
    const vec2 pivot = vec2_add(vec2_sub(tip.point, vec2_scale(in, cut)),
                                vec2_scale(vec2_turn(in), side * radius));
    for (int32_t n = from; n <= to; n++) {
        stroke_point *on = line_at(line, n);
        const double share = (n - from + 0.5) / (to - from + 1);
        on->heading = turned_by(in, turn * share);
        const vec2 outward = vec2_scale(vec2_turn(on->heading), -side);
        on->point = vec2_add(pivot, vec2_scale(outward, radius));
        on->bend = side / radius;
        on->measure = tip.measure + cut * (2 * share - 1);
        // The points crowd together, so each starts to spread from further out in its own wedge.
        const vec2 start = vec2_add(on->point, vec2_scale(outward, 0.7 * tip.radius));
        on->rough = is_solid(line->set->shape, start) ? start : on->rough;
    }
}

void rbar_priv_round_corners(const stroke_line *line) {
    const double longest_cut = LONGEST_CUT * line->points[line->count - 1].measure;
    for (int32_t i = 0; i < line->count; i++)
        if (line->points[i].ends_leg)
            round_corner(line, i, longest_cut);
}
