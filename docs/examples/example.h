// What the examples share: a canvas that ends up as a PNG file, and a little arithmetic.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <radialbar.h>

typedef struct {
    rbar_context *context;
    rbar_target target;
    const char *path;
} canvas;

static inline _Noreturn void quit(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static inline void check(const rbar_context *context, rbar_status status) {
    if (status != RBAR_OK)
        quit(context ? rbar_context_error(context) : rbar_status_string(status));
}

// An opaque colour from 0xRRGGBB.
static inline rbar_color rgb(unsigned hex) {
    return (rbar_color){(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255,
                        (float)(hex & 255) / 255, 1};
}

static inline float saturate(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static inline rbar_color mix(rbar_color from, rbar_color to, float share) {
    const float t = saturate(share);
    return (rbar_color){from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t,
                        from.b + (to.b - from.b) * t, from.a + (to.a - from.a) * t};
}

// The angle of (x, y) in turns, clockwise from 12 o'clock, to about half a degree. atan2f would
// serve, but its last bit differs between C libraries, and so would the picture.
static inline float turns(float x, float y) {
    const float slope = (fabsf(y) - fabsf(x)) / (fabsf(y) + fabsf(x) + 1e-20f); // from a diagonal
    const float from_axis = 0.125f - slope * (0.1555f - 0.0305f * slope * slope);
    const float from_top = y < 0 ? from_axis : 0.5f - from_axis;
    return x < 0 ? 1 - from_top : from_top;
}

static inline void draw(const canvas *page, rbar_mesh mesh) {
    check(page->context, rbar_mesh_draw(page->context, &page->target, &mesh));
}

static inline canvas open_canvas(int argc, char **argv, int width, int height) {
    if (argc != 2)
        quit("Give one argument: the PNG file to write.");
    canvas page = {.path = argv[1]};
    check(NULL, rbar_context_create(NULL, &page.context));
    check(page.context,
          rbar_image_create(page.context, width, height, RBAR_RGBA8, &page.target.image));

    const rbar_color night = rgb(0x161a23);
    rbar_vertex backdrop[6];
    rbar_put_quad(backdrop, (rbar_box){0, 0, (float)width, (float)height},
                  (rbar_color[]){night, night, night, night});
    draw(&page, (rbar_mesh){.vertices = backdrop, .vertex_count = 6});
    return page;
}

static inline bool write_bytes(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static inline void save_and_close(canvas *page) {
    FILE *file = fopen(page->path, "wb");
    const rbar_encode_desc png = {.type = RBAR_FILE_PNG, .write = write_bytes, .user = file};
    if (file)
        check(page->context, rbar_image_encode(page->context, &page->target.image, &png));
    if (!file || fclose(file) != 0) {
        perror(page->path);
        exit(EXIT_FAILURE);
    }
    rbar_image_destroy(&page->target.image);
    rbar_context_destroy(page->context);
}

#endif
