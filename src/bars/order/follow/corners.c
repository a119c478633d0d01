// A ridge cuts across a sharp corner, since the stroke is at its thickest inside it. There the line
// is laid anew, as two legs that run on to the corner's tip.
#include "bars/order/follow/tips.h"

#define LEAST_TURN 0.3    // as the distance between two headings, which is nearly the angle
#define LONGEST_MITRE 4.0 // in radii; a longer spike is a branch
#define MITRE_MARGIN 1.5

// How a leg runs on to the tip: a parabola.
typedef struct {
    int32_t from; // the last point that stays as it is
    int away;     // the step from there that leads away from the corner
    vec2 start, tip;
    vec2 sag; // from the middle of its chord to its control point
} leg_end;

static vec2 leg_at(const leg_end *leg, double t) {
    return vec2_add(vec2_lerp(leg->start, leg->tip, t), vec2_scale(leg->sag, 2 * t * (1 - t)));
}

static vec2 arrival_of(const leg_end *leg) {
    return vec2_unit(vec2_sub(vec2_sub(leg->tip, leg->start), vec2_scale(leg->sag, 2)));
}

static int32_t span_at(const stroke_line *line, int32_t i) {
    return (int32_t)(2 + grain_of(line) + 1.5 * line_at(line, i)->radius);
}

// It points away from the inside of a bend, and its length is about the angle turned.
static vec2 turn_at(const stroke_line *line, int32_t i) {
    const int32_t span = span_at(line, i);
    if (!line->closed && (i < span || i + span >= line->count))
        return (vec2){0, 0};
    const vec2 here = line_at(line, i)->point;
    return vec2_add(vec2_unit(vec2_sub(here, line_at(line, i - span)->point)),
                    vec2_unit(vec2_sub(here, line_at(line, i + span)->point)));
}

static bool is_apex(const stroke_line *line, int32_t i) {
    const double turn = vec2_length(turn_at(line, i));
    if (turn < LEAST_TURN)
        return false;
    for (int32_t out = 1; out <= span_at(line, i); out++)
        if (vec2_length(turn_at(line, i - out)) >= turn ||
            vec2_length(turn_at(line, i + out)) > turn)
            return false;
    return true;
}

// Bends the leg as the circle does that passes through the tip and the leg's plain part.
static void aim(leg_end *leg, const stroke_line *line, const line_corner *corner) {
    const int32_t most = (int32_t)(2 + 4 * grain_of(line) + 2.25 * corner->radius);
    int32_t back = 2;
    while (back < most && line_at(line, leg->from + (back + 1) * leg->away)->is_centred)
        back++;
    const vec2 behind = line_at(line, leg->from + back * leg->away)->rough;
    const vec2 chord = vec2_sub(corner->tip, leg->start);
    const double bend = back > most / 2 ? bend_through(behind, leg->start, corner->tip) : 0;
    leg->tip = corner->tip;
    leg->sag = vec2_scale(vec2_turn(chord), clampd(-bend * vec2_length(chord) / 4, -0.4, 0.4));
    // At a cusp it must not cross over to the other leg's side.
    const double inward = 2 * vec2_cross(corner->outward, leg->sag),
                 room = vec2_cross(corner->outward, chord);
    if (inward * room > 0 && fabs(inward) > fabs(room) / 2)
        leg->sag = vec2_scale(leg->sag, room / inward / 2);
}

// It starts where the leg is clear of the other, and so has both of its sides.
static leg_end leg_of(const stroke_line *line, const line_corner *corner, int away) {
    const double clear = corner->overlap + 0.15 * corner->radius + 0.6 * grain_of(line) + 0.8;
    int32_t from = corner->apex + 3 * away;
    while ((from - corner->apex) * away < 4 * corner->span &&
           vec2_length(vec2_sub(line_at(line, from)->rough, corner->tip)) < clear)
        from += away;
    return (leg_end){from, away, .start = line_at(line, from)->rough};
}

// Moves the tip until it is a radius from one leg's outer side.
static void square_to_side(const stroke_line *line, line_corner *corner, leg_end *leg) {
    aim(leg, line, corner);
    const vec2 side = vec2_turn(arrival_of(leg));
    const vec2 outer = vec2_scale(side, vec2_dot(side, corner->outward) < 0 ? -1 : 1);
    const double most = 1.5 * corner->radius, pen = corner->radius - grain_of(line) / 4;
    const double room = rbar_priv_room_toward(line->set->shape, corner->tip, outer, most);
    if (room < most)
        corner->tip = vec2_add(corner->tip, vec2_scale(outer, room - pen));
}

