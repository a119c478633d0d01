// What an option is: its id, its row in the table, and the choices that scenes and the tool define.
#ifndef RBAR_SCENE_OPTIONS_OPTION_H
#define RBAR_SCENE_OPTIONS_OPTION_H

#include <stdbool.h>
#include <stddef.h>

#include "core/maths.h"
#include "radialbar/io.h"
#include "radialbar/scene.h"

#define BIT(n) (1U << (n))

typedef enum option_id {
#define OPTION(id, ...) OPT_##id,
#include "scene/options/table.def"
#undef OPTION
    OPTION_COUNT
} option_id;

typedef enum command_id {
    COMMAND_RENDER,
    COMMAND_SHEET,
    COMMAND_ANIMATE,
    COMMAND_MASK,
    COMMAND_DIFF,
    COMMAND_SCENE,
    COMMAND_PRESETS,
    COMMAND_COUNT
} command_id;

// The kinds of bar that the library has, and then those that scenes draw as meshes.
typedef enum layer_kind {
    KIND_RING = RBAR_KIND_RING,
    KIND_IMAGE = RBAR_KIND_IMAGE,
    KIND_BAR = RBAR_KIND_BAR,
    KIND_ORB = RBAR_KIND_ORB,
    KIND_PIE = RBAR_KIND_PIE,
    KIND_HUE_WHEEL = RBAR_KIND_HUE_WHEEL,
    KIND_MESH,
    KIND_COUNT
} layer_kind;

typedef enum flip_axes {
    FLIP_X,
    FLIP_Y,
    FLIP_XY,
} flip_axes;

// In pairs, of which the first is the usual one.
typedef enum label_side {
    SIDE_INSIDE,
    SIDE_OUTSIDE,
    SIDE_BELOW,
    SIDE_ABOVE,
    SIDE_RIGHT,
    SIDE_LEFT,
} label_side;

typedef enum tint_kind {
    TINT_MULTIPLY,
    TINT_FLAT,
} tint_kind;

typedef enum layout_kind {
    LAYOUT_GRID,
    LAYOUT_ROW,
    LAYOUT_COLUMN,
    LAYOUT_FILES,
    LAYOUT_PACKED,
} layout_kind;

typedef enum export_format {
    EXPORT_JSON,
    EXPORT_PHASER,
    EXPORT_GODOT,
    EXPORT_LUA,
    EXPORT_CSS,
    EXPORT_LIBGDX,
    EXPORT_C,
    EXPORT_LVGL,
} export_format;

typedef enum array_format {
    ARRAY_ARGB8888,
    ARRAY_RGB565A8,
    ARRAY_A8,
    ARRAY_INDEXED,
} array_format;

typedef enum dither_kind {
    DITHER_NONE,
    DITHER_ORDERED,
} dither_kind;

typedef enum easing {
    EASE_LINEAR,
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
} easing;

enum {
    MAX_COPIES = 1024, // that --repeat makes in one scene
    MAX_BLUR = 1024,   // pixels, of a halo, a shadow or a bevel
    MAX_GAIN = 16,
    MAX_FRAMES = 10000,
    MAX_PAGE_SIDE = 65535,
    MAX_PAGE_PIXELS = 1 << 28,
};

typedef enum option_scope {
    SCOPE_RUN,     // a flag, never a scene's key
    SCOPE_PICTURE, // applies once
    SCOPE_LAYER,   // at the top level, a default for the layers
} option_scope;

typedef struct option_group {
    const char *title;
    option_scope scope;
    unsigned commands; // a BIT() for each that takes these options
} option_group;

typedef struct number_range {
    double low, high;
    bool excludes_low;
} number_range;

typedef struct option {
    const char *name;
    const option_group *group;
    const struct value_type *type;
    const char *help;
    char letter;          // of its short flag
    bool zero_is_off;     // at 0, or at its first choice, it clashes with nothing
    bool not_in_mask;     // though others of its group are
    bool is_common;       // the editor shows it first
    unsigned kinds;       // a BIT() for each that it applies to; 0 is all
    const char *fallback; // the default, as a user would write it
    const char *usually;  // or, in words, a default that depends on other things
    const char *unit;     // that may follow its number, besides those of its type
    number_range range;
    const char *const *choices; // each at the index of the constant that it stands for
    size_t choice_count;
} option;

#endif
