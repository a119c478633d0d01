// Quads and lines, as triangles.
#include "core/maths.h"
#include "radialbar/mesh.h"

static rbar_vertex *put_corners(rbar_vertex *vertices, const vec2 points[4],
                                const rbar_color colors[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    static const float u[4] = {0, 1, 1, 0}, v[4] = {0, 0, 1, 1};
    for (int i = 0; i < 6; i++) {
        const int n = order[i];
        vertices[i] =
            (rbar_vertex){(float)points[n].x, (float)points[n].y, u[n], v[n], .color = colors[n]};
    }
    return vertices + 6;
}

rbar_vertex *rbar_put_quad(rbar_vertex vertices[6], rbar_box box, const rbar_color colors[4]) {
    const float right = box.x + box.width, bottom = box.y + box.height;
    const vec2 points[4] = {{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    return put_corners(vertices, points, colors);
}

rbar_vertex *rbar_put_line(rbar_vertex vertices[6], rbar_point from, rbar_point to, float width,
                           rbar_color color) {
    const vec2 start = {from.x, from.y}, end = {to.x, to.y};
    const vec2 side = vec2_scale(vec2_turn(vec2_unit(vec2_sub(end, start))), width / 2);
    const vec2 points[4] = {vec2_sub(start, side), vec2_sub(end, side), vec2_add(end, side),
                            vec2_add(start, side)};
    return put_corners(vertices, points, (rbar_color[4]){color, color, color, color});
}
