// Works out an order from a silhouette alone: the distance along its centre line.
//
//   silhouette.c  reads the shape, and magnify.c refines a small one
//   islands.c     finds the separate pieces, and forgets specks and pinholes
//   bridge.c      closes narrow gaps, if that is asked for
//   skeleton.c    thins them to their ridges
//   trace.c       finds the loop, trunk and branches of each ridge
//   necks.c       tells it a tail from a loop, and a head from a bend
//   line.c        makes those into measured lines, by the steps in line.h
//   route.c       puts the pieces in order
//   follow.c      gives each texel the measure of its nearest point on a line
#ifndef RBAR_BARS_FOLLOW_H
#define RBAR_BARS_FOLLOW_H

#include "bars/mask/field.h"

typedef struct {
    const rbar_image *image; // the shape is in its alpha
    const vec2 *anchor;      // in u and v; or NULL
    double start;            // the angle at which a loop is cut
    vec2 bridge;             // gaps narrower than this, in texels, count as solid
} follow_desc;

// Free the field's order whether or not this succeeds.
rbar_status rbar_priv_follow(order_field *field, rbar_context *context, const follow_desc *desc);

#endif
