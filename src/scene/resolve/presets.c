// A preset under a scene: loading it, and fitting it to the scene's room.
#include <string.h>

#include "options/paths.h"
#include "scene/resolve/resolve.h"

// ---- Loading

// A preset's file is read once, however often it is used.
typedef struct known_preset {
    const char *name, *text;
    scene_settings read;
    struct known_preset *next;
} known_preset;

static bool read_file(scene_maker *maker, const char *path, const char **text) {
    loaded_bytes content;
    NEED(rbar_priv_load_bytes(maker, path, SCENE_LIMIT_IN_MIB, &content));
    if (memchr(content.bytes, 0, content.size))
        return REFUSE(maker->pool, path,
                      "holds NUL characters, as UTF-16 and binary files do; " SAVE_AS_UTF8);
    *text =
        rbar_priv_pool_format(maker->pool, "%.*s", (int)content.size, (const char *)content.bytes);
    return *text != NULL;
}

static bool find_preset(scene_maker *maker, preset_name wanted, const known_preset **found) {
    const char *name = wanted.path
                           ? wanted.path
                           : rbar_priv_pool_format(maker->pool, "preset %s", wanted.built_in->name);
    NEED(name);
    for (*found = maker->presets; *found; *found = (*found)->next)
        if (strcmp((*found)->name, name) == 0)
            return true;
    known_preset *known = rbar_priv_pool_take(maker->pool, 1, sizeof *known);
    NEED(known);
    *known =
        (known_preset){name, wanted.path ? NULL : wanted.built_in->json, .next = maker->presets};
    *found = maker->presets = known;
    return (!wanted.path || read_file(maker, wanted.path, &known->text)) &&
           rbar_priv_read_scene(maker->pool, maker->defaults, name, known->text, &known->read);
}

// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
static void spell_chain(const preset_chain *link, phrase *chain) {
    if (link->outer)
        spell_chain(link->outer, chain);
    rbar_priv_phrase_add(chain, "%s%.50s", *chain->text ? " > " : "", link->name ? link->name : "");
}

// One file can go by several paths, so it is known by its own name and its text.
static bool is_same_file(const preset_chain *a, const preset_chain *b) {
    return a->text && b->text &&
           strcmp(a->name + path_folder_length(a->name), b->name + path_folder_length(b->name)) ==
               0 &&
           strcmp(a->text, b->text) == 0;
}

static bool check_chain(memory_pool *pool, const preset_chain *link) {
    const preset_chain *twin = link->outer;
    while (twin && !is_same_file(twin, link))
        twin = twin->outer;
    if (!twin && link->depth <= SCENE_MAX_DEPTH)
        return true;
    phrase chain = {0};
    spell_chain(link, &chain);
    return twin ? REFUSE(pool, link->name, "holds itself: %s", chain.text)
                : REFUSE_EXCESS(pool, link->name, "is nested too deep; the limit is %d presets: %s",
                                SCENE_MAX_DEPTH, chain.text);
}

static bool copy_preset(memory_pool *pool, const scene_settings *read, const preset_chain *within,
                        scene_settings *look) {
    *look = *read;
    if (!read->layers)
        return true;
    look->layers = rbar_priv_pool_take(pool, read->layer_count, sizeof *look->layers);
    NEED(look->layers);
    memcpy(look->layers, read->layers, read->layer_count * sizeof *look->layers);
    for (size_t i = 0; i < look->layer_count; i++)
        look->layers[i].within = within;
    return true;
}

static bool give_a_layer(memory_pool *pool, scene_settings *look) {
    if (look->layers)
        return true;
    look->layers = rbar_priv_pool_take(pool, 1, sizeof *look->layers);
    NEED(look->layers);
    look->layers->values = *look->defaults;
    look->layer_count = 1;
    return true;
}

