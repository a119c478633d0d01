// The span shaders behind rbar_mesh_draw().
#ifndef RBAR_RASTER_SHADERS_H
#define RBAR_RASTER_SHADERS_H

#include "raster/pipeline.h"

typedef struct {
    span_shader base;
    const rbar_mesh *mesh;
    // Of the current triangle:
    flat_color flat;
    sampling_plan sampling;
} mesh_shader;

// The mesh's callback if it has one, or else its vertex colour times its texture.
mesh_shader rbar_priv_mesh_shader(const rbar_mesh *mesh);

#endif
