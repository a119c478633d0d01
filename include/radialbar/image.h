// Colours, pixels in memory, and where to draw.
#ifndef RADIALBAR_IMAGE_H
#define RADIALBAR_IMAGE_H

#include <stddef.h>

#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif

// The largest image that is created, decoded, or used as a texture or in a bar.
#define RBAR_MAX_SIDE 16384
#define RBAR_MAX_PIXELS (1L << 26)

// sRGB-encoded, from 0 to 1, with straight alpha.
typedef struct rbar_color {
    float r, g, b, a;
} rbar_color;

typedef struct rbar_point {
    float x, y;
} rbar_point;

typedef struct rbar_box {
    float x, y, width, height;
} rbar_box;

// A box of whole pixels.
typedef struct rbar_rect {
    int x, y, width, height;
} rbar_rect;

typedef enum rbar_format {
    RBAR_RGBA8,        // the bytes R, G, B, A, with straight alpha, as files hold it
    RBAR_RGBA8_PREMUL, // the same, with R, G and B multiplied by A
    RBAR_RGBA16,       // four uint16_t, with straight alpha; cannot be drawn into
} rbar_format;

// Describes pixels without owning them. They need no alignment.
typedef struct rbar_image {
    void *pixels; // the top row
    int width, height;
    ptrdiff_t stride; // bytes from a row to the one below: may be negative; 0 means packed rows
    rbar_format format;
} rbar_image;

// Where drawing goes. Everything is blended over what the image already holds.
typedef struct rbar_target {
    rbar_image image;
    // No pixel outside this part of the image is read or written, and those inside come out as
    // they would without it. So threads can share an image, each with its own clip. NULL is all.
    const rbar_rect *clip;
    int x, y; // the place in the image where the drawing's origin lands
} rbar_target;

// Allocates a transparent image with packed rows.
rbar_status rbar_image_create(rbar_context *context, int width, int height, rbar_format format,
                              rbar_image *image);

// Frees an image from rbar_image_create() or rbar_image_decode(), and zeroes `*image`.
void rbar_image_destroy(rbar_image *image);

// Describes a part of an image, sharing its pixels. Refuses a part that is empty or sticks out.
rbar_status rbar_image_crop(rbar_context *context, const rbar_image *image, rbar_rect part,
                            rbar_image *cropped);

#ifdef __cplusplus
}
#endif

#endif
