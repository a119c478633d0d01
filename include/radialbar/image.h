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

// Drawing gives in each format what it gives on the same colours in RGBA, rounded to the format
// once for each call. Every format can be read as a texture, a sprite or a mask.
typedef enum rbar_format {
    RBAR_RGBA8,        // the bytes R, G, B, A, with straight alpha, as files hold it
    RBAR_RGBA8_PREMUL, // the same, with R, G and B multiplied by A
    RBAR_RGBA16,       // four uint16_t, with straight alpha; cannot be drawn into
    RBAR_BGRA8,        // the bytes B, G, R, A, with straight alpha
    RBAR_BGRA8_PREMUL, // the same, with B, G and R multiplied by A
    // The bytes B, G, R and a spare one, as most windows have them. It is opaque, whatever the
    // spare byte holds. Where a pixel is drawn on, that byte may rise, so 255 stays 255.
    RBAR_BGRX8,
    RBAR_RGB565, // an opaque, native-endian uint16_t: from the top, 5 bits of R, 6 of G and 5 of B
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

// Allocates an image with packed rows of zeros: transparent, or black in an opaque format.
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
