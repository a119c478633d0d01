// From a caller's target to the surface that kernels blend into.
#ifndef RBAR_RASTER_SURFACE_H
#define RBAR_RASTER_SURFACE_H

#include "raster/batch.h"

// Checks a target, and gives the view of it that drawing uses. Its clip can be empty.
// Kernels take four bytes for a pixel, so whoever calls them goes through rbar_priv_draw_as_one().
rbar_status rbar_priv_open_surface(rbar_context *context, const rbar_target *target,
                                   draw_surface *surface);

#endif
