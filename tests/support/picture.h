// Pictures for tests, and colour arithmetic in doubles to check them against.
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include "support/test.h"

#define WHITE ((rbar_color){1, 1, 1, 1})
#define RED ((rbar_color){1, 0, 0, 1})
#define BLUE ((rbar_color){0, 0, 1, 1})
#define NO_COLOR ((rbar_color){0, 0, 0, 0})

#define FOR_EACH_PIXEL(picture)                                                                    \
    for (int y = 0; y < (picture).height; y++)                                                     \
        for (int x = 0; x < (picture).width; x++)

// These last until the next case begins.
rbar_image blank_picture(int width, int height, rbar_format format);
rbar_image noise_picture(int width, int height, rbar_format format); // some clear, some opaque
rbar_image copy_of_picture(rbar_image picture);
// The same levels in another format of up to 8 bits. Nothing is multiplied or divided by alpha.
rbar_image picture_as(rbar_image picture, rbar_format format);
rbar_image picture_as_rgba(rbar_image picture);

ptrdiff_t bytes_per_pixel(rbar_format format);
bool format_is_opaque(rbar_format format);
bool format_is_premultiplied(rbar_format format);

uint8_t *bytes_of_pixel(rbar_image picture, int x, int y);

// A channel as it is stored, from 0 to full_level(). RBAR_RGB565 is rounded to and from 8 bits.
int full_level(rbar_image picture);
int level_at(rbar_image picture, int x, int y, rbar_channel channel);
void set_levels(rbar_image picture, int x, int y, const int rgba[4]);

// A premultiplied colour, from 0 to 1.
typedef struct {
    double r, g, b, a;
} shade;

shade shade_of(rbar_color color);
shade shade_at(rbar_image picture, int x, int y);
shade shade_scale(shade a, double factor);
shade shade_add(shade a, shade b);
shade shade_multiply(shade a, shade b);
shade shade_mix(shade a, shade b, double share_of_b);
shade shade_over(shade top, shade bottom);
double shade_distance(shade a, shade b); // the largest difference in a channel, in 255ths

// Checks one pixel to a tolerance in 255ths, and gives its error.
#define EXPECT_SHADE(...) expect_shade(__FILE__, __LINE__, __VA_ARGS__)
double expect_shade(const char *file, int line, rbar_image picture, int x, int y, shade expected,
                    double tolerance);

// The picture holds the levels of an RGBA one, rounded to its own format.
#define EXPECT_ROUNDED_FROM(picture, rgba)                                                         \
    EXPECT_SAME_BYTES(picture_as_rgba(picture), picture_as_rgba(picture_as(rgba, (picture).format)))

#define EXPECT_SAME_BYTES(a, b) expect_same_bytes(__FILE__, __LINE__, a, b)
void expect_same_bytes(const char *file, int line, rbar_image a, rbar_image b);

#endif
