// The share of each pixel that a mesh covers, without its colours.
#ifndef RBAR_RASTER_COVERAGE_H
#define RBAR_RASTER_COVERAGE_H

#include "radialbar/mesh.h"

// Sets a byte for each pixel of `area` to the alpha that an opaque, valid mesh leaves there. It is
// several times as fast as drawing that, since a sample is only covered or not.
rbar_status rbar_priv_mesh_coverage(rbar_context *context, const rbar_mesh *mesh, rbar_rect area,
                                    uint8_t *coverage);

#endif
