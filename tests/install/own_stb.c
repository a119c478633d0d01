// A game with its own stb. Its picture passes through both its stb and the library's, each way.
#include <radialbar.h>
#include <stdio.h>
#include <string.h>

// The static checks have no business inside stb.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

enum {
    SIDE = 64,
};

typedef struct {
    unsigned char bytes[8 * SIDE * SIDE];
    size_t size;
} buffer;

static bool append(const void *bytes, size_t size, void *user) {
    buffer *file = user;
    if (size > sizeof file->bytes - file->size)
        return false;
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

static void append_for_stb(void *user, void *bytes, int size) {
    append(bytes, (size_t)size, user);
}

static bool draw(rbar_context *context, buffer *png) {
    static unsigned char pixels[SIDE][SIDE][4];
    const rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, SIDE, SIDE);
    const rbar_target target = {.image = {.pixels = pixels, .width = SIDE, .height = SIDE}};
    const rbar_encode_desc encoding = {.type = RBAR_FILE_PNG, .write = append, .user = png};
    rbar_bar *bar = NULL;
    const bool done = rbar_bar_create(context, &desc, &bar) == RBAR_OK &&
                      rbar_bar_draw(context, &target, bar, &(rbar_state){.fill = 0.7}) == RBAR_OK &&
                      rbar_image_encode(context, &target.image, &encoding) == RBAR_OK;
    rbar_bar_destroy(bar);
    return done;
}

static bool copy_with_stb(const buffer *from, buffer *to) {
    int width, height;
    stbi_uc *pixels = stbi_load_from_memory(from->bytes, (int)from->size, &width, &height, NULL, 4);
    const bool done =
        pixels && stbi_write_png_to_func(append_for_stb, to, width, height, 4, pixels, 0);
    stbi_image_free(pixels);
    return done;
}

int main(int argc, char **argv) {
    rbar_context *context;
    if (argc != 2 || rbar_context_create(NULL, &context) != RBAR_OK)
        return 1;
    puts(rbar_version());

    static buffer drawn, copied;
    rbar_image image = {0};
    const bool done = draw(context, &drawn) && copy_with_stb(&drawn, &copied) &&
                      rbar_image_decode(context, copied.bytes, copied.size, &image) == RBAR_OK &&
                      stbi_write_tga(argv[1], SIDE, SIDE, 4, image.pixels);
    rbar_image_destroy(&image);
    rbar_context_destroy(context);
    return !done;
}
