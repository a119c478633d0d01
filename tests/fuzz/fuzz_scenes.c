// Scene files, through the library's own entry point, from their text to drawn frames.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    SIDE = 32,
    MOST_FILES = 4,
    LARGEST_FILE = 1 << 20,
};

// Gives only the files of the fuzzer's own folder.
static bool load(const char *name, const void **bytes, size_t *size, void *user) {
    static char files[MOST_FILES][LARGEST_FILE];
    int *count = user;
    FILE *file = *count < MOST_FILES && !strchr(name, '/') ? fopen(name, "rb") : NULL;
    if (!file)
        return false;
    *bytes = files[*count];
    *size = fread(files[(*count)++], 1, LARGEST_FILE, file);
    return fclose(file) == 0;
}

static void draw(rbar_context *context, const rbar_scene *scene) {
    static uint8_t pixels[SIDE * SIDE * 4];
    const rbar_target corner = {.image = {pixels, SIDE, SIDE, 0, RBAR_RGBA8}};
    const rbar_state own = rbar_scene_state(scene), faded = {0.6, 0.7, 0.3, .fade = 0.5F};
    // A bar can be beyond the limits at one angle, and within them at another.
    const rbar_status first = rbar_scene_draw(context, &corner, scene, &own);
    const rbar_status second = rbar_scene_draw(context, &corner, scene, &faded);
    REQUIRE((first == RBAR_OK || first == RBAR_LIMIT) &&
            (second == RBAR_OK || second == RBAR_LIMIT));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, data, size);
    rbar_context *context = fast_context();
    const rbar_scene_desc desc = {text, (const char *[]){"--scale=0.25", NULL}, load, &(int){0},
                                  NULL};
    rbar_scene *scene;
    const rbar_status status = rbar_scene_create(context, &desc, &scene);
    free(text);
    REQUIRE((status == RBAR_OK) == (scene != NULL));
    if (scene)
        draw(context, scene);
    else
        REQUIRE(*rbar_context_error(context) && !strchr(rbar_context_error(context), '\n'));
    rbar_scene_destroy(scene);
    return 0;
}
