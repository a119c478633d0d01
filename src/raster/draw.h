// The rasterizer: its entry points for the rest of the library, and its design.
//
// A triangle is set up in fixed point and scanned into spans (triangle.h), so that triangles which
// share an edge leave no gap and draw no pixel twice. Spans are gathered into batches, which are
// interpolated, shaded and blended (pipeline.h). Only the pixels that an outer edge crosses take 64
// samples (draw.c). The inner loops are kernels: they are written once in vectors (simd.h), and
// compiled for each instruction set (kernels.h). A shader may take a fast path past the batch, but
// it must give the same bytes. Tests check that by turning the fast paths off.
#ifndef RBAR_RASTER_DRAW_H
#define RBAR_RASTER_DRAW_H

#include "raster/layer.h"
#include "raster/pipeline.h"

// Draws a valid mesh's triangles with a span shader, in place of the mesh's own texture or shader.
rbar_status rbar_priv_draw(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh,
                           span_shader *shader);

// Takes the scratch memory that every draw needs, whatever its mesh.
rbar_status rbar_priv_reserve_pipelines(rbar_context *context);

// The span shader behind rbar_mesh_draw().
typedef struct {
    span_shader base;
    const rbar_mesh *mesh;
    // Of the current triangle:
    float color[4];
    flat_color flat;
    sampling_plan sampling;
} mesh_shader;

// The mesh's callback if it has one, or else its vertex colour times its texture.
mesh_shader rbar_priv_mesh_shader(const rbar_mesh *mesh);

// Sets a byte for each pixel of `area` to the alpha that an opaque, valid mesh leaves there. It is
// several times as fast as drawing that, since a sample is only covered or not.
rbar_status rbar_priv_mesh_coverage(rbar_context *context, const rbar_mesh *mesh, rbar_rect area,
                                    uint8_t *coverage);

// What decides how much scratch memory a mesh needs. If that is reserved in the first frame, a mesh
// that turns or grows later allocates nothing. Start with zeros.
typedef struct mesh_needs {
    size_t triangles;
    double open_length; // of the edges that are anti-aliased, in pixels
    size_t listed;      // triangles without indices, whose vertices may be built in scratch memory
} mesh_needs;

static inline void raise_needs(mesh_needs *needs, mesh_needs other) {
    needs->triangles = other.triangles > needs->triangles ? other.triangles : needs->triangles;
    needs->listed = other.listed > needs->listed ? other.listed : needs->listed;
    needs->open_length = maxd(needs->open_length, other.open_length);
}

// Raises the needs to those of a mesh, at whatever angle.
rbar_status rbar_priv_add_needs(rbar_context *context, const rbar_mesh *mesh, mesh_needs *needs);

// Takes the scratch memory for drawing such a mesh within `bounds`.
rbar_status rbar_priv_reserve_needs(rbar_context *context, mesh_needs needs, rbar_rect bounds);

#endif
