// Reading a scene file's JSON into settings.
#include <string.h>

#include "scene/options/json_text.h"
#include "scene/options/scene.h"

// One JSON object of options: the top level, or a layer.
typedef struct object_reader {
    memory_pool *pool;
    const char *path;
    const char *name; // for messages
    bool is_layer;
    settings *values;
} object_reader;

// The value as a flag would have it, or NULL if the type has no such form.
static const char *scalar_text(const json_t *json, unsigned forms, phrase *storage) {
    if (json_is_boolean(json) && (forms & FORM_BOOLEAN))
        return json_is_true(json) ? "true" : "false";
    if (!json_is_number(json) || !(forms & FORM_NUMBER))
        return json_string_value(json);
    *storage = rbar_priv_spell_number(json_number_value(json));
    return storage->text;
}

// Writes the items with separators between them, as snprintf() would, and adds to `*length`. A list
// that holds lists is joined by colons.
static bool join(const json_t *list, unsigned forms, char *text, size_t room, size_t *length) {
    const char *separator = ",";
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_is_array(json_array_get(list, i)))
            separator = ":";
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *group = json_array_get(list, i);
        const bool is_nested = json_is_array(group) && (forms & FORM_NESTED);
        for (size_t j = 0; j == 0 || j < json_array_size(group); j++) {
            phrase storage;
            const char *item = scalar_text(is_nested ? json_array_get(group, j) : group,
                                           forms & FORM_NUMBER_LIST ? FORM_NUMBER : 0, &storage);
            NEED(item);
            const char *before = j > 0 ? "," : i > 0 ? separator : "";
            *length += (size_t)snprintf(text ? text + *length : NULL, text ? room - *length : 0,
                                        "%s%s", before, item);
        }
    }
    return json_array_size(list) > 0;
}

static bool reject_form(const value_reader *reader) {
    return REJECT(reader, "must be %s", reader->option->type->expected);
}

static bool read_scalar(const value_reader *reader, const json_t *json, option_value *value) {
    const value_type *type = reader->option->type;
    phrase storage;
    const char *text = scalar_text(json, type->forms, &storage);
    return text ? type->parse(reader, text, value) : reject_form(reader);
}

static bool read_list(const value_reader *reader, const json_t *list, option_value *value) {
    const value_type *type = reader->option->type;
    size_t length = 0;
    if (!join(list, type->forms, NULL, 0, &length))
        return reject_form(reader);
    if (type->repeats) {
        for (size_t i = 0; i < json_array_size(list); i++)
            NEED(read_scalar(reader, json_array_get(list, i), value));
        return true;
    }
    char *text = rbar_priv_pool_take(reader->pool, length + 1, 1);
    return text && join(list, type->forms, text, length + 1, &(size_t){0}) &&
           type->parse(reader, text, value);
}

static bool read_value(const value_reader *reader, const json_t *json, option_value *value) {
    const value_type *type = reader->option->type;
    *value = (option_value){.source = reader->source, .is_known = true};
    if (type->read_json)
        return type->read_json(reader, json, value);
    const bool is_list = json_is_array(json) && (type->forms & (FORM_NUMBER_LIST | FORM_WORD_LIST));
    return is_list ? read_list(reader, json, value) : read_scalar(reader, json, value);
}

static bool is_structural(const char *key) {
    return strcmp(key, "radialbar") == 0 || strcmp(key, "layers") == 0 ||
           strcmp(key, "$schema") == 0;
}

static bool reject_key(memory_pool *pool, const char *source, const char *key) {
    guess best = {.typed = key};
    rbar_priv_guess_offer(&best, "layers");
    rbar_priv_guess_offer(&best, "radialbar");
    const phrase otherwise = rbar_priv_option_advice(key + strspn(key, "-"), "");
    return REFUSE(pool, source, "unknown key; %s",
                  rbar_priv_guess_advice(&best, "", otherwise.text).text);
}

