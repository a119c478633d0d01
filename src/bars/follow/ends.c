// Smoothing has only one side to go by at a line's end, so there the line strays and lags behind a
// bend. An arc that fits the stroke further in says how it should run, and a straight cut across
// the stroke how it should arrive.
#include "bars/follow/strokes.h"
#include "bars/geometry/frame.h"

// In cells, as root mean squares.
#define WORST_ARC 0.3 // just above what a staircase gives
#define WORST_CUT 0.7

#define STEEPEST_CUT 0.8 // as a slope from square

enum {
    RAYS = 15
};

// The places where y = a + b x + c (x² + y²), in its frame: a circle, or a line if c is 0.
typedef struct {
    bar_frame frame;
    double a, b, c;
} fitted_arc;

// It is square to the arc, or to the circle about the same centre that passes through the point.
static vec2 slope_at(const fitted_arc *arc, vec2 point) {
    const vec2 p = frame_to_local(&arc->frame, point);
    const vec2 slope = {arc->b + 2 * arc->c * p.x, 2 * arc->c * p.y - 1};
    return frame_direction(&arc->frame, slope);
}

// The step that leads from a point nearby on to the arc.
static vec2 step_to(const fitted_arc *arc, vec2 point) {
    const vec2 p = frame_to_local(&arc->frame, point), slope = slope_at(arc, point);
    const double gap = arc->a + arc->b * p.x + arc->c * vec2_dot(p, p) - p.y;
    return vec2_scale(slope, -gap / maxd(vec2_dot(slope, slope), 1e-6));
}

static void pull_toward(const fitted_arc *arc, stroke_point *on, double share) {
    on->point = vec2_add(on->point, vec2_scale(step_to(arc, on->point), share));
    const vec2 along = vec2_turn(vec2_unit(slope_at(arc, on->point)));
    const double way = vec2_dot(along, on->heading) < 0 ? -1 : 1;
    on->heading = vec2_unit(vec2_lerp(on->heading, vec2_scale(along, way), share));
}

// By least squares. Fails if the points are all in a heap.
static bool fit_arc(fitted_arc *arc, const vec2 *points, int32_t count) {
    const vec2 chord = vec2_unit(vec2_sub(points[count - 1], points[0]));
    arc->frame = (bar_frame){points[count / 2], chord, vec2_turn(chord)};
    double x = 0, y = 0, z = 0, xx = 0, xy = 0, xz = 0, yz = 0, zz = 0;
    for (int32_t i = 0; i < count; i++) {
        const vec2 p = frame_to_local(&arc->frame, points[i]);
        const double squared = vec2_dot(p, p);
        x += p.x, y += p.y, z += squared;
        xx += p.x * p.x, xy += p.x * p.y, xz += p.x * squared;
        yz += p.y * squared, zz += squared * squared;
    }
    xx -= x * x / count, xy -= x * y / count, xz -= x * z / count;
    yz -= y * z / count, zz -= z * z / count;
    const double determinant = xx * zz - xz * xz;
    if (determinant < 1)
        return false;
    arc->b = (xy * zz - yz * xz) / determinant;
    arc->c = (yz * xx - xy * xz) / determinant;
    arc->a = (y - arc->b * x - arc->c * z) / count;
    return true;
}

static bool fits_well(const fitted_arc *arc, const vec2 *points, int32_t count) {
    double misfit = 0;
    for (int32_t i = 0; i < count; i++) {
        const vec2 step = step_to(arc, points[i]);
        misfit += vec2_dot(step, step);
    }
    return misfit < count * WORST_ARC * WORST_ARC;
}

// How far to the right of a point the stroke's middle lies, and how wide it is there.
static double offset_of_middle(const cell_grid *grid, const stroke_point *on, double *width) {
    const vec2 side = vec2_turn(on->heading);
    const double most = 1.5 * on->radius + 2;
    const double right = room_toward(grid, on->point, side, most);
    const double left = room_toward(grid, on->point, vec2_scale(side, -1), most);
    *width = maxd(left, right) < most ? left + right : 0;
    return (right - left) / 2;
}