// Under a scene, a preset's values give way without a word. So a file is first checked on its own.
static bool check_alone(scene_maker *maker, const scene_settings *look) {
    scene_settings alone;
    NEED(copy_preset(maker->pool, look, NULL, &alone));
    FOR_EACH_LAYER(layer, &alone) {
        if (is_given(&layer->values, OPT_PRESET)) {
            layer->values = *alone.defaults;
            layer->values.of[OPT_KIND].choice = KIND_PART;
        }
    }
    return rbar_priv_settle_layers(maker, &alone);
}

// Gives a copy of a preset that has at least one layer, and its own preset laid under it.
// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
static bool load_preset(scene_maker *maker, const option_value *value, const preset_chain *outer,
                        scene_settings *look) {
    preset_chain *link = rbar_priv_pool_take(maker->pool, 1, sizeof *link);
    const known_preset *known = NULL;
    NEED(link && (value->preset.inner || find_preset(maker, value->preset, &known)));
    *link = (preset_chain){known ? known->name : "a preset written out", known ? known->text : NULL,
                           outer, outer->depth + 1};
    NEED(check_chain(maker->pool, link) &&
         copy_preset(maker->pool, known ? &known->read : value->preset.inner, link, look) &&
         rbar_priv_declare_values(maker, &look->top));
    NEED(!is_given(&look->top, OPT_PRESET) || rbar_priv_lay_preset_under(maker, look, link));
    return give_a_layer(maker->pool, look) && (value->preset.built_in || check_alone(maker, look));
}

bool rbar_priv_find_preset_size(scene_maker *maker, const layer_settings *layer, double size[2]) {
    scene_settings look;
    const scene_settings keys = {*layer->part_keys, .layers = NULL};
    return (load_preset(maker, &keys.top.of[OPT_PRESET], layer->within, &look) &&
            rbar_priv_find_natural_size(maker, &look, size) &&
            rbar_priv_find_size(maker, &keys, size)) ||
           rbar_priv_fail_within(maker->pool, layer->name);
}

// ---- Images as layers

static bool takes_icon(const scene_settings *look, const settings *top) {
    return is_given(top, OPT_UNDER) && rbar_priv_count_role(look, ROLE_ICON) > 0;
}

// A still layer that shows an image as it is, in the preset's box, and inherits no look.
static layer_settings image_layer(const scene_settings *look, option_value image) {
    static const rbar_stop white = {.color = {1, 1, 1, 1}};
    layer_settings layer = {image.source, *look->defaults, .within = look->layers->within};
    FOR_EACH_KEY(id)
    layer.refusal[id] = id == OPT_BOX || id == OPT_FILTER || id == OPT_AA
                            ? NULL
                            : "cannot apply to an image behind or before the preset";
    image.is_adjusted = true;
    layer.values.of[OPT_SPRITE] = image;
    layer.values.of[OPT_FILL] = (option_value){image.source, true, .numbers = {1}};
    layer.values.of[OPT_COLOR] =
        (option_value){image.source, true, .items = &white, .item_count = 1};
    layer.values.of[OPT_DIRECTION] =
        (option_value){image.source, true, .choice = RBAR_DIRECTION_RIGHT};
    return layer;
}

// Under and over would cover all of the picture, so in a smaller room they become layers.
static bool make_layers_of_backdrops(memory_pool *pool, scene_settings *look) {
    layer_settings *layers = rbar_priv_pool_take(pool, look->layer_count + 2, sizeof *layers),
                   *next = layers;
    NEED(layers);
    if (is_given(&look->top, OPT_UNDER))
        *next++ = image_layer(look, look->top.of[OPT_UNDER]);
    FOR_EACH_LAYER(layer, look)
    *next++ = *layer;
    if (is_given(&look->top, OPT_OVER))
        *next++ = image_layer(look, look->top.of[OPT_OVER]);
    look->layers = layers;
    look->layer_count = (size_t)(next - layers);
    look->top.of[OPT_UNDER] = look->top.of[OPT_OVER] = look->defaults->of[OPT_UNDER];
    return true;
}

// ---- Fitting

