#include "released/library/images.h"

#include <math.h>
#include <stdlib.h>

#include "support/random.h"

size_t image_bytes(const rbar_image *image) {
    return (size_t)image->stride * (size_t)image->height;
}

rbar_image clear_image(int width, int height, rbar_format format) {
    const ptrdiff_t padded = width + (one_in(3) ? random_int(1, 5) : 0);
    rbar_image image = {NULL, width, height, padded * (format == RBAR_RGBA16 ? 8 : 4), format};
    image.pixels = calloc(image_bytes(&image), 1);
    if (!image.pixels)
        abort();
    return image;
}

static void put(const rbar_image *image, int x, int y, rbar_color color) {
    const float scale = image->format == RBAR_RGBA8_PREMUL ? color.a : 1;
    const float channels[] = {color.r * scale, color.g * scale, color.b * scale, color.a};
    void *row = (char *)image->pixels + y * image->stride;
    for (int n = 0; n < 4; n++) {
        if (image->format == RBAR_RGBA16)
            ((uint16_t *)row)[4 * x + n] = (uint16_t)lroundf(channels[n] * 65535);
        else
            ((uint8_t *)row)[4 * x + n] = (uint8_t)lroundf(channels[n] * 255);
    }
}

rbar_image random_background(int width, int height, rbar_format format) {
    const rbar_image image = clear_image(width, height, format);
    const int style = random_int(0, 3); // clear, clear, plain or noise
    const rbar_color plain = random_color();
    for (int y = 0; style >= 2 && y < height; y++)
        for (int x = 0; x < width; x++)
            put(&image, x, y, style == 2 ? plain : one_in(8) ? (rbar_color){0} : random_color());
    return image;
}

// These take u and v from -1 to 1.

static float grey_at(int ramp, float u, float v) {
    const float greys[] = {1, atan2f(u, v) / 6.2832F + 0.5F, (u + 1) / 2, hypotf(u, v) / 1.5F,
                           floorf((v + 1) * 3) / 6};
    return greys[ramp];
}

static float depth_at(int shape, float u, float v) {
    const float depths[] = {9, 0.2F - fabsf(hypotf(u, v) - 0.7F), 0.9F - hypotf(u, v),
                            0.2F - fabsf(v - 0.6F * sinf(4 * u))};
    return depths[shape];
}

rbar_image random_source(void) {
    const int width = one_in(10) ? random_int(1, 4) : random_int(8, one_in(8) ? 200 : 64);
    const int height = one_in(2) ? width : random_int(1, 64);
    const rbar_image image = clear_image(width, height, (rbar_format)random_int(0, 2));
    const int ramp = random_int(0, 5), shape = random_int(0, 3);
    const float sharpness = one_in(4) ? 1e6F : (float)width / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float u = (float)(2 * x + 1) / (float)width - 1;
            const float v = (float)(2 * y + 1) / (float)height - 1;
            const float grey = ramp < 5 ? grey_at(ramp, u, v) : 0;
            rbar_color color = ramp < 5 ? (rbar_color){grey, grey, grey, 1} : random_color();
            color.a *= fminf(fmaxf(depth_at(shape, u, v) * sharpness + 0.5F, 0), 1);
            put(&image, x, y, color);
        }
    }
    return image;
}
