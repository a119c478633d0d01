// In a file of its own, the shader cannot be inlined into either caller.
#include "bench/example_shader.h"

#include "../../docs/examples/example.h"

bool example_shader(const rbar_fragment *pixel, void *user, rbar_color *color) {
    const ring_uniforms *ring = user;
    const float x = (pixel->u - 0.5f) * ring->size, y = (pixel->v - 0.5f) * ring->size;
    const float radius = sqrtf(x * x + y * y), angle = turns(x, y);
    if (radius > ring->outer || radius < ring->inner || angle > ring->fill)
        return false;

    const float to_rim = fminf(ring->outer - radius, radius - ring->inner);
    const float to_front = (ring->fill - angle) * 6.2831853f * radius;
    *color = mix(rgb(0x2cc5c9), rgb(0xb6f25c), angle);
    color->a = saturate(fminf(to_rim, to_front));
    return true;
}
