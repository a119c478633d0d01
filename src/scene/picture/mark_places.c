#include "scene/picture/mark_places.h"

static vec2 unsigned_parts(vec2 vector) {
    return (vec2){fabs(vector.x), fabs(vector.y)};
}

// From the pivot to the label's centre. In a hole, its farthest corner lies on the circle that the
// gap leaves: with d the unsigned direction and h the half size, |r d + h| = radius.
static vec2 ideal_center(const label_ground *ground, const mark_label *mark) {
    const double depth = vec2_dot(unsigned_parts(mark->away), mark->half);
    if (!ground->is_hole)
        return vec2_add(mark->end, vec2_scale(mark->away, ground->gap + depth));
    const double radius = -vec2_dot(mark->end, mark->away) - ground->gap;
    const double square = radius * radius + depth * depth - vec2_dot(mark->half, mark->half);
    return vec2_scale(mark->away, -maxd(sqrt(maxd(square, 0)) - depth, 0));
}

// The distance from the bar to a label with this centre, or less.
static double clearance(const label_ground *ground, const mark_label *mark, vec2 center) {
    if (ground->is_hole)
        return -vec2_dot(mark->end, mark->away) -
               vec2_length(vec2_add(unsigned_parts(center), mark->half));
    return vec2_dot(vec2_sub(center, mark->end), mark->away) -
           vec2_dot(unsigned_parts(mark->away), mark->half);
}

// A label slides in from the picture's edge, as long as it still lies beside its mark.
bool rbar_priv_place_mark_label(const label_ground *ground, const mark_label *mark, vec2 up,
                                vec2 *center) {
    const vec2 half = mark->half;
    const mark_label now = {mark->fill, turned(mark->end, up), turned(mark->away, up), half};
    const vec2 ideal = vec2_add(ground->pivot, ideal_center(ground, &now));
    const vec2 last = vec2_sub(ground->picture, half);
    *center = (vec2){clampd(ideal.x, half.x, last.x), clampd(ideal.y, half.y, last.y)};
    const vec2 slide = unsigned_parts(vec2_sub(*center, ideal));
    const vec2 offset = vec2_sub(*center, ground->pivot);
    const bool is_past_the_middle = ground->is_hole && vec2_dot(offset, now.away) > -half.y;
    return last.x >= half.x && last.y >= half.y && slide.x <= half.x + half.y &&
           slide.y <= half.y + 1 && !is_past_the_middle &&
           clearance(ground, &now, offset) >= 0.7 * ground->gap;
}
