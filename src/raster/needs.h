// The scratch memory that drawing a mesh takes, worked out ahead. With it reserved in a first
// frame, a mesh that turns or grows in later ones allocates nothing.
#ifndef RBAR_RASTER_NEEDS_H
#define RBAR_RASTER_NEEDS_H

#include "core/maths.h"
#include "radialbar/mesh.h"

// Start with zeros.
typedef struct mesh_needs {
    size_t triangles;
    double open_length; // of the edges that are anti-aliased, in pixels
    size_t listed; // the triangles of a mesh without indices, as those made in scratch memory are
} mesh_needs;

static inline void raise_needs(mesh_needs *needs, mesh_needs other) {
    needs->triangles = other.triangles > needs->triangles ? other.triangles : needs->triangles;
    needs->listed = other.listed > needs->listed ? other.listed : needs->listed;
    needs->open_length = maxd(needs->open_length, other.open_length);
}

// Raises the needs to those of a mesh, at whatever angle.
rbar_status rbar_priv_add_needs(rbar_context *context, const rbar_mesh *mesh, mesh_needs *needs);

// For drawing within `bounds`.
rbar_status rbar_priv_reserve_needs(rbar_context *context, mesh_needs needs, rbar_rect bounds);

#endif
