#include "core/maths.h"

// The sines of two angles at once, by their Taylor series, nested so that the small terms are
// summed first. Within a quarter turn the first term left out is below 1e-18.
static vec2 sines_in_quadrant(double first, double second) {
    typedef double pair __attribute__((vector_size(16)));
    const pair x = (pair){first, second} * (PI / 180);
    pair sum = {1, 1};
#pragma GCC unroll 10
    for (int n = 20; n > 0; n -= 2)
        sum = 1 - sum * (x * x / (double)(n * (n + 1)));
    sum *= x;
    return (vec2){first == 90 ? 1 : sum[0], second == 90 ? 1 : sum[1]};
}

vec2 rbar_priv_heading(double degrees) {
    const double turned = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    const int quadrant = floor_to_int(turned / 90);
    const double rest = turned - 90 * quadrant;
    const vec2 sines = sines_in_quadrant(rest, 90 - rest);
    vec2 heading = {sines.x, -sines.y};
    for (int i = 0; i < (quadrant + 4) % 4; i++)
        heading = vec2_turn(heading);
    return heading;
}

// atan(opposite / adjacent) in degrees, for 0 <= opposite <= adjacent. Measuring from the diagonal
// where that is nearer keeps the series' argument below tan(22.5), and its error below 1e-10.
static double angle_in_octant(double opposite, double adjacent) {
    const int near_diagonal = opposite > 0.41421356 * adjacent;
    const double x = (opposite - near_diagonal * adjacent) / (adjacent + near_diagonal * opposite);
    double angle;
    ARC_TANGENT(double, angle, x);
    return 45 * near_diagonal + angle;
}

double rbar_priv_angle_of(vec2 direction) {
    const double across = fabs(direction.x), up = fabs(direction.y);
    if (across == 0 && up == 0)
        return 0;
    double angle = angle_in_octant(mind(across, up), maxd(across, up));
    if (across > up)
        angle = 90 - angle;
    if (direction.y > 0)
        angle = 180 - angle;
    return direction.x < 0 ? 360 - angle : angle;
}
