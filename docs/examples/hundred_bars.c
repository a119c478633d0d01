// A hundred bars in one draw. They share a shader, so what sets each apart travels in its vertices:
// its colour, and its fill in a free value.
#include "example.h"

enum {
    COLUMNS = 20,
    ROWS = 5,
    BARS = COLUMNS * ROWS,
    VERTICES = 6 * BARS,
    CELL = 32,
    MARGIN = 12,
};

#define OUTER 13.5f
#define INNER 7.5f
#define TURN 6.2831853f

static bool small_ring(const rbar_fragment *pixel, void *user, rbar_color *color) {
    (void)user;
    const float fill = pixel->values[0];
    const float x = (pixel->u - 0.5f) * CELL, y = (pixel->v - 0.5f) * CELL;
    const float radius = sqrtf(x * x + y * y);
    const float cover = saturate(fminf(OUTER - radius, radius - INNER));
    if (cover == 0)
        return false;

    const float pixels_to_front = (fill - turns(x, y)) * TURN * radius;
    *color = mix(rgb(0x2c3342), pixel->color, pixels_to_front + 0.5f);
    color->a = cover;
    return true;
}

static rbar_color health_color(float fill) {
    const rbar_color red = rgb(0xf0475a), amber = rgb(0xffc247), green = rgb(0x35d98b);
    return fill < 0.5f ? mix(red, amber, 2 * fill) : mix(amber, green, 2 * fill - 1);
}

static rbar_vertex *put_bar(rbar_vertex *quad, int column, int row, float fill) {
    const rbar_box cell = {(float)(MARGIN + column * CELL), (float)(MARGIN + row * CELL), CELL,
                           CELL};
    const rbar_color color = health_color(fill);
    rbar_vertex *end = rbar_put_quad(quad, cell, (rbar_color[]){color, color, color, color});
    for (rbar_vertex *vertex = quad; vertex < end; vertex++)
        vertex->values[0] = fill;
    return end;
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, COLUMNS * CELL + 2 * MARGIN, ROWS * CELL + 2 * MARGIN);

    rbar_vertex vertices[VERTICES], *next = vertices;
    for (int i = 0; i < BARS; i++)
        next = put_bar(next, i / ROWS, i % ROWS, (float)(i + 1) / BARS);
    draw(&page, (rbar_mesh){.vertices = vertices, .vertex_count = VERTICES, .shader = small_ring});

    save_and_close(&page);
    return 0;
}
