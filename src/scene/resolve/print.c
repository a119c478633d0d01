// Resolved settings as JSON: a scene file that reads back as the same picture, and a report for the
// editor.
#include <limits.h>
#include <string.h>

#include "bars/mask/figure.h"
#include "scene/resolve/resolve.h"

static json_t *given_scene(const scene_settings *read);

// NULL if the value cannot be written.
// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
static json_t *json_of(const option_value *value, option_id id) {
    const option *row = &rbar_priv_options[id];
    if (id != OPT_PRESET)
        return row->type->write(row, value);
    const preset_name preset = value->preset;
    return preset.inner ? given_scene(preset.inner)
                        : json_string(preset.path ? preset.path : preset.built_in->name);
}

// Takes over both, and gives the object, or NULL if either is NULL.
static json_t *with_member(json_t *object, const char *key, json_t *member) {
    if (json_object_set_new(object, key, member) == 0)
        return object;
    json_decref(object);
    return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
static json_t *given_keys(const settings *values) {
    json_t *object = json_object();
    FOR_EACH_KEY(id) {
        if (is_given(values, id))
            object = with_member(object, rbar_priv_options[id].name, json_of(&values->of[id], id));
    }
    return object;
}

// NOLINTNEXTLINE(misc-no-recursion): presets nest at most SCENE_MAX_DEPTH deep
static json_t *given_scene(const scene_settings *read) {
    if (!read->layers)
        return given_keys(&read->top);
    json_t *layers = json_array();
    FOR_EACH_LAYER(layer, read)
    layers = with_item(layers, given_keys(&layer->values));
    return with_member(given_keys(&read->top), "layers", layers);
}

// ---- A scene file

static bool is_zoomed(const option_value *value, option_id id) {
    const value_type *type = rbar_priv_options[id].type;
    return (type == &rbar_priv_image_type || type == &rbar_priv_images_type) &&
           value->image.zoom != 1 && (id == OPT_TIP || value->image.patch.mode != PATCH_NONE);
}

static bool write_value(memory_pool *pool, json_t *object, const option_value *value,
                        option_id id) {
    if (!value->is_known || (id != OPT_PRESET && !rbar_priv_options[id].type->write))
        return true;
    if (is_zoomed(value, id))
        return REFUSE(pool, value->source,
                      "has been fitted with its preset, which a scene file cannot say; use --scale "
                      "in place of --size");
    return json_object_set_new(object, rbar_priv_options[id].name, json_of(value, id)) == 0 ||
           REFUSE(pool, value->source, "cannot go into a scene file, which holds only UTF-8 text");
}

// A border may have given way when its bar was prepared.
static option_value final_value(const layer_settings *layer, option_id id) {
    option_value value = layer->values.of[id];
    const art_desc *art = layer->described ? &layer->described->art : NULL;
    if (id == OPT_BORDER && art && !art->is_mesh &&
        art->bar.border != (float)(value.numbers[0] * art->scale)) {
        value.numbers[0] = art->bar.border / art->scale;
        value.is_adjusted = true;
    }
    return value;
}

static bool applies(const layer_settings *layer, option_id id) {
    const option *row = &rbar_priv_options[id];
    if (layer->part)
        return row->reaches_parts;
    return row->group->scope == SCOPE_OWN ||
           (row->group->scope == SCOPE_LAYER &&
            (is_given(&layer->values, id) || layer->is_usable[id]));
}

static bool is_of_the_picture(const scene_settings *whole, option_id id) {
    return id != OPT_PRESET && rbar_priv_picture_uses(whole, id);
}

// A top-level value stays there, where flags can override it, unless some layers refuse or adjust
// it: when the file is read again, they might not. A layer's own state would be pinned.
static bool stays_on_top(const scene_settings *whole, option_id id) {
    const bool is_state = rbar_priv_options[id].is_state;
    bool is_used = false, is_refused = false;
    FOR_EACH_LAYER(layer, whole) {
        const bool fits = !layer->part && option_fits_kind(id, kind_of(&layer->values));
        is_used |= is_state ? !is_own(layer, id) && applies(layer, id) : layer->is_inherited[id];
        is_refused |=
            (layer->refusal[id] && fits && !is_state) || final_value(layer, id).is_adjusted;
    }
    return is_of_the_picture(whole, id) || (is_used && !is_refused && id != OPT_KIND);
}

// A part keeps its preset, and the keys that it was given.
static bool write_layer(memory_pool *pool, json_t *object, const layer_settings *layer,
                        const bool *is_on_top) {
    FOR_EACH_KEY(id) {
        const bool is_left_to_top = rbar_priv_options[id].is_state
                                        ? !is_own(layer, id)
                                        : layer->is_inherited[id] && is_on_top[id];
        const option_value value = final_value(layer, id);
        if (layer->part && id != OPT_BOX && is_given(layer->part_keys, id))
            NEED(write_value(pool, object, &layer->part_keys->of[id], id));
        else if (!is_left_to_top && applies(layer, id) &&
                 (!layer->part || id == OPT_BOX || value.source))
            NEED(write_value(pool, object, &value, id));
    }
    return true;
}

static bool write_layers(memory_pool *pool, json_t *file, const scene_settings *whole) {
    bool is_on_top[KEY_COUNT];
    FOR_EACH_KEY(id) {
        is_on_top[id] = stays_on_top(whole, id);
        NEED(!is_on_top[id] || write_value(pool, file, &whole->top.of[id], id));
    }
    json_t *list = json_array();
    if (json_object_set_new(file, "layers", list) != 0)
        return LACK_MEMORY(pool);
    FOR_EACH_LAYER(layer, whole) {
        json_t *object = json_object();
        if (json_array_append_new(list, object) != 0)
            return LACK_MEMORY(pool);
        NEED(write_layer(pool, object, layer, is_on_top));
    }
    return true;
}

static bool is_flat(const scene_settings *whole) {
    return whole->layer_count == 1 && !whole->layers->name;
}

bool rbar_priv_print_settings(memory_pool *pool, const scene_settings *whole, json_t *file) {
    if (!is_flat(whole))
        return write_layers(pool, file, whole);
    FOR_EACH_KEY(id) {
        const option_value own = final_value(whole->layers, id);
        if (is_of_the_picture(whole, id))
            NEED(write_value(pool, file, &whole->top.of[id], id));
        else if (applies(whole->layers, id))
            NEED(write_value(pool, file, &own, id));
    }
    return true;
}

// ---- The report. Its types are in web/editor/src/engine/table.ts.
//
// It is a flat list of levels: the top level, and every layer, however deep in parts. Each is known
// by the way to where it is written, and has its values in the pixels that it is written in. Most
// of a level's readings are those of the level before it, so it lists only the ones that may
// differ, with null for an option that it cannot be given.

typedef struct level {
    const scene_settings *around; // the scene that it is a layer of, or NULL for the top level
    const layer_settings *layer;
    const scene_settings *inner; // the scene that it is the top level of, or NULL for a plain layer
    vec2 corner;                 // of the scene around it, in the picture
} level;

// What one option comes to at a level.
typedef struct reading {
    option_value value;
    bool is_inherited;
    bool fits;    // its kind, or that of some layer under it
    bool applies; // as the other values stand
    bool is_overridden, can_be_given;
} reading;

static reading reading_of_layer(const layer_settings *layer, option_id id) {
    const bool fits =
        layer->part ? applies(layer, id) : option_fits_kind(id, kind_of(&layer->values));
    return (reading){layer->values.of[id], layer->is_inherited[id], fits,
                     .applies = fits && (layer->part || layer->is_usable[id])};
}

// Whether a value at the top level would reach the layer. Over a preset, it displaces the value of
// a layer that fills.
static bool is_open_to_top(const layer_settings *layer, option_id id) {
    return !is_own(layer, id) ||
           (layer->values.of[id].yields && rbar_priv_role_of(layer) != ROLE_SCENERY);
}

// Where the top level has no value in force, it shows that of the layer that would take one.
static reading reading_of_top(const scene_settings *whole, option_id id) {
    const option_value *given = &whole->top.of[id];
    const bool is_used = id == OPT_LABEL || rbar_priv_picture_uses(whole, id);
    const bool is_of_label = rbar_priv_options[id].group == rbar_priv_options[OPT_LABEL].group;
    reading top = {*given, given->yields, is_used || is_of_label, .applies = is_used};
    if (rbar_priv_options[id].group->scope != SCOPE_LAYER)
        return top;
    int best = is_used || given->source ? INT_MAX : -1;
    FOR_EACH_LAYER(layer, whole) {
        const reading own = reading_of_layer(layer, id);
        const bool takes = own.applies && is_open_to_top(layer, id);
        const int rank = 2 * takes + (rbar_priv_role_of(layer) == ROLE_FILL);
        top.fits |= own.fits;
        top.applies |= takes;
        if (rank > best && !layer->part) {
            best = rank;
            top.value = own.value;
            top.is_inherited = own.value.source != NULL;
        }
    }
    return top;
}

// Where a level lies in the scene around it.
static const double *box_of(const level *at, double all[4]) {
    if (at->layer)
        return at->layer->values.of[OPT_BOX].numbers;
    const settings *top = &at->inner->top;
    all[0] = all[1] = 0;
    all[2] = top->of[OPT_SIZE].numbers[0];
    all[3] = top->of[OPT_SIZE].numbers[1];
    if (is_given(top, OPT_BOX) || !is_flat(at->inner) || is_given(top, OPT_PRESET))
        return is_given(top, OPT_BOX) ? top->of[OPT_BOX].numbers : all;
    return at->inner->layers->values.of[OPT_BOX].numbers;
}

// Undoes the fitting of a preset's layer, which keeps a point's place about its box's middle.
static void unfit(const layer_settings *layer, option_id id, option_value *value) {
    const value_type *type = rbar_priv_options[id].type;
    const layer_writing *written = &layer->written;
    const double *box = layer->values.of[OPT_BOX].numbers;
    const bool is_list = type == &rbar_priv_points_type || type == &rbar_priv_vertices_type;
    if (written->zoom == 0 || written->is_overridden[id] || !type->is_pixels || is_list ||
        type == &rbar_priv_size_type || value->is_percentage)
        return;
    for (size_t i = 0; i < COUNT_OF(value->numbers); i++) {
        double *number = &value->numbers[i];
        if (type == &rbar_priv_box_type)
            *number = written->box[i];
        else if (type == &rbar_priv_point_type && i < 2)
            *number = (*number - box[2 + i] / 2) / written->zoom + written->box[2 + i] / 2;
        else
            *number /= written->zoom;
    }
}

static reading reading_at(const level *at, option_id id) {
    const option_scope scope = rbar_priv_options[id].group->scope;
    if (at->layer && !at->inner)
        return scope == SCOPE_PICTURE ? reading_of_top(at->around, id)
                                      : reading_of_layer(at->layer, id);
    if (at->layer && (id == OPT_BOX || id == OPT_OPACITY || scope == SCOPE_OWN))
        return (reading){at->layer->values.of[id], at->layer->is_inherited[id], true,
                         .applies = true};
    reading top = reading_of_top(at->inner, id);
    if (id == OPT_BOX) {
        double all[4];
        memcpy(top.value.numbers, box_of(at, all), sizeof all);
        top.value.is_known = true;
        top.applies |= is_given(&at->inner->top, OPT_PRESET);
    }
    return top;
}

// A preset without layers is its own only layer, and so has the keys of a picture too.
static bool can_be_given(const level *at, option_id id) {
    const option *row = &rbar_priv_options[id];
    const bool is_layer = at->layer && at->layer->name;
    if (id == OPT_PRESET || row->group->scope == SCOPE_OWN)
        return id != OPT_PRESET && is_layer;
    return !at->layer || row->group->scope == SCOPE_LAYER ||
           (!row->is_root_only && (at->inner || !is_layer));
}

static reading final_reading(const level *at, option_id id) {
    reading found = reading_at(at, id);
    if (at->layer)
        unfit(at->layer, id, &found.value);
    found.is_overridden = at->layer && at->layer->written.is_overridden[id];
    found.can_be_given = can_be_given(at, id);
    return found;
}

// Bytes that differ only in their padding cost no more than a reading that is listed again.
static bool is_surely_same(const reading *a, const reading *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): see above
    return memcmp(&a->value, &b->value, sizeof a->value) == 0 &&
           a->is_inherited == b->is_inherited && a->fits == b->fits && a->applies == b->applies &&
           a->is_overridden == b->is_overridden && a->can_be_given == b->can_be_given;
}