// Lengths grow by one factor. Where the new room has other proportions, boxes take up the slack, so
// that a straight bar stretches and a round one stays in the middle.
typedef struct fitting {
    double factor;
    double own[2]; // the preset's size
    double corner[2], slack[2];
} fitting;

static bool fit_vertices(memory_pool *pool, const fitting *fit, option_value *value) {
    rbar_vertex *moved = rbar_priv_pool_take(pool, value->item_count, sizeof *moved);
    NEED(moved);
    value->items = memcpy(moved, value->items, value->item_count * sizeof *moved);
    for (rbar_vertex *v = moved; v < moved + value->item_count; v++) {
        v->x = (float)(v->x * fit->factor + fit->corner[0] + fit->slack[0] / 2);
        v->y = (float)(v->y * fit->factor + fit->corner[1] + fit->slack[1] / 2);
    }
    return true;
}

// A box that lies across the middle stretches. Any other keeps to its own side, as a HUD's corners
// do.
static void fit_box(const fitting *fit, double *box, double *stretch) {
    for (size_t axis = 0; axis < 2; axis++) {
        const double middle = fit->own[axis] / 2, start = box[axis], end = start + box[2 + axis];
        stretch[axis] = start < middle && end > middle ? fit->slack[axis] : 0;
        box[axis] =
            start * fit->factor + fit->corner[axis] + (start >= middle ? fit->slack[axis] : 0);
        box[2 + axis] = box[2 + axis] * fit->factor + stretch[axis];
    }
}

static bool fit_images(memory_pool *pool, double factor, option_value *value) {
    value->image.zoom *= (float)factor;
    if (!value->second_image)
        return true;
    image_name *second = rbar_priv_pool_take(pool, 1, sizeof *second);
    NEED(second);
    *second = *value->second_image;
    second->zoom = value->image.zoom;
    value->second_image = second;
    return true;
}

static bool fit_path(memory_pool *pool, double factor, const double shift[2], option_value *value) {
    const double *from = value->items;
    double *to = rbar_priv_pool_take(pool, value->item_count, sizeof *to);
    NEED(to);
    for (size_t i = 0; i < value->item_count; i++)
        to[i] = from[i] * factor + shift[i % 2];
    value->items = to;
    return true;
}

// `shift` is what a point gains besides the factor.
static bool fit_value(memory_pool *pool, const fitting *fit, const double shift[2],
                      const value_type *type, option_value *value) {
    if (type == &rbar_priv_vertices_type)
        return fit_vertices(pool, fit, value);
    if (type == &rbar_priv_points_type)
        return fit_path(pool, fit->factor, shift, value);
    if (type == &rbar_priv_image_type || type == &rbar_priv_images_type)
        return fit_images(pool, fit->factor, value);
    if (!type->is_pixels || type == &rbar_priv_size_type || type == &rbar_priv_box_type ||
        value->is_percentage)
        return true;
    for (size_t i = 0; i < COUNT_OF(value->numbers); i++)
        value->numbers[i] = value->numbers[i] * fit->factor +
                            (type == &rbar_priv_point_type && i < 2 ? shift[i] : 0);
    return true;
}

static bool would_stretch(const settings *values, const settings *top) {
    const layer_kind kind = rbar_priv_choose_kind(values, top);
    return (kind == KIND_BAR || kind == KIND_IMAGE || kind == KIND_TEXT || kind == KIND_PART) &&
           !is_given(values, OPT_SHAPE);
}

