// Fades several draws as one, so that what they overlap does not show through.
#ifndef RBAR_RASTER_LAYER_H
#define RBAR_RASTER_LAYER_H

#include "core/context.h"
#include "radialbar/image.h"

typedef struct {
    rbar_rect area; // holds all that is drawn
    float opacity;
    rbar_status (*draw)(rbar_context *context, const rbar_target *target, const void *what);
    const void *what;
    scratch_slot slot; // layers within layers each need their own
} faded_layer;

// Calls `draw` once for each band of rows.
rbar_status rbar_priv_draw_layer(rbar_context *context, const rbar_target *target,
                                 const faded_layer *layer);

// Grows the slot now to what a layer of this area would take.
rbar_status rbar_priv_reserve_layer(rbar_context *context, scratch_slot slot, rbar_rect area);

#endif
