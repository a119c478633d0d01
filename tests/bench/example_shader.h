#ifndef TESTS_BENCH_EXAMPLE_SHADER_H
#define TESTS_BENCH_EXAMPLE_SHADER_H

#include "radialbar.h"

typedef struct {
    float size, outer, inner; // in pixels
    float fill;
} ring_uniforms;

// The angle-and-discard ring of docs/examples/first_shader.c, at any size.
rbar_shader example_shader;

#endif
