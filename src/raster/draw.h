// The way into the rasterizer for everything inside the library.
#ifndef RBAR_RASTER_DRAW_H
#define RBAR_RASTER_DRAW_H

#include "raster/pipeline.h"
#include "raster/surface.h"

// Draws a valid mesh's triangles with a span shader, in place of the mesh's own texture or shader.
rbar_status rbar_priv_draw(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh,
                           span_shader *shader);

// The anti-aliased half of rbar_priv_draw(). Both pipelines come set up alike.
rbar_status rbar_priv_draw_antialiased(rbar_context *context, const rbar_mesh *mesh,
                                       span_pipeline *whole, span_pipeline *partial);

// Takes the scratch memory that every draw needs, whatever its mesh.
rbar_status rbar_priv_reserve_pipelines(rbar_context *context);

#endif
