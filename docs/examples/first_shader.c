// A first shader: one quad becomes a radial bar, because each pixel finds its own angle and is
// discarded if that lies beyond the fill.
#include "example.h"

#define OUTER 100.0f
#define INNER 70.0f
#define TURN 6.2831853f

static bool radial_bar(const rbar_fragment *pixel, void *user, rbar_color *color) {
    const float fill = *(const float *)user;
    const float x = (2 * pixel->u - 1) * OUTER, y = (2 * pixel->v - 1) * OUTER;
    const float radius = sqrtf(x * x + y * y), angle = turns(x, y);
    if (radius > OUTER || radius < INNER || angle > fill)
        return false;

    // Fading over the last pixel before the nearest edge smooths it.
    const float to_rim = fminf(OUTER - radius, radius - INNER);
    const float to_front = (fill - angle) * TURN * radius;
    *color = mix(rgb(0x2cc5c9), rgb(0xb6f25c), angle);
    color->a = saturate(fminf(to_rim, to_front));
    return true;
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, 240, 240);

    float fill = 0.7f;
    rbar_vertex quad[6];
    rbar_put_quad(quad, (rbar_box){20, 20, 2 * OUTER, 2 * OUTER}, (rbar_color[4]){{0}});
    draw(&page,
         (rbar_mesh){.vertices = quad, .vertex_count = 6, .shader = radial_bar, .user = &fill});

    save_and_close(&page);
    return 0;
}
