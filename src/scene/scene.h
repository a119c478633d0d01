// Scenes: from a scene file and options to pixels, in four steps.
//
//     read      words and JSON               -> settings, each with its source   (read.c)
//     resolve   presets, inheritance, rules,
//               defaults and room            -> a tree of typed layers           (resolve/)
//     prepare   bars, effects and labels     -> an immutable scene               (prepare.c)
//     draw      a state                      -> pixels                           (draw.c)
//
// Resolving is the last step that knows of options. It also decides what each layer depends on, so
// drawing only has to give each layer its plain rbar_state. A preset in a layer is a scene of its
// own, made by the same steps, and so the rules of inheritance never see it.
//
// This header is all that the tool knows of a scene beyond radialbar/scene.h.
#ifndef RBAR_SCENE_SCENE_H
#define RBAR_SCENE_SCENE_H

#include <jansson.h>

#include "options/options.h"
#include "radialbar/player.h"

enum {
    SCENE_VERSION = 1,
    SCENE_LIMIT_IN_MIB = 16,
    SCENE_MAX_LAYERS = 256,      // in one file
    SCENE_MAX_ALL_LAYERS = 1024, // with those of its presets
    SCENE_MAX_DEPTH = 8,         // of presets within presets
    EVERY_SLOT = MAX_VALUES + 1,
};

#define SAVE_AS_UTF8 "a scene is a JSON file saved as UTF-8"

// What a scene holds on to, beyond what drawing needs.
typedef enum scene_keeping {
    KEEP_NOTHING,
    KEEP_SETTINGS, // to print it, or report on it
    KEEP_IMAGES,   // and to write its mask
} scene_keeping;

typedef struct scene_request {
    rbar_scene_desc desc;
    const flag_set *flags; // stand in for the description's options, unless NULL
    double density;        // multiplies the scale, unless 0
    scene_keeping keeps;
    // A scene that has kept its settings, or NULL. Layers that have not changed are shared with it,
    // so the two must be destroyed on one thread, in any order.
    const rbar_scene *earlier;
    // Optional: may refuse the size that rbar_priv_scene_measure() gives, before the costly work.
    bool (*accept_bounds)(rbar_rect bounds, void *user);
    void *user;
} scene_request;

// What the tool needs to know in order to store a scene's frames.
typedef struct scene_facts {
    int width, height;
    rbar_state state;
    double trail_lead;   // how far the trail is ahead of any fill, or NaN if it stands still
    bool has_hard_edges; // in every layer
    bool has_trail, has_halo, has_tip, has_wireframe; // in any
    bool has_lag;                                     // of the trail, in any
    bool shows_own_fill;                              // in any, and not only named values
    double highest_fill;                              // that a state can give it
    bool is_opaque;                                   // by its background
    option_value alpha_mode, palette, dither;
    int pixel_scale;
} scene_facts;

rbar_status rbar_priv_scene_create(rbar_context *context, const scene_request *request,
                                   rbar_scene **scene);

// rbar_scene_bounds() times --pixel-scale, without the cost of preparing the scene.
rbar_status rbar_priv_scene_measure(rbar_context *context, const scene_request *request,
                                    rbar_rect *bounds);

const scene_facts *rbar_priv_scene_facts(const rbar_scene *scene);

// rbar_scene_state() at another fill, which a relative trail follows.
rbar_state rbar_priv_scene_state_at(const rbar_scene *scene, double fill);

// What every bar that shows a value can be made to show all along. By comparing such pictures with
// a frame, the tool finds which pixels are filled. A bar then loses its halo, and keeps its angle
// and its label. Meshes, and bars whose own fill is 1, stay as they are.
typedef enum bar_showing {
    SHOWING_NONE, // the bar is left out
    SHOWING_TRACK,
    SHOWING_FILL,
    SHOWING_TRAIL,
    SHOWING_COUNT,
} bar_showing;

// Whether those pictures change with the values or their motion, as a label or a needle makes them.
bool rbar_priv_scene_showing_varies(const rbar_scene *scene);

// One frame of a player or of a series. Unless `refill_frames` is 0, each of a boss's life bars
// fills up in that many frames when it begins, which the earlier frames tell.
typedef struct scene_frame {
    rbar_state state;
    // What each channel (layers.h) shows. If it is NULL, the value in `slot` has the state's fill,
    // and the others are the scene's own.
    const struct shown_value *shown;
    bool sets_trail;     // that value has the state's trail, even with `shown`
    size_t slot;         // or EVERY_SLOT
    double seconds;      // that have moved the state's time on
    double usual_period; // of a layer that gives none; at 0, its time stands still
    double refill_frames;
    const struct scene_frame *previous; // or NULL
    const bar_showing *showing;         // or NULL, for the frame as it is
    bool hides_labels;
    bool is_partial; // layers outside the target's clip are passed over, and take no memory
} scene_frame;

rbar_status rbar_priv_scene_draw_frame(rbar_context *context, const rbar_target *target,
                                       const rbar_scene *scene, const scene_frame *frame);

rbar_status rbar_priv_scene_count_triangles(rbar_context *context, const rbar_scene *scene,
                                            size_t *count);

// ---- Values and players. A value is known by its *slot*, and the picture's own fill has slot 0.

typedef struct value_table {
    named_value *of;
    size_t count;
} value_table;

const value_table *rbar_priv_scene_values(const rbar_scene *scene);
rbar_status rbar_priv_scene_find_value(rbar_context *context, const rbar_scene *scene,
                                       const char *name, size_t *slot);

// A game's player is all zeros. One that makes a series counts its time in frames, and shows each
// fill as it is, however near to empty or full.
typedef struct player_desc {
    double fps;
    bool is_still; // it passes over all motion
} player_desc;

rbar_status rbar_priv_player_create(rbar_context *context, const rbar_scene *scene,
                                    player_desc desc, rbar_player **player);
void rbar_priv_player_put(rbar_player *player, size_t slot, live_value value);

// Ends all motion, as if the values had always been what they are.
void rbar_priv_player_settle(rbar_player *player);

// The frame points into the player, to bytes that the next change overwrites. `size`, unless it is
// NULL, takes their number.
scene_frame rbar_priv_player_frame(const rbar_player *player, size_t *size);

// As rbar_player_redraw(), but of any frame of the player's scene, in any order.
rbar_status rbar_priv_player_redraw(rbar_context *context, const rbar_image *picture,
                                    rbar_player *player, const scene_frame *frame);

// Whether a frame costs so much more than copying it that a series gains by redrawing.
bool rbar_priv_scene_is_costly(const rbar_scene *scene);

// ---- Other things than pictures

// As rbar_mask_write(), of the bars that follow the fill. `*loss` says what of them a mask cannot
// hold, or is NULL.
rbar_status rbar_priv_scene_write_mask(rbar_context *context, const rbar_image *mask,
                                       const rbar_scene *scene, const char **loss);

// A scene file that draws the same picture, with its preset expanded and its defaults written out.
rbar_status rbar_priv_scene_print(rbar_context *context, const rbar_scene *scene, json_t **file);

// Each option's value and origin in each layer, and whether it applies there, for the editor. NULL
// without memory.
json_t *rbar_priv_scene_report(const rbar_scene *scene);

#endif