static bool read_key(const object_reader *object, const char *key, const json_t *json) {
    memory_pool *pool = object->pool;
    const char *source = rbar_priv_pool_format(pool, "%s: \"%.80s\"", object->name, key);
    NEED(source);
    if (is_structural(key))
        return !object->is_layer ||
               REFUSE(pool, source, "belongs at the top level, not in a layer");
    option_id id;
    bool is_negated;
    if (!rbar_priv_option_find(key, &id, &is_negated))
        return reject_key(pool, source, key);
    const option *row = &rbar_priv_options[id];
    if (row->group->scope == SCOPE_RUN)
        return REFUSE(pool, source, "is no part of a scene; give it as the flag --%s", key);
    if (row->group->scope == SCOPE_PICTURE && object->is_layer)
        return REFUSE(pool, source, "belongs to the whole picture; move it to the top level");
    if (is_given(object->values, id))
        return REFUSE(pool, source, "duplicate key: give \"%s\" or \"no-%s\"", row->name,
                      row->name);

    option_value *value = &object->values->of[id];
    NEED(read_value(&(value_reader){object->pool, row, source, object->path}, json, value));
    if (is_negated)
        value->is_on = !value->is_on;
    return true;
}

static bool read_object(const object_reader *object, json_t *json) {
    if (!json_is_object(json))
        return REFUSE(object->pool, object->name, "must be a JSON object, such as {\"fill\": 0.7}");
    const char *key;
    const json_t *member;
    json_object_foreach(json, key, member) {
        NEED(read_key(object, key, member));
    }
    return true;
}

static bool read_layers(memory_pool *pool, const char *path, const json_t *list, scene *result) {
    result->layer_count = json_array_size(list);
    if (result->layer_count == 0)
        return REFUSE(pool, path, "\"layers\": must be a list of one or more objects");
    // The count in the text misses a key that is spelt with escapes.
    if (result->layer_count > SCENE_MAX_LAYERS)
        return REFUSE_EXCESS(pool, path, "\"layers\": has %zu; the limit is %d layers",
                             result->layer_count, SCENE_MAX_LAYERS);
    result->layers = rbar_priv_pool_take(pool, result->layer_count, sizeof *result->layers);
    NEED(result->layers);
    for (size_t i = 0; i < result->layer_count; i++) {
        scene_layer *layer = &result->layers[i];
        layer->name = rbar_priv_pool_format(pool, "%s: layer %zu", path, i + 1);
        layer->values = result->defaults;
        const object_reader object = {pool, path, layer->name, true, &layer->values};
        NEED(layer->name && read_object(&object, json_array_get(list, i)));
    }
    return true;
}

static bool is_our_version(const json_t *json) {
    phrase storage;
    const char *text = scalar_text(json, FORM_NUMBER, &storage);
    double version;
    return text && rbar_priv_scan_numbers(text, "", 1, &version) && version == SCENE_VERSION;
}

static bool read_root(memory_pool *pool, const char *path, json_t *root, scene *result) {
    // The version comes first, since a later one would explain any unknown key.
    const json_t *version = json_object_get(root, "radialbar");
    if (version && !is_our_version(version))
        return REFUSE(pool, path,
                      "\"radialbar\": must be %d, the version of the format that this reads",
                      SCENE_VERSION);
    NEED(read_object(&(object_reader){pool, path, path, false, &result->top}, root));
    const json_t *layers = json_object_get(root, "layers");
    return !layers || read_layers(pool, path, layers, result);
}

bool rbar_priv_scene_read_text(memory_pool *pool, const char *path, const char *text,
                               scene *result) {
    if (strlen(text) > (size_t)SCENE_LIMIT_IN_MIB << 20)
        return REFUSE_EXCESS(pool, path, "is too large; the limit is %d MiB", SCENE_LIMIT_IN_MIB);
    json_t *root = rbar_priv_json_text_parse(pool, path, text);
    const bool is_understood = root && read_root(pool, path, root, result);
    json_decref(root);
    return is_understood;
}