// Lists the places midway between the stroke's sides, from the tip inward. Those beyond the ridge
// are left out, since in a round cap any direction looks central.
static int32_t list_middles(const stroke_set *set, const stroke_point *tip, int inward,
                            int32_t count) {
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        const stroke_point *on = &tip[(ptrdiff_t)i * inward];
        double width;
        const double offset = offset_of_middle(set->grid, on, &width);
        if (on->node != NO_NODE && width > 0)
            set->drafts[found++] = vec2_add(on->point, vec2_scale(vec2_turn(on->heading), offset));
    }
    return found;
}

// Whether the arc stays central beyond the ridge. A stroke may straighten just before its end.
static bool stays_central(const cell_grid *grid, const fitted_arc *arc, const stroke_point *tip,
                          int inward) {
    for (; tip->node == NO_NODE; tip += inward) {
        stroke_point moved = *tip;
        pull_toward(arc, &moved, 1);
        double width;
        const double offset = offset_of_middle(grid, &moved, &width);
        if (width > 2 * tip->radius - 1 && fabs(offset) > 0.55 + 0.04 * tip->radius)
            return false;
    }
    return true;
}

// The longest stretch that one arc fits is the best guide.
static void follow_arc(const stroke_set *set, stroke_point *tip, int inward, int32_t count) {
    const double radius = tip->radius;
    const int32_t loose = mini((int32_t)(4 * radius) + 8, count / 2);
    int32_t known = list_middles(set, tip, inward, mini((int32_t)(6 * radius) + 16, count));
    for (fitted_arc arc; known >= 1.5 * radius + 5; known = known * 4 / 5) {
        if (!fit_arc(&arc, set->drafts, known) || !fits_well(&arc, set->drafts, known) ||
            !stays_central(set->grid, &arc, tip, inward))
            continue;
        for (int32_t i = 0; i < loose; i++)
            pull_toward(&arc, &tip[(ptrdiff_t)i * inward], mind(2.0 * (loose - i) / loose, 1));
        return;
    }
}

// How far the outline ahead of a tip leans from square, by a line through the ends of some rays. It
// is 0 unless the outline is straight there.
static double slope_of_cut(const cell_grid *grid, const stroke_point *tip, vec2 outward) {
    const double radius = tip->radius;
    const vec2 behind = vec2_sub(tip->point, vec2_scale(outward, radius / 3 + 1));
    double sum = 0, squares = 0, moment = 0, spread = 0;
    for (int i = 0; i < RAYS; i++) {
        const double across = 0.6 * radius * (2.0 * i / (RAYS - 1) - 1);
        const vec2 from = vec2_add(behind, vec2_scale(vec2_turn(outward), across));
        const double room = room_toward(grid, from, outward, 3 * radius);
        sum += room;
        squares += room * room;
        moment += room * across;
        spread += across * across;
    }
    const double slope = moment / spread, staircase = 0.3 / radius;
    const double misfit = (squares - sum * sum / RAYS - slope * moment) / RAYS;
    if (misfit > WORST_CUT * WORST_CUT || fabs(slope) > STEEPEST_CUT)
        return 0;
    return slope - clampd(slope, -staircase, staircase);
}

static void meet_cut(const cell_grid *grid, stroke_point *tip, int inward, int32_t count) {
    const double slope = slope_of_cut(grid, tip, vec2_scale(tip->heading, -inward));
    const int32_t reach = mini((int32_t)(1.5 * tip->radius) + 2, count / 2);
    for (int32_t i = 0; i < reach; i++) {
        vec2 *heading = &tip[(ptrdiff_t)i * inward].heading;
        const vec2 turn = vec2_scale(vec2_turn(*heading), slope * (reach - i) / reach);
        *heading = vec2_unit(vec2_sub(*heading, turn));
    }
}

void rbar_priv_true_end(const stroke_set *set, stroke_point *tip, int inward, int32_t count) {
    follow_arc(set, tip, inward, count);
    meet_cut(set->grid, tip, inward, count);
}