static json_t *report_reading(const reading *found, option_id id) {
    if (!found->can_be_given)
        return json_null();
    const char *origin = found->is_inherited   ? "inherited"
                         : found->value.source ? "own"
                                               : "default";
    const bool can_be_written = found->value.is_known && rbar_priv_options[id].type->write;
    return json_pack("{so* ss sb sb sb}", "value",
                     can_be_written ? json_of(&found->value, id) : NULL, "origin", origin, "fits",
                     found->fits, "applies", found->applies, "isOverridden", found->is_overridden);
}

// The width over the height of a shape, which keeps its proportions in any box.
static json_t *aspect_of(const level *at) {
    const settings *values = at->inner ? &at->inner->top : &at->layer->values;
    if (!is_given(values, OPT_SHAPE))
        return NULL;
    const vec2 size = box_size(values->of[OPT_SHAPE].figure->bounds);
    return json_real(size.x / size.y);
}

// `latest` has the readings of the level before, and takes this one's.
static json_t *report_level(const level *at, json_t *path, reading *latest) {
    json_t *readings = json_object();
    FOR_EACH_KEY(id) {
        const reading found = final_reading(at, id);
        if (!is_surely_same(&found, &latest[id]))
            readings =
                with_member(readings, rbar_priv_options[id].name, report_reading(&found, id));
        latest[id] = found;
    }
    double all[4];
    const double *box = box_of(at, all), zoom = at->layer ? at->layer->written.zoom : 0;
    return json_pack("{sO s[ffff] sf so* so}", "path", path, "frame", at->corner.x + box[0],
                     at->corner.y + box[1], box[2], box[3], "zoom", zoom > 0 ? zoom : 1, "aspect",
                     aspect_of(at), "readings", readings);
}

