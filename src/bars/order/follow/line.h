// One centre line while it is being made, and the steps that make it.
#ifndef RBAR_BARS_LINE_H
#define RBAR_BARS_LINE_H

#include "bars/order/follow/strokes.h"

typedef struct {
    stroke_set *set;
    stroke_point *points;
    int32_t count;
    bool closed;
} stroke_line;

typedef enum {
    STROKE_LOOP,
    STROKE_TRUNK,  // has two ends
    STROKE_BRANCH, // has one, its last
} stroke_type;

// Beyond its ends, an open line stops and a closed one goes round.
static inline stroke_point *line_at(const stroke_line *line, int32_t i) {
    if (i >= 0 && i < line->count)
        return &line->points[i];
    return &line->points[line->closed ? (i % line->count + line->count) % line->count
                                      : clampi(i, 0, line->count - 1)];
}

static inline double grain_of(const stroke_line *line) {
    return line->set->shape->grain;
}

// Clockwise, by degrees.
static inline vec2 turned_by(vec2 heading, double angle) {
    const vec2 turn = rbar_priv_heading(angle);
    return vec2_sub(vec2_scale(vec2_turn(heading), turn.x), vec2_scale(heading, turn.y));
}

static inline stroke_section section_at(const stroke_line *line, const stroke_point *on) {
    return rbar_priv_section(line->set->shape, on->point, on->heading, 1.5 * on->radius + 2);
}

static inline void reverse_points(stroke_point *points, int32_t count) {
    for (int32_t i = 0, j = count - 1; i < j; i++, j--) {
        const stroke_point point = points[i];
        points[i] = points[j];
        points[j] = point;
    }
}

// The curvature of the circle through three points.
static inline double bend_through(vec2 a, vec2 b, vec2 c) {
    const vec2 in = vec2_sub(b, a), out = vec2_sub(c, b);
    const double sides = vec2_length(in) * vec2_length(out) * vec2_length(vec2_add(in, out));
    return sides > 0 ? 2 * vec2_cross(in, out) / sides : 0;
}

// Adds the first `count` nodes of the path as a line, measured from 0. Returns its first point.
stroke_point *rbar_priv_add_stroke(stroke_set *set, const int32_t *path, int32_t count,
                                   stroke_type type);

// Sets the places, headings and bends from the rough points.
void rbar_priv_smooth_line(const stroke_line *line);

// Adds rough points after the last, up to the end of the stroke.
void rbar_priv_extend_line(stroke_line *line);

// Corrects the places and headings near the tip of a smooth line. The next point is tip[inward].
void rbar_priv_true_end(const stroke_line *line, stroke_point *tip, int inward);

// Moves the rough points of a smooth line out into its sharp corners. Each corner gets two of them:
// one ends a leg, and the other starts the next.
void rbar_priv_sharpen_corners(const stroke_line *line);

// Turns the front through each corner of a measured line, so that it does not jump.
void rbar_priv_round_corners(const stroke_line *line);

#endif
