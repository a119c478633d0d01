// Image files, in memory. Only this part needs stb and libdeflate.
#ifndef RADIALBAR_IO_H
#define RADIALBAR_IO_H

#include <stdbool.h>
#include <stddef.h>

#include "context.h"
#include "image.h"

#ifdef __cplusplus
extern "C" {
#endif

// Decodes a PNG, JPEG, TGA or BMP file, or the first frame of a GIF, taking values as they are
// stored, and turning a JPEG upright by its EXIF data. The image is RBAR_RGBA16 for a 16-bit file
// and RBAR_RGBA8 otherwise; free it with rbar_image_destroy(). Refuses a truncated file, a PNG with
// a wrong checksum, and an image beyond RBAR_MAX_SIDE or RBAR_MAX_PIXELS. The decoder is not
// hardened against hostile files.
rbar_status rbar_image_decode(rbar_context *context, const void *bytes, size_t size,
                              rbar_image *image);

typedef enum rbar_file_type {
    RBAR_FILE_PNG,
    RBAR_FILE_TGA,
    RBAR_FILE_BMP,
} rbar_file_type;

// How hard to work on a PNG. The pixels are the same.
typedef enum rbar_compression {
    RBAR_COMPRESS_DEFAULT,
    RBAR_COMPRESS_FAST,
    RBAR_COMPRESS_SMALL,
} rbar_compression;

// Takes the next bytes of a file, and returns false if it could not.
typedef bool rbar_writer(const void *bytes, size_t size, void *user);

// Compresses `size` bytes into a zlib stream of at most `room` bytes. Returns the stream's size, or
// 0 to leave the work to the library.
typedef size_t rbar_deflater(const void *bytes, size_t size, void *stream, size_t room, void *user);

typedef struct rbar_encode_desc {
    rbar_file_type type;
    rbar_writer *write;
    void *user; // passed to each function
    rbar_compression compression;
    // Unless NULL, this is called once a PNG's pixels have been read, and before they are
    // compressed. Freeing them there saves as much memory as the file is large.
    void (*done_reading)(void *user);
    rbar_deflater *deflate; // unless NULL, compresses a PNG in place of the library
} rbar_encode_desc;

// Encodes the colours of an image in any format as they stand, premultiplied or not. It may measure
// 65,535 pixels a side and 2^28 in all; RBAR_RGBA16, which needs PNG, half as many.
rbar_status rbar_image_encode(rbar_context *context, const rbar_image *image,
                              const rbar_encode_desc *desc);

typedef enum rbar_alpha_mode {
    // Transparent pixels within two pixels of a visible one take its colour, so that an engine's
    // bilinear filter shows no dark fringe. The other transparent pixels are black.
    RBAR_ALPHA_BLEED,
    RBAR_ALPHA_CLEAR,       // every transparent pixel is black
    RBAR_ALPHA_PREMULTIPLY, // the image becomes RBAR_RGBA8_PREMUL
} rbar_alpha_mode;

// Readies a finished RBAR_RGBA8 image for an engine, in place.
rbar_status rbar_image_finish(rbar_context *context, rbar_image *image, rbar_alpha_mode mode);

typedef struct rbar_difference {
    size_t pixels; // how many differ by more than the tolerance in some channel
    int largest;   // the largest difference in any channel, in levels of 255
} rbar_difference;

// Gives the figures that `radialbar diff` prints, for two images of one size and in any formats.
// Colour is compared with straight alpha, and does not count under alpha 0. `tolerance` is from 0
// to 255. After a failure, both figures are as large as they can be.
rbar_status rbar_image_compare(rbar_context *context, const rbar_image *a, const rbar_image *b,
                               int tolerance, rbar_difference *difference);

#ifdef __cplusplus
}
#endif

#endif
