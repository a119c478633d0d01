// A ridge's cells zigzag, and a front across them would wobble by the stroke's whole width. So they
// are smoothed over about that width.
#include "bars/order/follow/line.h"

// The sum of the points before `end`, which on a closed line may lie a turn beyond either end.
static vec2 sum_before(const stroke_line *line, int32_t end) {
    const int turns = end < 0 ? -1 : end > line->count;
    const vec2 *sums = line->set->sums;
    return vec2_add(sums[end - turns * line->count], vec2_scale(sums[line->count], turns));
}

static int smoothing_reach(const stroke_line *line, int32_t i) {
    const int wanted = (int)(0.8 + 2.3 * grain_of(line) + line->points[i].radius / 2);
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
    for (int32_t i = 0; i < line->count; i++)
        line->points[i].point = (vec2){0, 0};
    for (int round = 0; round < 3; round++) {
        for (int32_t i = 0; i < line->count; i++)
            missing[i] = vec2_sub(line->points[i].rough, line->points[i].point);
        blur(line, missing);
        for (int32_t i = 0; i < line->count; i++)
            line->points[i].point = vec2_add(line->points[i].point, missing[i]);
    }
}

static vec2 point_at(const stroke_line *line, int32_t i) {
    return line_at(line, i)->point;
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

void rbar_priv_smooth_line(const stroke_line *line) {
    smooth(line);
    orient(line);
}
