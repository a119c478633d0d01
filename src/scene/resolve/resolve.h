// Resolving: from the settings that were read to a tree of typed layers.
//
// A scene is resolved once, in this order. Its preset is fitted and laid under it (presets.c,
// overrides.c). Each layer inherits from the top level, and what cannot apply is dropped or refused
// (resolve.c, rules.c). The picture gets its size, with room for what reaches out (room.c,
// marks.c), and the defaults are completed (defaults.c). Each part is then resolved in the same
// way, at the size of its box. Last, describe.c turns all of it into layers.
//
// Until that last step, lengths are from before --scale.
#ifndef RBAR_SCENE_RESOLVE_RESOLVE_H
#define RBAR_SCENE_RESOLVE_RESOLVE_H

#include "scene/layers.h"
#include "scene/settings.h"

// NOLINTBEGIN(bugprone-macro-parentheses): they declare the loop's variable
#define FOR_EACH_LAYER(layer, whole)                                                               \
    for (layer_settings *layer = (whole)->layers; layer < (whole)->layers + (whole)->layer_count;  \
         layer++)

#define FOR_EACH_KEY(id) for (option_id id = 0; id < KEY_COUNT; id++)
// NOLINTEND(bugprone-macro-parentheses)

enum {
    USUAL_MAX = 100
};

// ---- resolve.c

// Completes a scene, and all its parts. `root` is the file that it was read from.
bool rbar_priv_resolve(scene_maker *maker, scene_settings *whole, const preset_chain *root);

// ---- presets.c

// Fits the scene's preset to the scene's box or size. The preset's top level then fills the gaps in
// the scene's, and its layers go behind the scene's.
bool rbar_priv_lay_preset_under(scene_maker *maker, scene_settings *whole,
                                const preset_chain *within);

// The size of a part's preset, if nothing else gives it one.
bool rbar_priv_find_preset_size(scene_maker *maker, const layer_settings *layer, double size[2]);

// ---- overrides.c. `look` is the preset.

layer_role rbar_priv_role_of(const layer_settings *layer);
size_t rbar_priv_count_role(const scene_settings *look, layer_role role);

// Before the preset is fitted: refuses what would take it apart, and settles what needs room.
bool rbar_priv_begin_overrides(memory_pool *pool, const scene_settings *look, settings *top);

// After that: leads each of the scene's options to its layers.
bool rbar_priv_override(scene_maker *maker, scene_settings *whole, scene_settings *look);

// ---- values.c

// Adds the values of a scene's top level to the maker's. Of two with one name, the outer scene's
// counts.
bool rbar_priv_declare_values(scene_maker *maker, const settings *top);

// The maximum of the value that these settings show, or 0 if that is a bare share.
double rbar_priv_total_of(const scene_maker *maker, const settings *values);

// Whether a player may change the maximum of their label.
bool rbar_priv_takes_total(const scene_settings *whole, const settings *values);

// Adds their channel to the tree, unless it has one like it.
bool rbar_priv_find_channel(scene_maker *maker, const settings *values, layer_tree *tree,
                            size_t *index);

// Once all is described: refuses what sets no value, and notes what nothing shows.
bool rbar_priv_finish_values(scene_maker *maker, settings *top, layer_tree *tree);

// ---- rules.c

// Gives each layer its kind and the top level's values that can apply to it. A layer's own value
// that cannot apply is refused, and so is one of the top level's that fits no layer.
bool rbar_priv_settle_layers(scene_maker *maker, scene_settings *whole);

// Fills in `is_usable`, for a layer that is no part.
void rbar_priv_find_usable(const scene_settings *whole, layer_settings *layer);

// Whether the picture itself, apart from its layers, uses this top-level option.
bool rbar_priv_picture_uses(const scene_settings *whole, option_id id);

// ---- settings.c: what a layer's settings come to

// Gives an absent image if the option was not given.
bool rbar_priv_load_image_option(scene_maker *maker, const settings *values, option_id id,
                                 rbar_image *image);