// The way goes through each preset that lies between a scene and its layer.
static json_t *path_of(const layer_settings *layer, json_t *scene_path) {
    json_t *path = json_copy(scene_path);
    for (int depth = 0; depth < layer->written.depth; depth++)
        path = with_item(path, json_string("preset"));
    return layer->name ? with_item(path, json_integer((json_int_t)layer->written.index)) : path;
}

// Takes over the list and the path, and gives the list with this level and all those under it.
// NOLINTNEXTLINE(misc-no-recursion): parts nest at most SCENE_MAX_DEPTH deep
static json_t *with_levels(json_t *list, const level *at, json_t *path, reading *latest) {
    list = with_item(list, report_level(at, path, latest));
    if (at->inner && (!is_flat(at->inner) || is_given(&at->inner->top, OPT_PRESET))) {
        const double *box = at->layer ? at->layer->values.of[OPT_BOX].numbers : (double[2]){0};
        const vec2 corner = {at->corner.x + round(box[0]), at->corner.y + round(box[1])};
        FOR_EACH_LAYER(layer, at->inner)
        list = with_levels(list, &(level){at->inner, layer, layer->part, corner},
                           path_of(layer, path), latest);
    }
    json_decref(path);
    return list;
}

json_t *rbar_priv_report_settings(const scene_settings *whole) {
    reading latest[KEY_COUNT] = {0};
    return with_levels(json_array(), &(level){.inner = whole}, json_array(), latest);
}
