// Lets code that reads only RGBA take the formats of screens too.
#ifndef RBAR_RASTER_FORMATS_H
#define RBAR_RASTER_FORMATS_H

#include "radialbar/image.h"

// Copies a valid image that is not RGBA as RBAR_RGBA8, or as RBAR_RGBA8_PREMUL if it is
// premultiplied. rbar_image_destroy() frees the copy.
rbar_status rbar_priv_copy_as_rgba(rbar_context *context, const rbar_image *image,
                                   rbar_image *copy);

#endif
