// A ridge's cells zigzag, and a front across them would wobble by the stroke's whole width. So they
// are smoothed over about that width.
#include "bars/follow/strokes.h"

typedef struct {
    stroke_set *set;
    stroke_point *points;
    int32_t count;
    bool closed;
} stroke_line;

// The sum of the points before `end`, which on a closed line may lie a turn beyond either end.
static vec2 sum_before(const stroke_line *line, int32_t end) {
    const int turns = end < 0 ? -1 : end > line->count;
    const vec2 *sums = line->set->sums;
    return vec2_add(sums[end - turns * line->count], vec2_scale(sums[line->count], turns));
}

static int smoothing_reach(const stroke_line *line, int32_t i) {
    const int wanted = 2 + (int)(line->set->graph->nodes[line->points[i].node].radius / 2);
    return mini(wanted, line->closed ? line->count / 12 : line->count / 2);
}

// Toward the ends of an open line the window narrows, so that they stay where they are.
static void smooth(const stroke_line *line) {
    vec2 *sums = line->set->sums;
    sums[0] = (vec2){0, 0};
    for (int32_t i = 0; i < line->count; i++)
        sums[i + 1] = vec2_add(sums[i], line->points[i].point);
    for (int32_t i = 0; i < line->count; i++) {
        const int room = line->closed ? line->count : mini(i, line->count - 1 - i);
        const int reach = mini(smoothing_reach(line, i), room);
        const vec2 sum = vec2_sub(sum_before(line, i + reach + 1), sum_before(line, i - reach));
        line->points[i].point = vec2_scale(sum, 1.0 / (2 * reach + 1));
    }
}

static vec2 point_at(const stroke_line *line, int32_t i) {
    return line
        ->points[line->closed ? (i + line->count) % line->count : clampi(i, 0, line->count - 1)]
        .point;
}

static void measure(const stroke_line *line) {
    double length = 0;
    for (int32_t i = 0; i < line->count; i++) {
        // An end's heading is carried on over the stroke's cap, so it needs a longer look.
        const int reach = smoothing_reach(line, i), to_end = mini(i, line->count - 1 - i);
        const int look = line->closed ? 1 : maxi(2 * (reach - to_end), 1);
        line->points[i].heading =
            vec2_unit(vec2_sub(point_at(line, i + look), point_at(line, i - look)));
        line->points[i].measure = length;
        length += vec2_length(vec2_sub(point_at(line, i + 1), point_at(line, i)));
    }
    for (int32_t i = 0; i < line->count; i++) {
        const vec2 in = vec2_sub(point_at(line, i), point_at(line, i - 1)),
                   out = vec2_sub(point_at(line, i + 1), point_at(line, i));
        const double sides = vec2_length(in) * vec2_length(out) * vec2_length(vec2_add(in, out));
        line->points[i].bend = sides > 0 ? 2 * vec2_cross(in, out) / sides : 0;
        line->points[i].loop = line->closed ? length : 0;
    }
}

stroke_point *rbar_priv_add_stroke(stroke_set *set, const int32_t *path, int32_t count,
                                   bool closed) {
    const stroke_line line = {set, set->points + set->count, count, closed};
    for (int32_t i = 0; i < count; i++)
        line.points[i] = (stroke_point){node_point(&set->graph->nodes[path[i]]), .node = path[i]};
    set->count += count;
    for (int pass = 0; pass < 3; pass++)
        smooth(&line);
    measure(&line);
    return line.points;
}
