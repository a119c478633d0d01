// Makes a line from a path of ridge cells, and measures it.
#include "bars/order/follow/line.h"

// A ridge runs through whole cells. Where the stroke has two plain sides, they tell its middle
// better. A middle far from the ridge is that of a bump, a corner or a fork.
static void centre(const stroke_line *line) {
    for (stroke_point *on = line->points; on < line->points + line->count; on++) {
        const stroke_section section = section_at(line, on);
        const double off = vec2_cross(on->heading, vec2_sub(section.middle, on->rough));
        const double slack = 0.75 + grain_of(line) / 2 + on->radius / 16;
        on->is_centred = section.is_whole && fabs(off) < slack &&
                         fabs(section.radius - on->radius) < slack &&
                         is_solid(line->set->shape, section.middle);
        if (!on->is_centred)
            continue;
        on->rough = vec2_add(on->rough, vec2_scale(vec2_turn(on->heading), off));
        on->radius = (float)section.radius;
    }
}

// The part of a line from one point to the next corner, or to its end.
static stroke_line leg_from(const stroke_line *line, int32_t first) {
    stroke_line leg = {line->set, line->points + first, 1, false};
    while (first + leg.count < line->count && !leg.points[leg.count - 1].ends_leg)
        leg.count++;
    leg.closed = line->closed && !leg.points[leg.count - 1].ends_leg;
    return leg;
}

// A loop that has corners is made to begin at one.
static void begin_at_corner(const stroke_line *line) {
    const int32_t before = leg_from(line, 0).count;
    reverse_points(line->points, before);
    reverse_points(line->points + before, line->count - before);
    reverse_points(line->points, line->count);
}

static void smooth_legs(const stroke_line *line, stroke_type type) {
    for (int32_t first = 0; first < line->count;) {
        const stroke_line leg = leg_from(line, first);
        rbar_priv_smooth_line(&leg);
        if (type != STROKE_LOOP && first + leg.count == line->count)
            rbar_priv_true_end(&leg, &leg.points[leg.count - 1], -1);
        if (type == STROKE_TRUNK && first == 0)
            rbar_priv_true_end(&leg, leg.points, 1);
        first += leg.count;
    }
}

static void measure(const stroke_line *line) {
    double length = 0;
    for (int32_t i = 0; i < line->count; i++) {
        line->points[i].measure = length;
        length += vec2_length(vec2_sub(line_at(line, i + 1)->point, line->points[i].point));
    }
    for (int32_t i = 0; i < line->count && line->closed; i++)
        line->points[i].loop = length;
}

static stroke_line rough_line(stroke_set *set, const int32_t *path, int32_t count,
                              stroke_type type) {
    stroke_line line = {set, set->points + set->count, count, type == STROKE_LOOP};
    for (int32_t i = 0; i < count; i++) {
        const ridge_node *node = &set->graph->nodes[path[i]];
        line.points[i] =
            (stroke_point){.rough = node_point(node), .radius = node->radius, .node = path[i]};
    }
    if (type != STROKE_LOOP)
        rbar_priv_extend_line(&line);
    if (type == STROKE_TRUNK) {
        reverse_points(line.points, line.count);
        rbar_priv_extend_line(&line);
        reverse_points(line.points, line.count);
    }
    for (int32_t i = 0; i < line.count; i++)
        line.points[i].line = set->count;
    set->count += line.count;
    return line;
}

stroke_point *rbar_priv_add_stroke(stroke_set *set, const int32_t *path, int32_t count,
                                   stroke_type type) {
    stroke_line line = rough_line(set, path, count, type);
    rbar_priv_smooth_line(&line);
    centre(&line);
    rbar_priv_sharpen_corners(&line);
    if (line.closed)
        begin_at_corner(&line);
    smooth_legs(&line, type);
    measure(&line);
    rbar_priv_round_corners(&line);
    return line.points;
}
