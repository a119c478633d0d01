// A scene as its options give it. Reading (read.c) fills in what the file says, and resolving
// (resolve/) completes the same structs. No later step sees them.
#ifndef RBAR_SCENE_SETTINGS_H
#define RBAR_SCENE_SETTINGS_H

#include "options/value.h"
#include "scene/files.h"
#include "scene/scene.h"

// How far a layer's looks reach beyond it, in pixels from before --scale.
typedef struct layer_reach {
    vec2 blur;    // the halo and the shadow, on each axis
    vec2 tip;     // half its size
    double marks; // half the length that they were given
    vec2 turn;    // the art itself, as it rotates
} layer_reach;

typedef enum mask_content {
    MASK_UNREAD,
    MASK_HAS_SHAPE,
    MASK_HAS_RAMP,
} mask_content;

// The scene files that lead to a layer, from the innermost outward.
typedef struct preset_chain {
    const char *name, *text; // the text is NULL for a preset that is written out in its user
    const struct preset_chain *outer;
    int depth;
} preset_chain;

// How a layer stands in its own file, for an editor that changes it there.
typedef struct layer_writing {
    size_t index;  // in that file's list
    int depth;     // of presets between it and the scene or part that it is in
    double zoom;   // what fitting has multiplied its lengths by, or 0 outside a preset
    double box[4]; // before that fitting
    bool is_overridden[KEY_COUNT]; // by an option that is given over its preset
} layer_writing;

typedef struct layer_settings {
    const char *name; // for messages; NULL if the top level is the only layer
    settings values;
    bool is_inherited[KEY_COUNT];
    const char *refusal[KEY_COUNT]; // why a top-level value does not reach this layer
    bool is_usable[KEY_COUNT];      // it could change the layer; only if the settings are kept
    const preset_chain *within;
    layer_writing written;
    mask_content mask;
    layer_reach reach;
    // A layer with a preset is a *part*. Its keys, kept here as they were given, become the top
    // level of a scene of its own, and `values` has only what places that.
    const settings *part_keys;
    struct scene_settings *part;
    const struct layer_desc *described; // its first copy
} layer_settings;

typedef struct scene_settings {
    settings top;
    const char *name;       // of its file, or NULL
    layer_settings *layers; // NULL while the top level is the only layer
    size_t layer_count;
    const settings *defaults; // the table's
    vec2 margin;              // around the boxes that are left to default
    bool has_grown;           // by that margin; or else the boxes gave it up
} scene_settings;

static inline bool is_own(const layer_settings *layer, option_id id) {
    return is_given(&layer->values, id) && !layer->is_inherited[id];
}

static inline layer_kind kind_of(const settings *values) {
    return (layer_kind)values->of[OPT_KIND].choice;
}

// Reads a scene file. `name` begins its messages, and its folder is put before relative file names.
bool rbar_priv_read_scene(memory_pool *pool, const settings *defaults, const char *name,
                          const char *text, scene_settings *result);

#endif
