// The library's scenes, in calls that take only numbers and pointers. See package/src/scene.ts.
#define _GNU_SOURCE // for open_memstream()

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "host.h"
#include "radialbar/io.h"
#include "scene/scene.h"

EXPORT("createContext") rbar_context *web_create_context(void) {
    rbar_context *context;
    return rbar_context_create(NULL, &context) == RBAR_OK ? context : NULL;
}

// For the loader, whose cause the library puts into its message.
EXPORT("setError") void web_set_error(rbar_context *context, const char *cause) {
    rbar_priv_set_error(context, "%s", cause);
}

EXPORT("createScene")
rbar_scene *web_create_scene(rbar_context *context, const char *json, const char *const *options,
                             const char *name, const rbar_scene *earlier) {
    const scene_request request = {
        {json, options, host_load, NULL, name}, .keeps = KEEP_SETTINGS, .earlier = earlier};
    rbar_scene *made;
    return rbar_priv_scene_create(context, &request, &made) == RBAR_OK ? made : NULL;
}

EXPORT("measureScene")
bool web_measure_scene(rbar_context *context, const char *json, const char *const *options,
                       const char *name, rbar_rect *bounds) {
    const scene_request request = {.desc = {json, options, host_load, NULL, name}};
    return rbar_priv_scene_measure(context, &request, bounds) == RBAR_OK;
}

EXPORT("sceneWidth") int web_scene_width(const rbar_scene *made) {
    return rbar_scene_bounds(made).width;
}

EXPORT("sceneHeight") int web_scene_height(const rbar_scene *made) {
    return rbar_scene_bounds(made).height;
}

// Each is NaN where the scene's own holds.
typedef struct frame_state {
    double fill, trail, time, intro, fade;
    double r, g, b, a;
} frame_state;

static double given_or(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

EXPORT("drawScene")
rbar_status web_draw_scene(rbar_context *context, const rbar_scene *made, const frame_state *given,
                           void *pixels) {
    const rbar_color color = {(float)given->r, (float)given->g, (float)given->b, (float)given->a};
    const double fill = given_or(given->fill, rbar_scene_state(made).fill);
    rbar_state state = rbar_priv_scene_state_at(made, fill);
    state.trail = given_or(given->trail, state.trail);
    state.time = given_or(given->time, state.time);
    state.held_back = given_or(1 - given->intro, state.held_back);
    state.fade = (float)given_or(given->fade, 0);
    state.color = isnan(given->r) ? NULL : &color;

    const rbar_rect bounds = rbar_scene_bounds(made);
    const rbar_target target = {.image = {pixels, bounds.width, bounds.height, 0, RBAR_RGBA8}};
    memset(pixels, 0, (size_t)bounds.width * (size_t)bounds.height * 4);
    return rbar_scene_draw(context, &target, made, &state);
}

static bool write_to_stream(const void *bytes, size_t size, void *stream) {
    return fwrite(bytes, 1, size, stream) == size;
}

// Returns the file's bytes, which the caller frees, or NULL.
EXPORT("encodePng")
char *web_encode_png(rbar_context *context, void *pixels, int width, int height, size_t *size) {
    char *bytes = NULL;
    FILE *file = open_memstream(&bytes, size);
    const rbar_image image = {pixels, width, height, 0, RBAR_RGBA8};
    const rbar_encode_desc desc = {.type = RBAR_FILE_PNG, .write = write_to_stream, .user = file};
    const rbar_status status =
        file ? rbar_image_encode(context, &image, &desc) : OUT_OF_MEMORY(context);
    if (file && fclose(file) == 0 && status == RBAR_OK)
        return bytes;
    free(bytes);
    return NULL;
}