// A point counts from its box's corner, but a mesh's pivot and the top level's label from the
// picture's.
static bool fit_settings(memory_pool *pool, const fitting *fit, const scene_settings *look,
                         settings *values) {
    double stretch[] = {fit->slack[0], fit->slack[1]};
    if (is_given(values, OPT_BOX))
        fit_box(fit, values->of[OPT_BOX].numbers, stretch);
    const double in_box[] = {stretch[0] / 2, stretch[1] / 2};
    // The top level's label keeps its place along a look that stretches.
    const double *at = values->of[OPT_LABEL_AT].numbers;
    const bool stretches = values == &look->top && would_stretch(&look->layers->values, values);
    const double in_picture[] = {
        fit->corner[0] + fit->slack[0] * (stretches ? at[0] / fit->own[0] : 0.5),
        fit->corner[1] + fit->slack[1] * (stretches ? at[1] / fit->own[1] : 0.5)};
    const bool is_mesh = rbar_priv_choose_kind(values, &look->top) == KIND_MESH;
    FOR_EACH_KEY(id) {
        const bool counts_from_picture = is_mesh || (id == OPT_LABEL_AT && values == &look->top);
        NEED(!is_given(values, id) ||
             fit_value(pool, fit, counts_from_picture ? in_picture : in_box,
                       rbar_priv_options[id].type, &values->of[id]));
    }
    return true;
}

// The settings of the preset's lowest layer that fills its box, under the user's. They tell how far
// it reaches when it rotates.
static settings outline_of(const scene_settings *look, const settings *top) {
    const layer_settings *lowest = look->layers;
    FOR_EACH_LAYER(layer, look) {
        const layer_kind kind = rbar_priv_choose_kind(&layer->values, &look->top);
        lowest = layer;
        if (kind == KIND_BAR || kind == KIND_IMAGE || has_silhouette(&layer->values))
            break;
    }
    settings outline = look->top;
    FOR_EACH_KEY(id) {
        const option *row = &rbar_priv_options[id];
        if (is_given(top, id) || row->rotates)
            outline.of[id] = top->of[id];
        else if (is_given(&lowest->values, id) && !row->steers)
            outline.of[id] = lowest->values.of[id];
    }
    outline.of[OPT_DIRECTION] = (option_value){
        .is_known = true,
        .choice = (int)rbar_priv_direction_of(is_given(top, OPT_DIRECTION) ? top : &look->top)};
    outline.of[OPT_KIND].choice =
        (int)rbar_priv_choose_kind(&lowest->values, is_given(top, OPT_KIND) ? top : &look->top);
    return outline;
}

// How far the user's looks reach beyond the preset, which has room for its own. `factor` is about
// what it will be fitted by.
static bool find_new_reach(scene_maker *maker, const scene_settings *look, const settings *top,
                           const settings *outline, double factor, layer_reach *reach) {
    NEED(rbar_priv_find_reach(maker, top, reach));
    double spare = 0;
    FOR_EACH_LAYER(layer, look) {
        layer_reach own;
        NEED(rbar_priv_find_reach(maker, &layer->values, &own));
        spare = rbar_priv_role_of(layer) == ROLE_FILL && is_given(&layer->values, OPT_HALO) &&
                        is_given(top, OPT_HALO)
                    ? own.blur.x * factor
                    : spare;
    }
    reach->marks = number_of(top, OPT_MARK_LENGTH) / 2;
    if (kind_of(outline) == KIND_RING && is_given(&look->top, OPT_RADIUS)) {
        const double half =
            mind(look->top.of[OPT_SIZE].numbers[0], look->top.of[OPT_SIZE].numbers[1]) / 2;
        const double radius = in_pixels(&look->top.of[OPT_RADIUS], half);
        spare -= maxd(reach->marks - factor * (half - radius +
                                               in_pixels(&look->top.of[OPT_THICKNESS], radius) / 2),
                      0);
    }
    reach->blur = (vec2){maxd(reach->blur.x - spare, 0), maxd(reach->blur.y - spare, 0)};
    return true;
}

