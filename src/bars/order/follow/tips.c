// A corner's tip is the last place, going outward, where a pen of the stroke's radius fits. That
// holds for round and pointed joins, and for a heart's cusps.
#include "bars/order/follow/tips.h"

#define FARTHEST_TIP 8.0     // in radii, from the ridge
#define LEAST_NARROWING 0.04 // a spur that narrows more slowly is the stem of a fork
#define LEAST_DEPTH 1.04     // in radii, from the tip to the inner side; a turn of 32° has that

// The mean over a stretch of each leg, or 0 if neither is plain there.
static double radius_of_legs(const stroke_line *line, const line_corner *corner) {
    double sum = 0;
    int count = 0;
    for (int32_t out = corner->span; out <= 2 * corner->span; out++) {
        for (int way = -1; way <= 1; way += 2) {
            const stroke_point *on = line_at(line, corner->apex + way * out);
            const bool counts = on->is_centred && on->node != NO_NODE;
            sum += counts ? on->radius : 0;
            count += counts;
        }
    }
    return count ? sum / count : 0;
}

// The distance to the outline on the side that a heading points to, or `most` if that is less.
static double room_ahead(const silhouette *shape, vec2 from, vec2 heading, double most) {
    for (int angle = -90; angle <= 90; angle += 15)
        most = rbar_priv_room_toward(shape, from, turned_by(heading, angle), most);
    return most;
}

static vec2 walk_to_tip(const stroke_line *line, const line_corner *corner) {
    const silhouette *shape = line->set->shape;
    const vec2 outward = corner->outward;
    const double pen = maxd(corner->radius - shape->grain, 0), step = 0.25 + pen / 16;
    vec2 tip = line_at(line, corner->apex)->point, place = tip;
    double least = INFINITY, room = INFINITY;
    for (int n = 0; room > pen && n * step < FARTHEST_TIP * pen + 2; n++) {
        const stroke_section section = rbar_priv_section(shape, place, outward, 2.5 * pen + 1);
        place = section.is_whole ? section.middle : place;
        const double before = room;
        room = room_ahead(shape, place, outward, 4 * pen + 2);
        const double cost = maxd(room, pen) + LEAST_NARROWING * n * step;
        if (cost < least) {
            least = cost;
            tip =
                vec2_sub(place, vec2_scale(outward, step * maxd(pen - room, 0) / (before - room)));
        }
        place = vec2_add(place, vec2_scale(outward, step));
    }
    return tip;
}

// From the tip to the notch between the legs. A ray can miss a narrow notch, so it goes no further
// than the ridge's discs reach.
static double depth_of(const stroke_line *line, const line_corner *corner) {
    double reach = 0;
    for (int32_t i = corner->apex - corner->span / 2; i <= corner->apex + corner->span / 2; i++) {
        if (line_at(line, i)->node == NO_NODE)
            continue;
        const ridge_node *node = &line->set->graph->nodes[line_at(line, i)->node];
        const vec2 to_tip = vec2_sub(corner->tip, node_point(node));
        reach = maxd(reach, vec2_dot(to_tip, corner->outward) + node->radius);
    }
    return rbar_priv_room_toward(line->set->shape, corner->tip, vec2_scale(corner->outward, -1),
                                 reach + 0.5);
}

bool rbar_priv_find_tip(const stroke_line *line, line_corner *corner) {
    const double radius = corner->radius = radius_of_legs(line, corner);
    if (radius == 0)
        return false;
    corner->tip = walk_to_tip(line, corner);
    const double depth = depth_of(line, corner);
    corner->overlap = sqrt(maxd(depth * depth - radius * radius, 0));
    return depth > LEAST_DEPTH * radius + 2.3 * grain_of(line);
}
