#include "text/pen.h"

#include <math.h>

#include "core/memory.h"

enum {
    MAX_ARC_PIECES = 128
};

typedef struct unit_arc {
    rbar_point points[MAX_ARC_PIECES + 1];
    int pieces;
} unit_arc;

static rbar_point moved(rbar_point from, rbar_point direction, float distance) {
    return (rbar_point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static rbar_point quarter_turned(rbar_point v) {
    return (rbar_point){-v.y, v.x};
}

static rbar_point opposite(rbar_point v) {
    return (rbar_point){-v.x, -v.y};
}

static float dot(rbar_point a, rbar_point b) {
    return a.x * b.x + a.y * b.y;
}

float rbar_priv_distance_between(rbar_point a, rbar_point b) {
    const rbar_point step = moved(b, a, -1);
    return sqrtf(dot(step, step));
}

static rbar_point heading(rbar_point from, rbar_point to) {
    const float length = rbar_priv_distance_between(from, to);
    return (rbar_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

// The shorter way between two unit vectors. Halving angles takes only square roots, which are the
// same on every machine.
static void arc_between(rbar_point from, rbar_point to, float radius, unit_arc *arc) {
    arc->pieces = 1;
    float cosine = sqrtf((1 + dot(from, to)) / 2); // of half a piece's angle
    for (; radius * (1 - cosine) > CURVE_TOLERANCE && arc->pieces < MAX_ARC_PIECES;
         arc->pieces *= 2)
        cosine = sqrtf((1 + cosine) / 2);
    arc->points[0] = from;
    arc->points[arc->pieces] = to;
    for (int step = arc->pieces / 2; step > 0; step /= 2) {
        for (int i = step; i < arc->pieces; i += 2 * step)
            arc->points[i] = heading(opposite(arc->points[i - step]), arc->points[i + step]);
    }
}

static void put_triangle(round_pen *pen, rbar_point a, rbar_point b, rbar_point c) {
    if (pen->vertex_count + 3 > pen->vertex_room) {
        const size_t room = 2 * pen->vertex_room + 1024;
        rbar_vertex *grown = rbar_priv_resize(
            pen->context, pen->vertices, pen->vertex_count * sizeof *grown, room * sizeof *grown);
        if (!grown) {
            pen->out_of_memory = true;
            return;
        }
        pen->vertices = grown;
        pen->vertex_room = room;
    }
    const rbar_point corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        pen->vertices[pen->vertex_count++] =
            (rbar_vertex){.x = corners[i].x, .y = corners[i].y, .color = {1, 1, 1, 1}};
}

static void put_wedge(round_pen *pen, rbar_point from, rbar_point to) {
    unit_arc arc;
    arc_between(from, to, pen->radius, &arc);
    for (int i = 0; i < arc.pieces; i++)
        put_triangle(pen, pen->at, moved(pen->at, arc.points[i], pen->radius),
                     moved(pen->at, arc.points[i + 1], pen->radius));
}

static void put_dot(round_pen *pen) {
    rbar_point from = {1, 0};
    for (int quarter = 0; quarter < 4; quarter++, from = quarter_turned(from))
        put_wedge(pen, from, quarter_turned(from));
}

// Each half of a line is a quad of its own, so that it shares whole edges with the joints.
static void put_half_line(round_pen *pen, rbar_point to, rbar_point last_side, rbar_point side) {
    if (dot(last_side, side) > 0)
        put_wedge(pen, last_side, side);
    const rbar_point far_corner = moved(to, side, pen->radius);
    put_triangle(pen, pen->at, moved(pen->at, side, pen->radius), far_corner);
    put_triangle(pen, pen->at, far_corner, to);
}

void rbar_priv_pen_start(round_pen *pen, rbar_point at) {
    pen->at = at;
    pen->side = (rbar_point){0, 0};
}

void rbar_priv_pen_line(round_pen *pen, rbar_point to) {
    if (rbar_priv_distance_between(pen->at, to) < CURVE_TOLERANCE)
        return;
    const rbar_point side = quarter_turned(heading(pen->at, to));
    if (dot(pen->side, side) <= 0)
        put_dot(pen);
    put_half_line(pen, to, pen->side, side);
    put_half_line(pen, to, opposite(pen->side), opposite(side));
    pen->at = to;
    pen->side = side;
}

void rbar_priv_pen_round_corner(round_pen *pen, rbar_point corner, rbar_point next, float reach) {
    if (reach < CURVE_TOLERANCE) {
        rbar_priv_pen_line(pen, corner);
        return;
    }
    const rbar_point in = heading(pen->at, corner), out = heading(corner, next);
    const float sine = dot(quarter_turned(in), out);
    if (fabsf(sine) < 1e-3F) {
        rbar_priv_pen_line(pen, corner);
        return;
    }
    // Its sign says on which side of the stroke the centre lies.
    const float radius = reach * (1 + dot(in, out)) / sine;
    const rbar_point center = moved(moved(corner, in, -reach), quarter_turned(in), radius);
    unit_arc arc;
    arc_between(quarter_turned(in), quarter_turned(out), fabsf(radius), &arc);
    for (int i = 0; i <= arc.pieces; i++)
        rbar_priv_pen_line(pen, moved(center, arc.points[i], -radius));
}

void rbar_priv_pen_finish(round_pen *pen) {
    put_dot(pen);
}
