#include "property/looks.h"

rbar_image picture_of_state(const rbar_bar_desc *desc, rbar_state state) {
    const rbar_image picture =
        blank_picture((int)ceilf(2 * desc->box.x + desc->box.width),
                      (int)ceilf(2 * desc->box.y + desc->box.height), RBAR_RGBA8);
    const rbar_target target = {.image = picture};
    EXPECT_OK(rbar_bar_draw(test_context(), &target, case_bar(desc), &state));
    return picture;
}

size_t count_triangles(const rbar_bar_desc *desc, double fill) {
    const rbar_bar *bar = case_bar(desc);
    rbar_mesh mesh;
    EXPECT_OK(rbar_bar_triangles(test_context(), bar, &(rbar_state){.fill = fill}, &mesh));
    EXPECT(mesh.topology == RBAR_TRIANGLE_LIST && !mesh.indices && mesh.vertex_count % 3 == 0,
           "the triangles are not a plain list");
    return mesh.vertex_count / 3;
}

shade total_of(rbar_image picture) {
    shade total = {0};
    FOR_EACH_PIXEL(picture) {
        total = shade_add(total, shade_at(picture, x, y));
    }
    return total;
}

shade shade_near(rbar_image picture, spot place) {
    return shade_at(picture, (int)place.x, (int)place.y);
}

spot centre_of_green(rbar_image picture) {
    const double total = total_of(picture).g;
    EXPECT(total > 0, "nothing is green");
    spot centre = {0, 0};
    FOR_EACH_PIXEL(picture) {
        const double weight = shade_at(picture, x, y).g / total;
        centre = (spot){centre.x + weight * (x + 0.5), centre.y + weight * (y + 0.5)};
    }
    return centre;
}

rbar_bar_desc measuring_ring(double smallest_radius, double largest_radius) {
    const float radius = random_float(smallest_radius, largest_radius);
    const int side = 2 * (int)radius + random_int(10, 11);
    rbar_bar_desc desc = measuring_bar(RBAR_KIND_RING, side, side);
    desc.radius = radius;
    desc.thickness = random_float(6, radius / 2);
    desc.start = random_angle();
    desc.direction = one_in(2) ? RBAR_DIRECTION_CW : RBAR_DIRECTION_CCW;
    return desc;
}

static bool is_upright(const rbar_bar_desc *desc) {
    return desc->direction == RBAR_DIRECTION_UP || desc->direction == RBAR_DIRECTION_DOWN;
}

rbar_bar_desc measuring_straight_bar(void) {
    rbar_bar_desc desc = measuring_bar(RBAR_KIND_BAR, 100, 20);
    desc.direction = (rbar_direction)random_int(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_DOWN);
    const float length = random_float(80, 120), breadth = random_float(8, 44);
    desc.box.x = random_float(4, 6);
    desc.box.y = random_float(4, 6);
    desc.box.width = is_upright(&desc) ? breadth : length;
    desc.box.height = is_upright(&desc) ? length : breadth;
    return desc;
}

spot middle_of(const rbar_bar_desc *desc) {
    return (spot){desc->box.x + desc->box.width / 2.0, desc->box.y + desc->box.height / 2.0};
}

double length_of(const rbar_bar_desc *desc) {
    if (desc->kind != RBAR_KIND_BAR)
        return (desc->radius - desc->thickness / 2.0) * desc->span * DEGREE;
    return is_upright(desc) ? desc->box.height : desc->box.width;
}

double breadth_of(const rbar_bar_desc *desc) {
    if (desc->kind != RBAR_KIND_BAR)
        return desc->thickness;
    return is_upright(desc) ? desc->box.width : desc->box.height;
}

static double angle_at(const rbar_bar_desc *desc, double order) {
    return desc->start + (desc->direction == RBAR_DIRECTION_CCW ? -order : order) * desc->span;
}

arc arc_between(const rbar_bar_desc *desc, double from_order, double to_order) {
    return (arc){.centre = middle_of(desc),
                 .inner = fmax((double)desc->radius - desc->thickness, 0),
                 .outer = desc->radius,
                 .from = fmin(angle_at(desc, from_order), angle_at(desc, to_order)),
                 .sweep = (to_order - from_order) * desc->span};
}

static spot heading_of(const rbar_bar_desc *desc) {
    const rbar_direction way = desc->direction;
    return (spot){(way == RBAR_DIRECTION_RIGHT) - (way == RBAR_DIRECTION_LEFT),
                  (way == RBAR_DIRECTION_DOWN) - (way == RBAR_DIRECTION_UP)};
}

spot spot_on_bar(const rbar_bar_desc *desc, double order, double across) {
    const spot middle = middle_of(desc), heading = heading_of(desc);
    if (desc->kind != RBAR_KIND_BAR)
        return spot_at_angle(middle, angle_at(desc, order),
                             desc->radius - across * desc->thickness);
    const double ahead = (order - 0.5) * length_of(desc), aside = (across - 0.5) * breadth_of(desc);
    return (spot){middle.x + ahead * heading.x - aside * heading.y,
                  middle.y + ahead * heading.y + aside * heading.x};
}

static double depth_in_arc(spot point, arc shape) {
    const double dx = point.x - shape.centre.x, dy = point.y - shape.centre.y;
    const double distance = hypot(dx, dy);
    const double to_rim = fmin(shape.outer - distance, distance - shape.inner);
    if (shape.sweep >= 360)
        return to_rim;
    const double half = shape.sweep / 2;
    const double off_middle = fabs(wrap_angle(angle_of(dx, dy) - shape.from - half + 180) - 180);
    return fmin(to_rim, distance * sin(fmin(fmax(half - off_middle, -90), 90) * DEGREE));
}

double depth_in_part(const rbar_bar_desc *desc, spot point, double from_order, double to_order) {
    if (desc->kind != RBAR_KIND_BAR)
        return depth_in_arc(point, arc_between(desc, from_order, to_order));
    const spot middle = middle_of(desc), heading = heading_of(desc);
    const double dx = point.x - middle.x, dy = point.y - middle.y, length = length_of(desc);
    const double along = dx * heading.x + dy * heading.y + length / 2;
    return fmin(fmin(along - from_order * length, to_order * length - along),
                breadth_of(desc) / 2 - fabs(dy * heading.x - dx * heading.y));
}

// NOLINTNEXTLINE(misc-no-recursion): six levels deep
static double area_of_square(spot middle, double side, depth_function *depth,
                             const rbar_bar_desc *desc, double fill) {
    const double inside = depth(desc, fill, middle);
    if (fabs(inside) > 0.75 * side || side < 0.02)
        return side * side * fmin(fmax(0.5 + inside / side, 0), 1);
    double area = 0;
    for (int i = 0; i < 4; i++) {
        const spot quarter = {middle.x + (i & 1 ? side : -side) / 4,
                              middle.y + (i & 2 ? side : -side) / 4};
        area += area_of_square(quarter, side / 2, depth, desc, fill);
    }
    return area;
}

double area_within(int x, int y, depth_function *depth, const rbar_bar_desc *desc, double fill) {
    return area_of_square((spot){x + 0.5, y + 0.5}, 1, depth, desc, fill);
}