// For the looks that the user adds, a preset gets a box within the picture, which grows if it can.
static bool make_room(scene_maker *maker, scene_settings *whole, const scene_settings *look,
                      const double own[2], double size[2]) {
    settings *top = &whole->top;
    if (is_given(top, OPT_BOX) || is_given(top, OPT_UNDER) || is_given(top, OPT_OVER))
        return true;
    const settings outline = outline_of(look, top);
    const bool can_grow = !is_given(top, OPT_SIZE);
    layer_reach reach;
    vec2 margin;
    NEED(find_new_reach(maker, look, top, &outline, mind(size[0] / own[0], size[1] / own[1]),
                        &reach));
    NEED(rbar_priv_find_turn_reach(maker, &outline, size, &reach.turn) &&
         rbar_priv_margin_for(maker->pool, &outline, reach, size, can_grow, &margin));
    whole->has_grown = can_grow && (margin.x > 0 || margin.y > 0);
    const double sides[] = {margin.x, margin.y};
    for (size_t axis = 0; axis < 2 && can_grow; axis++) {
        size[axis] += 2 * sides[axis];
        top->of[OPT_LABEL_AT].numbers[axis] += sides[axis];
    }
    if (margin.x > 0 || margin.y > 0)
        top->of[OPT_BOX] = (option_value){
            top->of[OPT_PRESET].source, .is_known = true, .yields = true, .is_adjusted = true,
            .numbers = {margin.x, margin.y, size[0] - 2 * margin.x, size[1] - 2 * margin.y}};
    return true;
}

static fitting fitting_for(const settings *look, const double own[2], const double room[4]) {
    const double *least = is_given(look, OPT_MIN_SIZE) && look->of[OPT_FIT].choice != FIT_CONTAIN
                              ? look->of[OPT_MIN_SIZE].numbers
                              : own;
    const double factor = fmin(room[2] / fmin(least[0], own[0]), room[3] / fmin(least[1], own[1]));
    fitting fit = {factor,
                   {own[0], own[1]},
                   {room[0], room[1]},
                   {room[2] - own[0] * factor, room[3] - own[1] * factor}};
    for (size_t axis = 0; axis < 2 && look->of[OPT_FIT].choice == FIT_CONTAIN; axis++) {
        fit.corner[axis] += floor(fit.slack[axis] / 2);
        fit.slack[axis] = 0;
    }
    return fit;
}

// The user's box takes the place of one at the preset's top level, so that moves into the layers.
// Where the preset keeps its proportions, a layer that would stretch over the picture gets just its
// part.
static void give_boxes(scene_settings *look, const char *source, const double own[2],
                       bool is_contained) {
    const option_value all = {source, .is_known = true, .is_adjusted = true,
                              .numbers = {0, 0, own[0], own[1]}};
    const option_value box = is_given(&look->top, OPT_BOX) ? look->top.of[OPT_BOX] : all;
    FOR_EACH_LAYER(layer, look) {
        const layer_kind kind = rbar_priv_choose_kind(&layer->values, &look->top);
        if (((is_contained && would_stretch(&layer->values, &look->top)) ||
             is_given(&look->top, OPT_BOX)) &&
            !is_given(&layer->values, OPT_BOX) && kind != KIND_MESH)
            layer->values.of[OPT_BOX] = box;
    }
    look->top.of[OPT_BOX] = look->defaults->of[OPT_BOX];
}

// A preset's own preset has been fitted once already.
static void remember_writing(const fitting *fit, layer_settings *layer) {
    layer_writing *written = &layer->written;
    const double all[] = {0, 0, fit->own[0], fit->own[1]};
    written->depth++;
    if (written->zoom == 0)
        memcpy(written->box,
               is_given(&layer->values, OPT_BOX) ? layer->values.of[OPT_BOX].numbers : all,
               sizeof all);
    written->zoom = (written->zoom == 0 ? 1 : written->zoom) * fit->factor;
}

