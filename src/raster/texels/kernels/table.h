// Compiles every kernel, as the table that KERNEL_TABLE names.
#include "raster/texels/kernels.h"
#include "raster/texels/kernels/formats.h"
#include "raster/texels/kernels/halve.h"
#include "raster/texels/kernels/screens.h"

INLINE void convert_pixels(const uint8_t *from, rbar_format format, int count, uint8_t *rgba) {
    const size_t size = (size_t)pixel_size(format);
    for (; count >= LANES; count -= LANES, from += LANES * size, rgba += sizeof(pixels))
        store_pixels(rgba, load_rgba8(from, format));
    if (count > 0) {
        uint8_t rest[2 * sizeof(pixels)] = {0};
        memcpy(rest, from, (size_t)count * size);
        store_first(rgba, load_rgba8(rest, format), count);
    }
}

static void read_row(const rbar_image *image, int y, uint8_t *rgba) {
    if (image->format == RBAR_RGBA8)
        convert_pixels(image_row(image, y), RBAR_RGBA8, image->width, rgba);
    else if (image->format == RBAR_RGBA8_PREMUL)
        convert_pixels(image_row(image, y), RBAR_RGBA8_PREMUL, image->width, rgba);
    else if (image->format == RBAR_RGBA16)
        convert_pixels(image_row(image, y), RBAR_RGBA16, image->width, rgba);
    else
        row_to_rgba(image, y, rgba);
    if (image->format == RBAR_BGRA8_PREMUL)
        convert_pixels(rgba, RBAR_RGBA8_PREMUL, image->width, rgba);
}

const texel_kernels KERNEL_TABLE = {
    .read_row = read_row, .halve = halve, .to_rgba = to_rgba, .to_rgb565 = to_rgb565};
