#include "property/area.h"

#include <math.h>

// Convex, and clockwise on the screen.
typedef struct {
    spot corners[12];
    int count;
} polygon;

spot spot_at_angle(spot centre, double angle, double distance) {
    return (spot){centre.x + distance * sin(angle * DEGREE),
                  centre.y - distance * cos(angle * DEGREE)};
}

double wrap_angle(double angle) {
    return angle - 360 * floor(angle / 360);
}

double angle_of(double dx, double dy) {
    return wrap_angle(atan2(dx, -dy) / DEGREE);
}

static spot minus(spot a, spot b) {
    return (spot){a.x - b.x, a.y - b.y};
}

static spot between(spot a, spot b, double t) {
    return (spot){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static double cross(spot a, spot b) {
    return a.x * b.y - a.y * b.x;
}

static double dot(spot a, spot b) {
    return a.x * b.x + a.y * b.y;
}

static polygon unit_square(double x, double y) {
    return (polygon){{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}, 4};
}

// Keeps what lies to the right of someone walking from `from` to `to`.
static polygon clip(polygon whole, spot from, spot to) {
    polygon part = {0};
    for (int i = 0; i < whole.count; i++) {
        const spot a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        const double side_a = cross(minus(to, from), minus(a, from));
        const double side_b = cross(minus(to, from), minus(b, from));
        if (side_a >= 0)
            part.corners[part.count++] = a;
        if (side_a * side_b < 0)
            part.corners[part.count++] = between(a, b, side_a / (side_a - side_b));
    }
    return part;
}

double area_in_triangle(int x, int y, const rbar_vertex corners[3]) {
    spot at[3];
    for (int i = 0; i < 3; i++)
        at[i] = (spot){(double)corners[i].x - x, (double)corners[i].y - y};
    const double winding = cross(minus(at[1], at[0]), minus(at[2], at[0]));
    if (winding == 0)
        return 0;
    polygon part = unit_square(0, 0);
    for (int i = 0; i < 3; i++)
        part = clip(part, at[i], at[(i + (winding > 0 ? 1 : 2)) % 3]);
    double area = 0;
    for (int i = 0; i < part.count; i++)
        area += cross(part.corners[i], part.corners[(i + 1) % part.count]) / 2;
    return area;
}

static double sector_area(spot a, spot b, double radius) {
    return dot(a, a) * dot(b, b) < 1e-24 ? 0 : radius * radius * atan2(cross(a, b), dot(a, b)) / 2;
}

// The signed area that the triangle (origin, a, b) shares with a disc at the origin: a triangle
// where the edge is inside the disc, and a sector before and after.
static double edge_area_in_disc(spot a, spot b, double radius) {
    const spot along = minus(b, a);
    const double length2 = dot(along, along);
    if (length2 < 1e-24)
        return 0;
    const double nearest = -dot(a, along) / length2;
    const double reach2 = nearest * nearest - (dot(a, a) - radius * radius) / length2;
    const double reach = sqrt(fmax(reach2, 0));
    const spot in = between(a, b, fmin(fmax(nearest - reach, 0), 1));
    const spot out = between(a, b, fmin(fmax(nearest + reach, 0), 1));
    return sector_area(a, in, radius) + cross(in, out) / 2 + sector_area(out, b, radius);
}

double area_in_arc(int x, int y, arc shape) {
    const spot origin = {0, 0}, corner = minus((spot){x, y}, shape.centre);
    const double distance = hypot(corner.x + 0.5, corner.y + 0.5);
    if (distance > shape.outer + 1 || distance < shape.inner - 1 || shape.sweep <= 0)
        return 0;
    double area = 0;
    // A third of any sweep is convex.
    for (int third = 0; third < 3; third++) {
        const double from = shape.from + shape.sweep * third / 3, to = from + shape.sweep / 3;
        polygon part = unit_square(corner.x, corner.y);
        part = clip(part, origin, spot_at_angle(origin, from, 1));
        part = clip(part, spot_at_angle(origin, to, 1), origin);
        for (int i = 0; i < part.count; i++) {
            const spot a = part.corners[i], b = part.corners[(i + 1) % part.count];
            area += edge_area_in_disc(a, b, shape.outer) - edge_area_in_disc(a, b, shape.inner);
        }
    }
    return area;
}

// A Fibonacci lattice: 233 and 377 are neighbours in the sequence.
spot sample_of_pixel(int x, int y, int index) {
    return (spot){x + (index + 0.5) / SAMPLE_COUNT,
                  y + (index * 233 % SAMPLE_COUNT + 0.5) / SAMPLE_COUNT};
}