// The same, ready for its place.
bool rbar_priv_load_placed(scene_maker *maker, const settings *values, option_id id,
                           image_place place, rbar_image *image);

// The top level, unless only layers have the option.
const settings *rbar_priv_first_to_give(const scene_settings *whole, option_id id);

// The size that is given, or else that of the scene's foremost image, for each of its copies. With
// neither, it stays as it is.
bool rbar_priv_find_size(scene_maker *maker, const scene_settings *whole, double size[2]);

// That size, or else the usual one for the scene's kinds.
bool rbar_priv_find_natural_size(scene_maker *maker, const scene_settings *whole, double size[2]);

layer_kind rbar_priv_choose_kind(const settings *own, const settings *top);

// Whether under and over, or a layer's images, are sampled smoothly.
rbar_filter rbar_priv_filter_of(const settings *values);

rbar_direction rbar_priv_direction_of(const settings *values);

// Makes a long sprite or shape fill along its length, unless an option says how it fills.
bool rbar_priv_choose_direction(scene_maker *maker, const scene_settings *whole,
                                layer_settings *layer);

// Sets the fields that say how a mask is read.
void rbar_priv_describe_mask_reading(const settings *values, bar_desc *desc);

// Finds out whether the layer's mask is a shape or a ramp, unless that is known.
bool rbar_priv_read_mask(scene_maker *maker, layer_settings *layer);

// A cell is the part of the box that one copy has. All but the first need a complete layer.
vec2 rbar_priv_cell_within(const settings *values, vec2 box);
vec2 rbar_priv_cell_size(const settings *values);
double rbar_priv_radius_of(const settings *values);
double rbar_priv_thickness_of(const settings *values);

// The columns and the rows of a layer's copies.
static inline vec2 grid_of(const settings *values) {
    const double *counts = values->of[OPT_REPEAT].numbers;
    return is_given(values, OPT_REPEAT) ? (vec2){counts[0], counts[1]} : (vec2){1, 1};
}

static inline size_t copy_count(const settings *values) {
    return (size_t)(grid_of(values).x * grid_of(values).y);
}

static inline bool is_upright(rbar_direction way) {
    return way == RBAR_DIRECTION_UP || way == RBAR_DIRECTION_DOWN || way == RBAR_DIRECTION_SPLIT_Y;
}

static inline bool has_silhouette(const settings *values) {
    return is_given(values, OPT_MASK) || is_given(values, OPT_SHAPE) ||
           is_given(values, OPT_SPRITE);
}

static inline bool is_vessel(const settings *values) {
    return kind_of(values) == KIND_ORB && has_silhouette(values);
}

static inline bool is_bar(const settings *values) {
    return kind_of(values) < KIND_MESH;
}

static inline layer_pose pose_of(const settings *values) {
    const option_value *flip = &values->of[OPT_FLIP];
    return (layer_pose){.flip_x = flip->source && flip->choice != FLIP_Y,
                        .flip_y = flip->source && flip->choice != FLIP_X,
                        .rotate = number_of(values, OPT_ROTATE),
                        .turn = number_of(values, OPT_TURN),
                        .spin = number_of(values, OPT_SPIN)};
}

// A length may be a percentage of `whole`.
static inline double in_pixels(const option_value *length, double whole) {
    return length->is_percentage ? length->numbers[0] * whole / 100 : length->numbers[0];
}

static inline bool moves(const settings *values) {
    return number_of(values, OPT_TURN) != 0 || number_of(values, OPT_SPIN) != 0;
}

// ---- room.c. A radius or a box that is left to default gives up room for what reaches beyond a
// bar, and a picture whose size is left to default grows by it.

// All but the turn, which depends on the picture's size.
bool rbar_priv_find_reach(scene_maker *maker, const settings *values, layer_reach *reach);

// How far a layer's art leaves a box of this size as it rotates.
bool rbar_priv_find_turn_reach(scene_maker *maker, const settings *values, const double size[2],
                               vec2 *reach);

// The whole pixels that a box needs around it. `size` is the box's, if the picture can grow, and
// else the picture's. If no box would fit, the error names a size that would do.
bool rbar_priv_margin_for(memory_pool *pool, const settings *values, layer_reach reach,
                          const double size[2], bool can_grow, vec2 *margin);

