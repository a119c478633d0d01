// A centripetal Catmull-Rom spline: the time from one point to the next is the square root of their
// distance, so that points at uneven distances make no loops.
#include "bars/order/follow/spline.h"

#include "core/memory.h"

enum {
    FEWEST_STEPS = 16,   // in a leg
    MOST_STEPS = 1 << 15 // in all, unless that leaves a leg too few
};

// From one point to the next that differs from it.
typedef struct {
    vec2 from, mean; // its mean velocity
    double time;
    int steps;
} spline_leg;

static size_t list_legs(spline_leg *legs, const rbar_point *points, size_t count, double spacing) {
    size_t listed = 0;
    for (size_t i = 1; i < count; i++) {
        const vec2 from = {points[i - 1].x, points[i - 1].y};
        const vec2 chord = vec2_sub((vec2){points[i].x, points[i].y}, from);
        const double length = vec2_length(chord), time = sqrt(length);
        const int steps = (int)mind(length / spacing, (double)MOST_STEPS / (double)count);
        if (length > 0)
            legs[listed++] =
                (spline_leg){from, vec2_scale(chord, 1 / time), time, maxi(steps, FEWEST_STEPS)};
    }
    return listed;
}

// That of the parabola through the two legs' three points.
static vec2 velocity_between(const spline_leg *before, const spline_leg *after) {
    return vec2_lerp(before->mean, after->mean, before->time / (before->time + after->time));
}

// At the start of leg `n`, or at the end of the last. The outer legs are parts of those parabolas.
static vec2 velocity_at(const spline_leg *legs, size_t count, size_t n) {
    if (count == 1)
        return legs->mean;
    if (n == 0)
        return vec2_lerp(velocity_between(&legs[0], &legs[1]), legs[0].mean, 2);
    if (n == count)
        return vec2_lerp(velocity_between(&legs[n - 2], &legs[n - 1]), legs[n - 1].mean, 2);
    return velocity_between(&legs[n - 1], &legs[n]);
}

static vec2 mixed(const vec2 velocities[3], double first, double mean, double last) {
    return vec2_add(vec2_add(vec2_scale(velocities[0], first), vec2_scale(velocities[1], mean)),
                    vec2_scale(velocities[2], last));
}

// Hermite's cubic and its derivative, in terms of the first, the mean and the last velocity.
static spline_station station_at(const spline_leg *leg, const vec2 velocities[3], double t) {
    const double s = 1 - t;
    const vec2 way = mixed(velocities, t * s * s, t * t * (3 - 2 * t), -t * t * s);
    return (spline_station){
        vec2_add(leg->from, vec2_scale(way, leg->time)),
        vec2_unit(mixed(velocities, s * (1 - 3 * t), 6 * t * s, t * (3 * t - 2))), 0};
}

static void add_stations(spline *curve, const spline_leg *legs, size_t count, size_t n) {
    const vec2 velocities[] = {velocity_at(legs, count, n), legs[n].mean,
                               velocity_at(legs, count, n + 1)};
    if (n == 0)
        curve->stations[0] = station_at(legs, velocities, 0);
    for (int step = 1; step <= legs[n].steps; step++) {
        spline_station *next = &curve->stations[curve->count++];
        *next = station_at(&legs[n], velocities, (double)step / legs[n].steps);
        next->length = next[-1].length + vec2_length(vec2_sub(next->point, next[-1].point));
    }
}

bool rbar_priv_spline_through(spline *curve, const rbar_context *context, const rbar_point *points,
                              size_t count, double spacing) {
    *curve = (spline){NULL, 1};
    spline_leg *legs = rbar_priv_allocate_zeros(context, count, sizeof *legs);
    if (!legs)
        return false;
    const size_t leg_count = list_legs(legs, points, count, spacing);
    size_t room = 1;
    for (size_t n = 0; n < leg_count; n++)
        room += (size_t)legs[n].steps;
    curve->stations = rbar_priv_allocate(context, room * sizeof *curve->stations);
    if (curve->stations) {
        // This stays if the points are too close for floats to tell apart.
        curve->stations[0] = (spline_station){{points->x, points->y}, {1, 0}, 0};
        for (size_t n = 0; n < leg_count; n++)
            add_stations(curve, legs, leg_count, n);
    }
    rbar_priv_release(legs);
    return curve->stations != NULL;
}

static double ahead_of(const spline_station *station, vec2 point) {
    return vec2_dot(vec2_sub(point, station->point), station->heading);
}

// Going by the normals of two stations, rather than by their chord, leaves no steps outside a bend.
double rbar_priv_spline_length_to(const spline *curve, int32_t nearest, vec2 point) {
    const spline_station *here = &curve->stations[nearest];
    const double ahead = ahead_of(here, point);
    const int32_t neighbour = ahead < 0 ? nearest - 1 : nearest + 1;
    if (neighbour < 0 || neighbour == curve->count || ahead == 0)
        return here->length + ahead;
    const spline_station *other = &curve->stations[neighbour];
    const double beyond = ahead_of(other, point);
    return lerp(here->length, other->length, ahead * beyond < 0 ? ahead / (ahead - beyond) : 1);
}
