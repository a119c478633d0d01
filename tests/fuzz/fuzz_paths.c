// Path data, from its text to drawn pixels. The first byte chooses size, kind and edges.
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    SIDE = 48
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const sizes[] = {"1", "7x30", "48", "48x3"};
    static uint8_t pixels[SIDE * SIDE * 4];
    byte_source source = {data, size};
    const uint8_t choice = take_byte(&source);
    char *text = calloc(source.left + 1, 1);
    REQUIRE(text);
    memcpy(text, source.next, source.left);
    const char *const options[] = {choice & 8 ? "--kind=orb" : "--kind=image",
                                   "--size",
                                   sizes[choice & 3],
                                   "--shape",
                                   text,
                                   choice & 4 ? "--no-aa" : NULL,
                                   NULL};
    rbar_context *context = fast_context();
    rbar_scene *scene;
    const rbar_status status =
        rbar_scene_create(context, &(rbar_scene_desc){.options = options}, &scene);
    free(text);
    const rbar_target target = {.image = {pixels, SIDE, SIDE, 0, RBAR_RGBA8}};
    if (is_accepted(context, status))
        REQUIRE(rbar_scene_draw(context, &target, scene, &(rbar_state){.fill = 0.6}) == RBAR_OK);
    rbar_scene_destroy(scene);
    return 0;
}