// Sets the scene's margin, and adds it to a size that was not given.
bool rbar_priv_make_room(scene_maker *maker, scene_settings *whole, double size[2]);

// The option of the look that reaches furthest.
option_id rbar_priv_furthest_look(const settings *values, layer_reach reach);

// The largest radius that leaves room for a layer and for all that share its box. Those must be
// known.
bool rbar_priv_roomiest_radius(memory_pool *pool, const scene_settings *whole,
                               const layer_settings *layer, double *radius);

// Where an open arc stands in its cell, if its own bounds are fitted to that.
typedef struct arc_fit {
    double radius;
    vec2 pivot, hole; // the second is where a label has room
} arc_fit;

// Gives false if the user has placed the arc, or if it would be no larger than at `usual` radius.
bool rbar_priv_fit_arc(const scene_settings *whole, const settings *values, double usual,
                       arc_fit *fit);

// Moves the user's points with the art that they are on, where its box has given up room.
bool rbar_priv_keep_points_on_art(memory_pool *pool, scene_settings *whole);

// ---- marks.c: what --marks and --ticks come to

// Those of --marks come first, and then the ticks from order 0 to order 1.
size_t rbar_priv_mark_count(const settings *values);
double rbar_priv_mark_order(const settings *values, size_t index);

static inline bool has_rim_marks(const settings *values) {
    return is_given(values, OPT_TICKS) &&
           (kind_of(values) == KIND_PIE || kind_of(values) == KIND_HUE_WHEEL);
}

static inline numbering numbering_of(const settings *values) {
    const int decimals =
        is_given(values, OPT_DECIMALS) ? (int)number_of(values, OPT_DECIMALS) : DECIMALS_TO_SUIT;
    return (numbering){number_of(values, OPT_MIN), number_of(values, OPT_MAX), decimals, false,
                       (number_format)values->of[OPT_LABEL_FORMAT].choice};
}

label_side rbar_priv_usual_label_side(const settings *values);

// Settles the side of the marks' numbers, and shrinks a bar's box or any other's radius unless that
// was given. Call it once that has its usual value.
bool rbar_priv_make_room_for_numbers(memory_pool *pool, const settings *top, settings *values);

// Fills in which marks may get a number, and what those say.
bool rbar_priv_describe_numbers(memory_pool *pool, const settings *values, numbers_desc *desc);

// ---- defaults.c

// Fills in the defaults that depend on the picture's size or on other options.
bool rbar_priv_complete_defaults(scene_maker *maker, scene_settings *whole, const double size[2]);

// ---- describe.c and describe_art.c

// What --scale does. The picture is rounded to whole pixels, and a box that was all of it stays so.
typedef struct scaling {
    double factor;
    double from[2], to[2]; // the picture's size
} scaling;

static inline scaling scaling_of(const settings *top) {
    const double factor = number_of(top, OPT_SCALE), *size = top->of[OPT_SIZE].numbers;
    return (scaling){factor,
                     {size[0], size[1]},
                     {fmax(round(size[0] * factor), 1), fmax(round(size[1] * factor), 1)}};
}

rbar_point rbar_priv_scale_point(const scaling *scale, const double *box, const double *point);
rbar_box rbar_priv_scale_box(const scaling *scale, const double *box);

// The bar or the mesh of complete settings, with its effects.
bool rbar_priv_describe_art(scene_maker *maker, const settings *values, const scaling *scale,
                            art_desc *art);

// Gives NULL if the settings ask for none.
bool rbar_priv_describe_effects(scene_maker *maker, const settings *values, const scaling *scale,
                                effects_desc **effects);

bool rbar_priv_describe_scene(scene_maker *maker, scene_settings *whole, layer_tree *tree);

// ---- print.c

bool rbar_priv_print_settings(memory_pool *pool, const scene_settings *whole, json_t *file);
json_t *rbar_priv_report_settings(const scene_settings *whole);

#endif
