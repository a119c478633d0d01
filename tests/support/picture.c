#include "support/picture.h"

#include <string.h>

#include "support/random.h"

ptrdiff_t bytes_per_pixel(rbar_format format) {
    return format == RBAR_RGBA16 ? 8 : format == RBAR_RGB565 ? 2 : 4;
}

bool format_is_opaque(rbar_format format) {
    return format == RBAR_BGRX8 || format == RBAR_RGB565;
}

bool format_is_premultiplied(rbar_format format) {
    return format == RBAR_RGBA8_PREMUL || format == RBAR_BGRA8_PREMUL;
}

static size_t byte_of_channel(rbar_format format, size_t channel) {
    const bool is_bgr = format == RBAR_BGRA8 || format == RBAR_BGRA8_PREMUL || format == RBAR_BGRX8;
    return is_bgr && channel < 3 ? 2 - channel : channel;
}

static const struct { int shift, most; } fields_of_565[3] = {{11, 31}, {5, 63}, {0, 31}};

rbar_image blank_picture(int width, int height, rbar_format format) {
    const ptrdiff_t stride = width * bytes_per_pixel(format);
    return (rbar_image){case_memory((size_t)(stride * height)), width, height, stride, format};
}

rbar_image noise_picture(int width, int height, rbar_format format) {
    const rbar_image picture = blank_picture(width, height, format);
    const int full = full_level(picture);
    FOR_EACH_PIXEL(picture) {
        const int alpha = one_in(3) ? full * random_int(0, 1) : random_int(0, full);
        const int most = format_is_premultiplied(format) ? alpha : full;
        set_levels(picture, x, y,
                   (int[]){random_int(0, most), random_int(0, most), random_int(0, most), alpha});
    }
    return picture;
}

rbar_image copy_of_picture(rbar_image picture) {
    const rbar_image copy = blank_picture(picture.width, picture.height, picture.format);
    for (int y = 0; y < copy.height; y++)
        memcpy(bytes_of_pixel(copy, 0, y), bytes_of_pixel(picture, 0, y), (size_t)copy.stride);
    return copy;
}

uint8_t *bytes_of_pixel(rbar_image picture, int x, int y) {
    return (uint8_t *)picture.pixels + y * picture.stride + x * bytes_per_pixel(picture.format);
}

int full_level(rbar_image picture) {
    return picture.format == RBAR_RGBA16 ? 65535 : 255;
}

int level_at(rbar_image picture, int x, int y, rbar_channel channel) {
    const uint8_t *bytes = bytes_of_pixel(picture, x, y);
    if (channel == RBAR_CHANNEL_A && format_is_opaque(picture.format))
        return 255;
    if (picture.format == RBAR_RGB565) {
        uint16_t word;
        memcpy(&word, bytes, sizeof word);
        const int most = fields_of_565[channel].most;
        return (int)lround((word >> fields_of_565[channel].shift & most) * 255.0 / most);
    }
    if (picture.format != RBAR_RGBA16)
        return bytes[byte_of_channel(picture.format, channel)];
    uint16_t levels[4];
    memcpy(levels, bytes, sizeof levels);
    return levels[channel];
}

void set_levels(rbar_image picture, int x, int y, const int rgba[4]) {
    uint8_t *bytes = bytes_of_pixel(picture, x, y);
    if (picture.format == RBAR_RGB565) {
        long word = 0;
        for (size_t c = 0; c < 3; c++)
            word |= lround(rgba[c] / 255.0 * fields_of_565[c].most) << fields_of_565[c].shift;
        memcpy(bytes, &(uint16_t){(uint16_t)word}, 2);
        return;
    }
    for (size_t c = 0; c < 4; c++) {
        if (picture.format == RBAR_RGBA16)
            memcpy(bytes + 2 * c, &(uint16_t){(uint16_t)rgba[c]}, 2);
        else
            bytes[byte_of_channel(picture.format, c)] = (uint8_t)rgba[c];
    }
}

rbar_image picture_as(rbar_image picture, rbar_format format) {
    const rbar_image copy = blank_picture(picture.width, picture.height, format);
    FOR_EACH_PIXEL(copy) {
        int levels[4];
        for (rbar_channel c = RBAR_CHANNEL_R; c <= RBAR_CHANNEL_A; c++)
            levels[c] = level_at(picture, x, y, c);
        set_levels(copy, x, y, levels);
    }
    return copy;
}

rbar_image picture_as_rgba(rbar_image picture) {
    return picture_as(picture,
                      format_is_premultiplied(picture.format) ? RBAR_RGBA8_PREMUL : RBAR_RGBA8);
}

shade shade_of(rbar_color color) {
    return shade_scale((shade){color.r, color.g, color.b, 1}, color.a);
}

shade shade_at(rbar_image picture, int x, int y) {
    double value[4];
    for (rbar_channel c = RBAR_CHANNEL_R; c <= RBAR_CHANNEL_A; c++)
        value[c] = level_at(picture, x, y, c) / (double)full_level(picture);
    const double weight = format_is_premultiplied(picture.format) ? 1 : value[3];
    return (shade){value[0] * weight, value[1] * weight, value[2] * weight, value[3]};
}

shade shade_scale(shade a, double factor) {
    return shade_multiply(a, (shade){factor, factor, factor, factor});
}

shade shade_add(shade a, shade b) {
    return (shade){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

shade shade_multiply(shade a, shade b) {
    return (shade){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

shade shade_mix(shade a, shade b, double share_of_b) {
    return shade_add(shade_scale(a, 1 - share_of_b), shade_scale(b, share_of_b));
}

shade shade_over(shade top, shade bottom) {
    return shade_add(top, shade_scale(bottom, 1 - top.a));
}

double shade_distance(shade a, shade b) {
    if (isnan(a.r + a.g + a.b + a.a + b.r + b.g + b.b + b.a))
        return INFINITY;
    return 255 *
           fmax(fmax(fabs(a.r - b.r), fabs(a.g - b.g)), fmax(fabs(a.b - b.b), fabs(a.a - b.a)));
}

double expect_shade(const char *file, int line, rbar_image picture, int x, int y, shade expected,
                    double tolerance) {
    const shade found = shade_at(picture, x, y);
    const double error = shade_distance(found, expected);
    if (error > tolerance) {
        const shade f = shade_scale(found, 255), e = shade_scale(expected, 255);
        fail_at(file, line,
                "pixel %d,%d is %.1f %.1f %.1f %.1f premultiplied, not %.1f %.1f %.1f %.1f "
                "within %g",
                x, y, f.r, f.g, f.b, f.a, e.r, e.g, e.b, e.a, tolerance);
    }
    return error;
}

void expect_same_bytes(const char *file, int line, rbar_image a, rbar_image b) {
    if (a.width != b.width || a.height != b.height)
        fail_at(file, line, "the sizes differ");
    FOR_EACH_PIXEL(a) {
        uint8_t p[8] = {0}, q[8] = {0};
        memcpy(p, bytes_of_pixel(a, x, y), (size_t)bytes_per_pixel(a.format));
        memcpy(q, bytes_of_pixel(b, x, y), (size_t)bytes_per_pixel(a.format));
        if (memcmp(p, q, sizeof p) != 0)
            fail_at(file, line, "pixel %d,%d is %d %d %d %d in one and %d %d %d %d in the other", x,
                    y, p[0], p[1], p[2], p[3], q[0], q[1], q[2], q[3]);
    }
}
