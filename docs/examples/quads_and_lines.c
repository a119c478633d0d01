// A gradient quad and thick lines: a chart in one draw, with no shader. Triangles blend in the
// order given, so the list is written from back to front.
#include "example.h"

enum {
    POINTS = 9,
    RULES = 4,
    MAX_QUADS = 1 + RULES + 2 * POINTS,
};

static const rbar_box panel = {16, 16, 448, 208};
static const float readings[POINTS] = {0.2f, 0.42f, 0.33f, 0.6f, 0.5f, 0.78f, 0.46f, 0.68f, 0.86f};

// From shares of the panel, with y up.
static rbar_point on_panel(float x, float y) {
    return (rbar_point){panel.x + x * panel.width, panel.y + (1 - y) * panel.height};
}

static rbar_point reading(int index) {
    return on_panel(((float)index + 0.5f) / POINTS, readings[index]);
}

// A line as wide as it is long is a square, and this one stands on its corner.
static rbar_vertex *put_diamond(rbar_vertex *next, rbar_point at, float side, rbar_color color) {
    const float step = side * 0.35355f;
    return rbar_put_line(next, (rbar_point){at.x - step, at.y - step},
                         (rbar_point){at.x + step, at.y + step}, side, color);
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, 480, 240);
    rbar_vertex vertices[6 * MAX_QUADS], *next = vertices;

    const rbar_color corners[4] = {rgb(0x1c2a78), rgb(0x8a2f8f), rgb(0xf0665f), rgb(0x4a4cb0)};
    next = rbar_put_quad(next, panel, corners);

    for (int i = 1; i <= RULES; i++) {
        const float height = (float)i / (RULES + 1);
        next = rbar_put_line(next, on_panel(0, height), on_panel(1, height), 1,
                             (rbar_color){1, 1, 1, 0.2f});
    }
    for (int i = 1; i < POINTS; i++)
        next = rbar_put_line(next, reading(i - 1), reading(i), 6, rgb(0xffd166));
    for (int i = 0; i < POINTS; i++)
        next = put_diamond(next, reading(i), 13, rgb(0xffffff));
    draw(&page, (rbar_mesh){.vertices = vertices, .vertex_count = (size_t)(next - vertices)});

    save_and_close(&page);
    return 0;
}
