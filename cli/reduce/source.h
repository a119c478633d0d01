// The frames that a reduction is fitted to.
#ifndef CLI_REDUCE_SOURCE_H
#define CLI_REDUCE_SOURCE_H

#include "radialbar.h"

// Frames that any thread can draw, as often as it is asked to.
typedef struct frame_source {
    // Of a frame as it is before the reduction, and so before --pixel-scale.
    rbar_rect (*bounds)(int index, const void *shared);
    // Draws it, in transparent pixels of that size.
    rbar_status (*draw)(rbar_context *context, int index, const void *shared, rbar_image image);
    const void *shared;
    int frame_count, thread_count;
    bool has_gaps; // they will be stored with transparent pixels between them
} frame_source;

// Destroy the image whether or not this succeeds.
static inline rbar_status frame_source_draw(rbar_context *context, const frame_source *frames,
                                            int index, rbar_image *image) {
    const rbar_rect size = frames->bounds(index, frames->shared);
    const rbar_status status =
        rbar_image_create(context, size.width, size.height, RBAR_RGBA8, image);
    return status == RBAR_OK ? frames->draw(context, index, frames->shared, *image) : status;
}

#endif
