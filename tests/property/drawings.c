#include "property/drawings.h"

#include "property/area.h"

// Half of them lie on pixel centres and corners, where the fill rule decides. The rest need
// snapping, but are never halfway between two 256ths.
static float random_coordinate(bool on_grid) {
    if (on_grid)
        return (float)random_int(-2, SIDE / 3) * 3.5f;
    const float steps = (float)random_int(-10 * 256, (SIDE + 10) * 256);
    return (steps + random_float(-0.45, 0.45)) / 256;
}

rbar_vertex random_vertex(void) {
    const bool on_grid = one_in(2);
    rbar_vertex vertex = {.x = random_coordinate(on_grid),
                          .y = random_coordinate(on_grid),
                          .u = random_float(-2, 2),
                          .v = random_float(-2, 2),
                          .color = random_color()};
    for (int i = 0; i < 4; i++)
        vertex.values[i] = random_float(-100, 100);
    return vertex;
}

static triangles room_for(size_t count) {
    return (triangles){case_memory(3 * count * sizeof(rbar_vertex)), 0};
}

static void add_triangle(triangles *list, rbar_vertex a, rbar_vertex b, rbar_vertex c) {
    rbar_vertex *corners = &list->vertices[3 * list->count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

triangles random_triangles(size_t count) {
    triangles list = room_for(count);
    while (list.count < count) {
        const rbar_vertex a = random_vertex();
        rbar_vertex b = random_vertex(), c = random_vertex();
        if (one_in(4))
            b.y = a.y;
        if (one_in(4))
            c.x = a.x;
        if (one_in(6)) {
            c.x = b.x + (float)random_int(-300, 300) / 256;
            c.y = b.y + (float)random_int(-300, 300) / 256;
        }
        add_triangle(&list, a, b, c);
    }
    return list;
}

static float on_lattice(double value) {
    const double limit = RBAR_MAX_COORDINATE;
    return (float)(round(fmin(fmax(value, -limit), limit) * 256) / 256);
}

triangles random_far_triangle(void) {
    const triangles list = random_triangles(1);
    const spot through = {random_float(0, SIDE), random_float(0, SIDE)};
    const double angle = random_angle();
    const double angles[3] = {angle, angle + 180, random_angle()};
    for (int i = 0; i < 3; i++) {
        const double distance = one_in(2) ? RBAR_MAX_COORDINATE : random_magnitude(10, 2e6);
        const spot at = spot_at_angle(through, angles[i], i == 2 ? 1.5 * distance : distance);
        list.vertices[i].x = on_lattice(at.x);
        list.vertices[i].y = on_lattice(at.y);
    }
    return list;
}

static void swap_vertices(rbar_vertex *a, rbar_vertex *b) {
    const rbar_vertex kept = *a;
    *a = *b;
    *b = kept;
}

void shuffle_triangles(triangles list) {
    for (size_t i = 0; i < list.count; i++) {
        rbar_vertex *here = &list.vertices[3 * i];
        rbar_vertex *other = &list.vertices[3 * (size_t)random_int((int)i, (int)list.count - 1)];
        for (int corner = 0; corner < 3; corner++)
            swap_vertices(&here[corner], &other[corner]);
        swap_vertices(&here[0], &here[random_int(0, 2)]);
    }
}

static double turn(rbar_vertex a, rbar_vertex b, rbar_vertex c) {
    return (double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x);
}

// Splits each clockwise triangle that holds the point. One on an edge splits both neighbours, and
// leaves triangles with no area, which must draw nothing.
static void split_at(triangles *list, rbar_vertex point) {
    for (size_t i = list->count; i-- > 0;) {
        rbar_vertex *corners = &list->vertices[3 * i];
        const rbar_vertex a = corners[0], b = corners[1], c = corners[2];
        const double sides[3] = {turn(a, b, point), turn(b, c, point), turn(c, a, point)};
        const int edges_touched = (sides[0] == 0) + (sides[1] == 0) + (sides[2] == 0);
        if (sides[0] < 0 || sides[1] < 0 || sides[2] < 0 || edges_touched > 1)
            continue;
        corners[2] = point;
        add_triangle(list, b, c, point);
        add_triangle(list, c, a, point);
    }
}

static rbar_vertex white_vertex(double x, double y) {
    return (rbar_vertex){.x = (float)x, .y = (float)y, .color = WHITE};
}

static void add_rectangle(triangles *list, rbar_rect area) {
    const int right = area.x + area.width, bottom = area.y + area.height;
    const rbar_vertex first = white_vertex(area.x, area.y), last = white_vertex(right, bottom);
    add_triangle(list, first, white_vertex(right, area.y), last);
    add_triangle(list, first, last, white_vertex(area.x, bottom));
}

triangles random_tiling(rbar_rect area) {
    const size_t points = (size_t)random_magnitude(1, 200);
    const int per_pixel = one_in(2) ? 2 : 256;
    triangles list = room_for(2 + 4 * points);
    add_rectangle(&list, area);
    for (size_t i = 0; i < points; i++) {
        const double x = random_int(0, area.width * per_pixel) / (double)per_pixel;
        const double y = random_int(0, area.height * per_pixel) / (double)per_pixel;
        split_at(&list, white_vertex(area.x + x, area.y + y));
    }
    shuffle_triangles(list);
    return list;
}

void paint_triangles(triangles list, rbar_color color) {
    for (size_t i = 0; i < 3 * list.count; i++)
        list.vertices[i].color = color;
}

rbar_mesh mesh_of(triangles list, bool no_aa) {
    return (rbar_mesh){.vertices = list.vertices, .vertex_count = 3 * list.count, .no_aa = no_aa};
}

triangles textured_cover(rbar_image picture, rbar_point corner, rbar_footprint step) {
    triangles list = room_for(2);
    add_rectangle(&list, (rbar_rect){0, 0, picture.width, picture.height});
    for (size_t i = 0; i < 3 * list.count; i++) {
        rbar_vertex *vertex = &list.vertices[i];
        vertex->u = corner.x + vertex->x * step.dudx + vertex->y * step.dudy;
        vertex->v = corner.y + vertex->x * step.dvdx + vertex->y * step.dvdy;
    }
    return list;
}

rbar_texture *random_texture(void) {
    const int width = (int)random_magnitude(1, 100), height = (int)random_magnitude(1, 100);
    return case_texture((rbar_texture_desc){noise_picture(width, height, RBAR_RGBA8),
                                            one_in(3) ? RBAR_FILTER_NEAREST : RBAR_FILTER_LINEAR,
                                            one_in(2) ? RBAR_WRAP_CLAMP : RBAR_WRAP_REPEAT});
}

rbar_format random_target_format(void) {
    static const rbar_format formats[] = {RBAR_RGBA8, RBAR_RGBA8_PREMUL, RBAR_BGRA8,
                                          RBAR_BGRA8_PREMUL, RBAR_BGRX8};
    return formats[random_int(0, 4)];
}

rbar_format any_target_format(void) {
    return one_in(6) ? RBAR_RGB565 : random_target_format();
}

void draw_mesh_on(rbar_image picture, rbar_mesh mesh) {
    EXPECT_OK(rbar_mesh_draw(test_context(), &(rbar_target){.image = picture}, &mesh));
}

rbar_image picture_of_mesh(rbar_mesh mesh) {
    const rbar_image picture = blank_picture(SIDE, SIDE, RBAR_RGBA8);
    draw_mesh_on(picture, mesh);
    return picture;
}

rbar_image picture_of_bar(const rbar_bar_desc *desc, double fill) {
    const rbar_box box = desc->box;
    const rbar_image picture =
        blank_picture((int)ceilf(box.x + box.width), (int)ceilf(box.y + box.height), RBAR_RGBA8);
    EXPECT_OK(rbar_bar_draw(test_context(), &(rbar_target){.image = picture}, case_bar(desc),
                            &(rbar_state){.fill = fill}));
    return picture;
}

rbar_bar_desc measuring_bar(rbar_kind kind, int width, int height) {
    rbar_bar_desc desc = rbar_bar_defaults(kind, (float)width, (float)height);
    desc.filled.color = RED;
    desc.track.color = BLUE;
    return desc;
}

shade measured(double filled, double unfilled) {
    return (shade){filled, 0, unfilled, filled + unfilled};
}

double feathered_share(double order, double fill, double feather) {
    const double front = fill * (1 + 2 * feather) - feather;
    const double t = fmin(fmax((order - (front - feather)) / (2 * feather), 0), 1);
    return 1 - t * t * (3 - 2 * t);
}
