// The order along a centre line that the user gives, in place of the one that follow.h finds.
#ifndef RBAR_BARS_PATH_H
#define RBAR_BARS_PATH_H

#include "bars/mask/field.h"

typedef struct {
    const rbar_image *image;  // the shape is in its alpha
    vec2 texel;               // the size of one, in pixels
    const rbar_point *points; // in pixels, from the image's corner
    size_t count;             // at least 1
} path_desc;

// Free the field's order whether or not this succeeds.
rbar_status rbar_priv_follow_path(order_field *field, rbar_context *context, const path_desc *desc);

#endif
