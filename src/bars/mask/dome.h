// The surface that a silhouette would have if it were blown up like a balloon.
#ifndef RBAR_BARS_DOME_H
#define RBAR_BARS_DOME_H

#include "bars/geometry/frame.h"
#include "core/context.h"
#include "radialbar/mesh.h"

// A grid of places on the unit disc: for each cell, where a sphere faces the way that the dome
// does.
typedef struct bar_dome {
    local_box box; // of the cells
    int width, height;
    vec2 facings[];
} bar_dome;

typedef struct {
    const rbar_texture *silhouette;
    local_box box;    // that it is stretched to
    local_box bounds; // of what is visible of it
    double inset;     // how far inside its outline the dome stands
} dome_desc;

rbar_status rbar_priv_dome_create(rbar_context *context, memory_arena *arena, const dome_desc *desc,
                                  const bar_dome **made);

// Its length passes 1 beyond the dome's foot.
vec2 rbar_priv_dome_facing(const bar_dome *dome, vec2 point);

#endif
