// A ridge stops a radius short of a square end. The line goes on, midway between the stroke's
// sides, for as long as they keep their distance.
#include "bars/order/follow/line.h"

// The way on from a rough line's end, bending as its last two chords of `pace` points do.
static vec2 onward(const stroke_line *line, int pace) {
    const stroke_point *last = &line->points[line->count - 1];
    const vec2 behind = last[-mini(pace, line->count - 1)].rough,
               chord = vec2_unit(vec2_sub(last->rough, behind));
    if (line->count <= 2 * pace)
        return chord;
    return vec2_unit(
        vec2_lerp(chord, vec2_unit(vec2_sub(behind, last[(ptrdiff_t)-2 * pace].rough)), -0.4));
}

static void run_on(stroke_line *line, int pace) {
    const stroke_point last = line->points[line->count - 1];
    const double most = 1.5 * last.radius + 1;
    const double narrowest = 0.93 * last.radius - grain_of(line) / 2;
    for (int steps = 0; steps < 2 * most && line->count > 2 && line->set->spare > 0; steps++) {
        const vec2 heading = onward(line, pace);
        const vec2 ahead = vec2_add(line->points[line->count - 1].rough, heading);
        const stroke_section section = rbar_priv_section(line->set->shape, ahead, heading, most);
        const double off = vec2_cross(heading, vec2_sub(section.middle, ahead));
        const vec2 centred =
            vec2_add(ahead, vec2_scale(vec2_turn(heading), clampd(off / 2, -0.4, 0.4)));
        if (!section.is_whole || section.radius < narrowest || !is_solid(line->set->shape, centred))
            return;
        line->points[line->count++] =
            (stroke_point){.rough = centred, .radius = last.radius, .node = NO_NODE};
        line->set->spare--;
    }
}

// A round cap narrows so slowly at first that the line runs on past its centre.
static void leave_cap(stroke_line *line, int pace) {
    const stroke_point *last = &line->points[line->count - 1];
    const double radius = last->radius;
    const double room =
        rbar_priv_room_toward(line->set->shape, last->rough, onward(line, pace), radius);
    for (int back = (int)(radius - room); back > 0 && room > radius / 3 && last->node == NO_NODE;
         back--, last--) {
        line->count--;
        line->set->spare++;
    }
}

void rbar_priv_extend_line(stroke_line *line) {
    const int pace = (int)(2.5 + 2 * grain_of(line) + line->points[line->count - 1].radius / 2);
    run_on(line, pace);
    leave_cap(line, pace);
}
