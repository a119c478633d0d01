// The triangle rasterizer.
#ifndef RADIALBAR_MESH_H
#define RADIALBAR_MESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "context.h"
#include "image.h"
#include "texture.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RBAR_MAX_COORDINATE (1L << 21)
#define RBAR_MAX_TRIANGLES (1L << 20)

// Positions snap to 1/256 of a pixel. The rest is interpolated affinely, colour with straight
// alpha, and never leaves the range of a triangle's three corners.
typedef struct rbar_vertex {
    float x, y;
    float u, v;
    rbar_color color;
    float values[4]; // free for a shader's use
} rbar_vertex;

// What a shader knows of one pixel.
typedef struct rbar_fragment {
    float x, y; // its centre, in the vertices' coordinates
    float u, v;
    rbar_color color;
    float values[4];
    rbar_footprint footprint;
} rbar_fragment;

// Sets `*color` and returns true, or returns false to leave the pixel alone. Colours are clamped to
// 0..1. Pixels come in no set order. A shader must not draw with the context that is calling it.
typedef bool rbar_shader(const rbar_fragment *fragment, void *user, rbar_color *color);

typedef enum rbar_topology {
    RBAR_TRIANGLE_LIST,  // 0 1 2, 3 4 5, ...
    RBAR_TRIANGLE_STRIP, // 0 1 2, 1 2 3, ...
    RBAR_TRIANGLE_FAN,   // 0 1 2, 0 2 3, ...
} rbar_topology;

// Zero is the default of every field.
typedef struct rbar_mesh {
    const rbar_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; // NULL takes the vertices in their order
    size_t index_count;
    rbar_topology topology;
    bool no_aa;                  // hard edges: pixel centres and the top-left rule, as on a GPU
    const rbar_texture *texture; // multiplies the vertex colour
    rbar_shader *shader;         // gives the colour instead, and samples its own textures
    void *user;                  // passed to the shader
} rbar_mesh;

// Draws triangles of either winding, blending them in the order given. Within one call, edges that
// triangles share show no seam.
//
// A mesh is refused, with nothing drawn, if a number in a vertex is not finite, a position lies
// beyond RBAR_MAX_COORDINATE, an index is out of range, a list ends in an incomplete triangle, or
// it has more than RBAR_MAX_TRIANGLES.
rbar_status rbar_mesh_draw(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh);

// These two write two triangles for a list, and return the place after them.

// The colours are the corners', clockwise from the top left. u and v run from 0 to 1.
rbar_vertex *rbar_put_quad(rbar_vertex vertices[6], rbar_box box, const rbar_color colors[4]);

// The ends are cut square at the points. u runs from 0 to 1 along the line, and v across it.
rbar_vertex *rbar_put_line(rbar_vertex vertices[6], rbar_point from, rbar_point to, float width,
                           rbar_color color);

#ifdef __cplusplus
}
#endif

#endif