static bool fit_preset(scene_maker *maker, scene_settings *whole, scene_settings *look) {
    const char *source = whole->top.of[OPT_PRESET].source;
    double own[2];
    NEED(rbar_priv_find_natural_size(maker, look, own));
    double size[] = {own[0], own[1]};
    NEED(rbar_priv_find_size(maker, whole, size));
    for (size_t axis = 0;
         axis < 2 && takes_icon(look, &whole->top) && !is_given(&whole->top, OPT_SIZE); axis++)
        size[axis] = fmax(round(own[axis] * mind(size[0] / own[0], size[1] / own[1])), 1);
    NEED(make_room(maker, whole, look, own, size));
    const bool has_box = is_given(&whole->top, OPT_BOX);
    if (is_given(&look->top, OPT_SIZE) || has_box || size[0] != own[0] || size[1] != own[1])
        look->top.of[OPT_SIZE] =
            (option_value){source, .is_known = true, .numbers = {size[0], size[1]}};
    if (has_box || is_given(&whole->top, OPT_SIZE))
        look->top.of[OPT_SCALE] = look->defaults->of[OPT_SCALE];
    const double all[] = {0, 0, size[0], size[1]},
                 *room = has_box ? whole->top.of[OPT_BOX].numbers : all;
    const fitting fit = fitting_for(&look->top, own, room);
    const bool is_contained = fit.corner[0] != room[0] || fit.corner[1] != room[1];
    if ((has_box || is_contained) &&
        (is_given(&look->top, OPT_UNDER) || is_given(&look->top, OPT_OVER)))
        NEED(make_layers_of_backdrops(maker->pool, look));
    give_boxes(look, source, own, is_contained);
    for (size_t axis = 0; axis < 2; axis++)
        look->top.of[OPT_MIN_SIZE].numbers[axis] =
            fmax(round(look->top.of[OPT_MIN_SIZE].numbers[axis] * fit.factor), 1);
    FOR_EACH_LAYER(layer, look) {
        remember_writing(&fit, layer);
        NEED(fit_settings(maker->pool, &fit, look, &layer->values));
    }
    return fit_settings(maker->pool, &fit, look, &look->top);
}

// ---- Laying it under

// The user's --under takes the place of the preset's own icon, in the box of its first layer.
static void replace_icon(scene_settings *whole, scene_settings *look) {
    size_t kept = 0;
    FOR_EACH_LAYER(layer, look) {
        if (rbar_priv_role_of(layer) != ROLE_ICON) {
            look->layers[kept++] = *layer;
        } else if (is_given(&whole->top, OPT_UNDER)) {
            layer_settings icon = image_layer(look, whole->top.of[OPT_UNDER]);
            icon.values.of[OPT_BOX] = layer->values.of[OPT_BOX];
            look->layers[kept++] = icon;
            whole->top.of[OPT_UNDER] = look->defaults->of[OPT_UNDER];
        }
    }
    look->layer_count = kept;
}

static bool put_layers_behind(memory_pool *pool, const scene_settings *look,
                              scene_settings *whole) {
    const size_t count = look->layer_count + whole->layer_count;
    if (whole->layer_count == 0) {
        whole->layers = look->layers;
    } else {
        layer_settings *layers = rbar_priv_pool_take(pool, count, sizeof *layers);
        NEED(layers);
        memcpy(layers, look->layers, look->layer_count * sizeof *layers);
        memcpy(layers + look->layer_count, whole->layers, whole->layer_count * sizeof *layers);
        whole->layers = layers;
    }
    whole->layer_count = count;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
bool rbar_priv_lay_preset_under(scene_maker *maker, scene_settings *whole,
                                const preset_chain *within) {
    const settings *top = &whole->top;
    scene_settings look;
    if (!load_preset(maker, &top->of[OPT_PRESET], within, &look))
        return rbar_priv_fail_within(maker->pool, whole->name);
    NEED(rbar_priv_begin_overrides(maker->pool, &look, &whole->top) &&
         fit_preset(maker, whole, &look));
    if (takes_icon(&look, top))
        replace_icon(whole, &look);
    NEED(rbar_priv_override(maker, whole, &look));
    FOR_EACH_KEY(id) {
        if (is_given(&look.top, id) && !is_given(top, id)) {
            whole->top.of[id] = look.top.of[id];
            whole->top.of[id].yields = true;
        }
    }
    return put_layers_behind(maker->pool, &look, whole);
}