static bool stays_inside(const silhouette *shape, const leg_end *leg, double radius) {
    for (int i = 0; i <= 8; i++)
        if (shape->clearance[cell_at(&shape->grid, leg_at(leg, i / 8.0))] <
            maxd((radius - 1) / 2, 1))
            return false;
    return true;
}

// It points outward, and its length is twice the sine of half the angle turned.
static vec2 kink_of(const leg_end legs[2]) {
    return vec2_add(arrival_of(&legs[0]), arrival_of(&legs[1]));
}

// How far a pointed join reaches beyond the tip.
static double mitre_of(const leg_end legs[2], double radius) {
    const vec2 kink = kink_of(legs);
    return radius / sqrt(maxd(1 - vec2_dot(kink, kink) / 4, 1 / (LONGEST_MITRE * LONGEST_MITRE)));
}

// Whether the stroke goes on at its width, beyond where any join would end.
static bool is_fork(const silhouette *shape, const leg_end legs[2], double radius) {
    const vec2 outward = vec2_unit(kink_of(legs));
    const double beyond = mitre_of(legs, radius) + radius / 2 + shape->grain;
    const vec2 place = vec2_add(legs->tip, vec2_scale(outward, beyond));
    return rbar_priv_section(shape, place, outward, radius).radius > radius / 2;
}

// Settles the tip and the legs, and returns whether they meet in a corner.
static bool join_legs(const stroke_line *line, line_corner *corner, leg_end legs[2]) {
    const vec2 between = vec2_lerp(legs[0].start, legs[1].start, 0.5);
    for (int round = 0; round < 6; round++) {
        square_to_side(line, corner, &legs[round % 2]);
        corner->outward = vec2_unit(vec2_sub(corner->tip, between));
    }
    for (int n = 0; n < 2; n++) {
        aim(&legs[n], line, corner);
        if (!stays_inside(line->set->shape, &legs[n], corner->radius))
            return false;
    }
    return vec2_length(kink_of(legs)) > LEAST_TURN + 2 * grain_of(line) / corner->radius &&
           !is_fork(line->set->shape, legs, corner->radius);
}

static void lay_leg(const stroke_line *line, const leg_end *leg, int32_t to, double radius) {
    for (int32_t i = to; i != leg->from; i += leg->away) {
        stroke_point *on = line_at(line, i);
        on->rough = leg_at(leg, (double)(i - leg->from) / (to - leg->from));
        on->radius = (float)radius;
        on->is_centred = on->is_in_corner = true;
    }
}

static void lay_corner(const stroke_line *line, const leg_end legs[2], double radius) {
    const int32_t middle = legs[0].from + (legs[1].from - legs[0].from) / 2;
    const double mitre = MITRE_MARGIN * mitre_of(legs, radius);
    for (int n = 0; n < 2; n++) {
        lay_leg(line, &legs[n], middle + n, radius);
        line_at(line, middle + n)->mitre = (float)mitre;
    }
    line_at(line, middle)->ends_leg = true;
}

void rbar_priv_sharpen_corners(const stroke_line *line) {
    // The points that no corner has taken. A loop's first corner may reach round its start.
    const int32_t overhang = line->closed ? line->count / 4 : 0;
    int32_t first = -overhang, last = line->count - 1 + overhang;
    for (int32_t i = 0; i < line->count; i = maxi(i + 1, first)) {
        if (!is_apex(line, i))
            continue;
        line_corner corner = {i, span_at(line, i), .outward = vec2_unit(turn_at(line, i))};
        if (!rbar_priv_find_tip(line, &corner))
            continue;
        leg_end legs[2] = {leg_of(line, &corner, -1), leg_of(line, &corner, 1)};
        const int32_t end = mini(last, legs[0].from + line->count);
        if (legs[0].from < first || legs[1].from > end || !join_legs(line, &corner, legs))
            continue;
        lay_corner(line, legs, corner.radius);
        first = legs[1].from;
        last = end;
    }
}
