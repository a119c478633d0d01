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
    const int wanted = 2 + (int)(line->points[i].radius / 2);
    return mini(wanted, line->closed ? line->count / 12 : line->count / 2);
}

// Toward the ends of an open line the window narrows, so that they stay where they are.
static void blur(const stroke_line *line, vec2 *values) {
    vec2 *sums = line->set->sums;
    for (int pass = 0; pass < 3; pass++) {
        sums[0] = (vec2){0, 0};
        for (int32_t i = 0; i < line->count; i++)
            sums[i + 1] = vec2_add(sums[i], values[i]);
        for (int32_t i = 0; i < line->count; i++) {
            const int room = line->closed ? line->count : mini(i, line->count - 1 - i);
            const int reach = mini(smoothing_reach(line, i), room);
            const vec2 sum = vec2_sub(sum_before(line, i + reach + 1), sum_before(line, i - reach));
            values[i] = vec2_scale(sum, 1.0 / (2 * reach + 1));
        }
    }
}

// Blurring also cuts across bends. Blurring what it took away, and putting that back, restores
// them.
static void smooth(const stroke_line *line) {
    vec2 *missing = line->set->drafts;
    for (int round = 0; round < 2; round++) {
        for (int32_t i = 0; i < line->count; i++)
            missing[i] = vec2_sub(line->points[i].rough, line->points[i].point);
        blur(line, missing);
        for (int32_t i = 0; i < line->count; i++)
            line->points[i].point = vec2_add(line->points[i].point, missing[i]);
    }
}

static vec2 point_at(const stroke_line *line, int32_t i) {
    return line
        ->points[line->closed ? (i + line->count) % line->count : clampi(i, 0, line->count - 1)]
        .point;
}

// The curvature of the circle through three points.
static double bend_through(vec2 a, vec2 b, vec2 c) {
    const vec2 in = vec2_sub(b, a), out = vec2_sub(c, b);
    const double sides = vec2_length(in) * vec2_length(out) * vec2_length(vec2_add(in, out));
    return sides > 0 ? 2 * vec2_cross(in, out) / sides : 0;
}

static vec2 chord_heading(const stroke_line *line, int32_t from, int32_t to) {
    return vec2_unit(vec2_sub(point_at(line, to), point_at(line, from)));
}

// By the chord from `look` points before to as many after. Where an end cuts that short it lags on
// a bend, by as much as the next chord inward shows.
static vec2 heading_at(const stroke_line *line, int32_t i, int look) {
    const int32_t from = maxi(i - look, 0), to = mini(i + look, line->count - 1),
                  length = to - from;
    if (line->closed || length == 2 * look || line->count < 4 * length || length == 0)
        return chord_heading(line, i - look, i + look);
    const int32_t shift = from == 0 ? length : -length;
    const double lag = fabs(i - (from + to) / 2.0) / length;
    return vec2_unit(vec2_lerp(chord_heading(line, from, to),
                               chord_heading(line, from + shift, to + shift), -lag));
}

static void orient(const stroke_line *line) {
    for (int32_t i = 0; i < line->count; i++) {
        stroke_point *on = &line->points[i];
        const vec2 before = point_at(line, i - 1), after = point_at(line, i + 1);
        // An end is hardly smoothed, so its heading needs a longer look.
        const int to_end = line->closed ? line->count : mini(i, line->count - 1 - i);
        const int look = maxi(smoothing_reach(line, i) + 2 - to_end, 1);
        on->heading = heading_at(line, i, look);
        on->bend = look > 1 ? 0 : bend_through(before, on->point, after);
    }
}

static void measure(const stroke_line *line) {
    double length = 0;
    for (int32_t i = 0; i < line->count; i++) {
        line->points[i].measure = length;
        length += vec2_length(vec2_sub(point_at(line, i + 1), line->points[i].point));
    }
    for (int32_t i = 0; i < line->count && line->closed; i++)
        line->points[i].loop = length;
}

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

// A ridge stops a radius short of a square end. The line goes on, midway between the stroke's
// sides, for as long as they keep their distance.
static void extend(stroke_line *line) {
    const stroke_point last = line->points[line->count - 1];
    const double most = 1.5 * last.radius + 1;
    for (int steps = 0; steps < 2 * most && line->count > 2 && line->set->spare > 0; steps++) {
        const vec2 from = line->points[line->count - 1].rough;
        const vec2 heading = onward(line, 3 + (int)(last.radius / 2));
        const vec2 side = vec2_turn(heading), ahead = vec2_add(from, heading);
        const double right = room_toward(line->set->grid, ahead, side, most);
        const double left = room_toward(line->set->grid, ahead, vec2_scale(side, -1), most);
        const vec2 centred =
            vec2_add(ahead, vec2_scale(side, clampd((right - left) / 4, -0.4, 0.4)));
        if (left + right < 1.8 * last.radius || maxd(left, right) >= most ||
            !is_solid(line->set->grid, centred))
            return;
        line->points[line->count++] =
            (stroke_point){.rough = centred, .radius = last.radius, .node = NO_NODE};
        line->set->spare--;
    }
}

static void reverse(const stroke_line *line) {
    for (int32_t i = 0, j = line->count - 1; i < j; i++, j--) {
        const stroke_point point = line->points[i];
        line->points[i] = line->points[j];
        line->points[j] = point;
    }
}

stroke_point *rbar_priv_add_stroke(stroke_set *set, const int32_t *path, int32_t count,
                                   stroke_type type) {
    stroke_line line = {set, set->points + set->count, count, type == STROKE_LOOP};
    for (int32_t i = 0; i < count; i++) {
        const ridge_node *node = &set->graph->nodes[path[i]];
        line.points[i] =
            (stroke_point){.rough = node_point(node), .radius = node->radius, .node = path[i]};
    }
    if (type != STROKE_LOOP)
        extend(&line);
    if (type == STROKE_TRUNK) {
        reverse(&line);
        extend(&line);
        reverse(&line);
    }
    for (int32_t i = 0; i < line.count; i++)
        line.points[i].line = set->count;
    set->count += line.count;
    smooth(&line);
    orient(&line);
    if (type != STROKE_LOOP)
        rbar_priv_true_end(set, &line.points[line.count - 1], -1, line.count);
    if (type == STROKE_TRUNK)
        rbar_priv_true_end(set, line.points, 1, line.count);
    measure(&line);
    return line.points;
}
