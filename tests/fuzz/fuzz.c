#include "fuzz/fuzz.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/context.h"

enum {
    TARGET_WIDTH = 37,
    TARGET_HEIGHT = 29,
    BACKDROP = 0x40,
    MOST_PIXELS = 1 << 15,
};

void stop_at(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

bool is_accepted(const rbar_context *context, rbar_status status) {
    if (status == RBAR_OK)
        return true;
    const char *reason = rbar_context_error(context);
    REQUIRE(status == RBAR_INVALID || status == RBAR_LIMIT);
    REQUIRE(reason[0] && !strchr(reason, '\n'));
    return false;
}

// The linker's --wrap puts this in front of the library's limit on sizes. A large bar takes
// seconds to prepare, and runs the same code as a small one.
// NOLINTBEGIN(bugprone-reserved-identifier)
rbar_status __real_rbar_priv_check_size(rbar_context *context, const char *what, double width,
                                        double height);
rbar_status __wrap_rbar_priv_check_size(rbar_context *context, const char *what, double width,
                                        double height) {
    TRY(__real_rbar_priv_check_size(context, what, width, height));
    return width * height <= MOST_PIXELS ? RBAR_OK : FAIL(context, RBAR_LIMIT, "too slow to fuzz");
}
// NOLINTEND(bugprone-reserved-identifier)

uint8_t take_byte(byte_source *source) {
    if (source->left == 0)
        return 0;
    source->left--;
    return *source->next++;
}

static void take_bytes(byte_source *source, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = take_byte(source);
}

int take_int(byte_source *source) {
    int number = take_byte(source);
    if (number < 240)
        return number % 48;
    take_bytes(source, &number, sizeof number);
    return number;
}

double take_double(byte_source *source, double usual) {
    static const double edges[] = {
        0,       FLT_TRUE_MIN, FLT_MIN, 1.001e-6,      1.0 / 512, 1 - 0x1p-24, 1,
        180,     360,          16384,   0x1p21 - 0.25, 0x1p21,    0x1p31,      1e19,
        FLT_MAX, DBL_MIN,      DBL_MAX, 1e300,         INFINITY,  NAN,
    };
    const uint8_t form = take_byte(source);
    if (form <= 192)
        return usual * form / 192;
    const double sign = form % 2 ? -1 : 1;
    if (form < 208)
        return sign * usual * take_byte(source) / 97;
    if (form < 232)
        return sign * edges[take_byte(source) % COUNT(edges)];
    float narrow;
    double wide;
    if (form < 252) {
        take_bytes(source, &narrow, sizeof narrow);
        return narrow;
    }
    take_bytes(source, &wide, sizeof wide);
    return wide;
}

float take_float(byte_source *source, double usual) {
    return (float)take_double(source, usual);
}

rbar_color take_color(byte_source *source) {
    rbar_color color;
    color.r = take_float(source, 1);
    color.g = take_float(source, 1);
    color.b = take_float(source, 1);
    color.a = 1 - take_float(source, 1);
    return color;
}

// Each byte is a square of one grey and alpha, so that few of them make a silhouette or a ramp.
rbar_image take_image(byte_source *source) {
    const int columns = 1 + take_byte(source) % 8, rows = 1 + take_byte(source) % 8;
    const int zoom = 1 + take_byte(source) % 5;
    const rbar_format format = (rbar_format)(take_byte(source) % (RBAR_RGB565 + 1));
    uint8_t squares[8 * 8];
    take_bytes(source, squares, (size_t)columns * (size_t)rows);
    rbar_image image;
    REQUIRE(rbar_image_create(fast_context(), columns * zoom, rows * zoom, format, &image) ==
            RBAR_OK);
    const ptrdiff_t size = image.stride / image.width;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            static const uint8_t alphas[] = {0, 255, 255, 100};
            const uint8_t square = squares[y / zoom * columns + x / zoom];
            uint8_t *pixel = (uint8_t *)image.pixels + y * image.stride + x * size;
            memset(pixel, square | 3, (size_t)size);
            memset(pixel + size / 4 * 3, alphas[square % 4], (size_t)size / 4);
        }
    }
    return image;
}

rbar_context *fast_context(void) {
    static rbar_context *context;
    REQUIRE(context || rbar_context_create(NULL, &context) == RBAR_OK);
    return context;
}

static rbar_context *plain_context(void) {
    static rbar_context *context;
    REQUIRE(context ||
            rbar_context_create(&(rbar_context_desc){.isa = "portable"}, &context) == RBAR_OK);
    context->plain_path = true;
    return context;
}

static bool lies_in(const rbar_rect *clip, int64_t x, int64_t y) {
    return x >= clip->x && x - clip->x < clip->width && y >= clip->y && y - clip->y < clip->height;
}

static void draw_once(rbar_context *context, rbar_target target, drawing *draw, const void *subject,
                      uint32_t *pixels) {
    memset(pixels, BACKDROP, sizeof *pixels * TARGET_WIDTH * TARGET_HEIGHT);
    target.image.pixels = pixels;
    const bool is_drawn = is_accepted(context, draw(context, &target, subject));
    const int size = target.image.format == RBAR_RGB565 ? 2 : 4;
    for (int byte = 0; byte < 4 * TARGET_WIDTH * TARGET_HEIGHT; byte++) {
        const int x = byte / size % TARGET_WIDTH, y = byte / size / TARGET_WIDTH;
        const bool may_change =
            is_drawn && y < TARGET_HEIGHT && (!target.clip || lies_in(target.clip, x, y));
        REQUIRE(may_change || ((const uint8_t *)pixels)[byte] == BACKDROP);
    }
}

void draw_both_ways(byte_source *source, drawing *draw, const void *subject) {
    const uint8_t form = take_byte(source);
    const rbar_format format = (rbar_format)(form / 4 % (RBAR_RGB565 + 1));
    rbar_target target = {.image = {NULL, TARGET_WIDTH, TARGET_HEIGHT, 0, format}};
    int numbers[6];
    for (size_t i = 0; i < COUNT(numbers); i++)
        numbers[i] = take_int(source);
    const rbar_rect clip = {numbers[2], numbers[3], numbers[4], numbers[5]};
    target.x = numbers[0];
    target.y = numbers[1];
    target.clip = form & 2 ? &clip : NULL;
    uint32_t fast[TARGET_WIDTH * TARGET_HEIGHT], plain[TARGET_WIDTH * TARGET_HEIGHT];
    draw_once(fast_context(), target, draw, subject, fast);
    draw_once(plain_context(), target, draw, subject, plain);
    REQUIRE(memcmp(fast, plain, sizeof fast) == 0);
}
