// Files that store their pixels turned or mirrored, and say so. stb_image does not read that.
#ifndef RBAR_IO_ORIENTATION_H
#define RBAR_IO_ORIENTATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "radialbar/image.h"

// The steps that put a stored picture upright, in this order.
typedef struct {
    bool mirror_x, mirror_y;
    bool transpose;
} orientation;

static inline bool is_upright(orientation stored) {
    return !stored.mirror_x && !stored.mirror_y && !stored.transpose;
}

// From a JPEG's EXIF data. Without any, or with data that make no sense, it is upright.
orientation rbar_priv_jpeg_orientation(const uint8_t *bytes, size_t size);

// `upright` has the same format, and the size that the steps give.
void rbar_priv_copy_upright(const rbar_image *image, orientation stored, const rbar_image *upright);

#endif
