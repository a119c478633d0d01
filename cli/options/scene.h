// A scene: all that the options say about one picture, from flags and files alike.
#ifndef CLI_OPTIONS_SCENE_H
#define CLI_OPTIONS_SCENE_H

#include "options/table.h"
#include "options/value.h"

enum {
    SCENE_VERSION = 1,
    SCENE_MAX_LAYERS = 256,
};

typedef struct scene_layer {
    const char *name; // for messages; NULL if the top level is the only layer
    settings values;
    bool is_inherited[OPTION_COUNT];
    const char *refusal[OPTION_COUNT]; // why a top-level value does not reach this layer
    const rbar_mask_info *mask;        // how the library reads its mask; NULL until that is known
} scene_layer;

typedef struct scene {
    settings defaults; // the table's
    settings top;
    scene_layer *layers;
    size_t layer_count;
} scene;

// Sets every option to the table's default.
bool settings_reset(run_state *run, settings *values);

// Gives an absent image if the option was not given.
bool load_image_option(run_state *run, const settings *values, option_id id, rbar_image *image);

// The size that is given, or else that of the scene's foremost image. With neither, it stays as it
// is.
bool scene_find_size(run_state *run, const scene *whole, double size[2]);

// Fills in the defaults that depend on the picture's size or on other options. Like all of a
// scene's lengths, the size is from before --scale.
bool scene_complete(run_state *run, scene *whole, int width, int height);

// Whether under and over, or a layer's images, are sampled smoothly.
rbar_filter filter_of(const settings *values);

rbar_direction direction_of(const settings *values);

// In pixels, from a complete layer.
double radius_of(const settings *values);
double thickness_of(const settings *values);

static inline bool is_own(const scene_layer *layer, option_id id) {
    return is_given(&layer->values, id) && !layer->is_inherited[id];
}

// The first step of scene_assemble(): the keys as the file, or a text by that name, has them.
bool scene_read_file(run_state *run, const char *path, scene *result);
bool scene_read_text(run_state *run, const char *path, const char *bytes, size_t size,
                     scene *result);

#endif
