// Reading a scene file's JSON into settings.
#include <stdlib.h>
#include <string.h>

#include "options/json_text.h"
#include "options/scene.h"

enum {
    SCENE_LIMIT_IN_MIB = 64,
};

// One JSON object of options: the top level, or a layer.
typedef struct object_reader {
    run_state *run;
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
    *storage = spell_number(json_number_value(json));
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
            TRY(item);
            const char *before = j > 0 ? "," : i > 0 ? separator : "";
            *length += (size_t)snprintf(text ? text + *length : NULL, text ? room - *length : 0,
                                        "%s%s", before, item);
        }
    }
    return json_array_size(list) > 0;
}

static bool reject_form(const value_reader *reader) {
    return FAIL(reader->source, "must be %s", reader->option->type->expected);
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
            TRY(read_scalar(reader, json_array_get(list, i), value));
        return true;
    }
    char *text = run_allocate(reader->run, length + 1, 1);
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

static bool reject_key(const char *source, const char *key) {
    guess best = {.typed = key};
    guess_offer(&best, "layers");
    guess_offer(&best, "radialbar");
    const phrase otherwise = option_advice(key + strspn(key, "-"), "");
    return FAIL(source, "unknown key; %s", guess_advice(&best, "", otherwise.text).text);
}

static bool read_key(const object_reader *object, const char *key, const json_t *json) {
    const char *source = run_format(object->run, "%s: \"%.80s\"", object->name, key);
    TRY(source);
    if (is_structural(key))
        return !object->is_layer || FAIL(source, "belongs at the top level, not in a layer");
    option_id id;
    bool is_negated;
    if (!option_find(key, &id, &is_negated))
        return reject_key(source, key);
    const option *row = &options[id];
    if (row->group->scope == SCOPE_RUN)
        return FAIL(source, "is no part of a scene; give it as the flag --%s", key);
    if (row->group->scope == SCOPE_PICTURE && object->is_layer)
        return FAIL(source, "belongs to the whole picture; move it to the top level");
    if (is_given(object->values, id))
        return FAIL(source, "duplicate key: give \"%s\" or \"no-%s\"", row->name, row->name);

    option_value *value = &object->values->of[id];
    TRY(read_value(&(value_reader){object->run, row, source, object->path}, json, value));
    if (is_negated)
        value->is_on = !value->is_on;
    return true;
}

static bool read_object(const object_reader *object, json_t *json) {
    if (!json_is_object(json))
        return FAIL(object->name, "must be a JSON object, such as {\"fill\": 0.7}");
    const char *key;
    const json_t *member;
    json_object_foreach(json, key, member) {
        TRY(read_key(object, key, member));
    }
    return true;
}

static bool read_layers(run_state *run, const char *path, const json_t *list, scene *result) {
    result->layer_count = json_array_size(list);
    if (result->layer_count == 0)
        return FAIL(path, "\"layers\": must be a list of one or more objects");
    // The count in the text misses a key that is spelt with escapes.
    if (result->layer_count > SCENE_MAX_LAYERS)
        return FAIL(path, "\"layers\": has %zu; the limit is %d layers", result->layer_count,
                    SCENE_MAX_LAYERS);
    result->layers = run_allocate(run, result->layer_count, sizeof *result->layers);
    TRY(result->layers);
    for (size_t i = 0; i < result->layer_count; i++) {
        scene_layer *layer = &result->layers[i];
        layer->name = run_format(run, "%s: layer %zu", path, i + 1);
        layer->values = result->defaults;
        const object_reader object = {run, path, layer->name, true, &layer->values};
        TRY(layer->name && read_object(&object, json_array_get(list, i)));
    }
    return true;
}

static bool is_our_version(const json_t *json) {
    phrase storage;
    const char *text = scalar_text(json, FORM_NUMBER, &storage);
    double version;
    return text && scan_numbers(text, "", 1, &version) && version == SCENE_VERSION;
}

static bool read_root(run_state *run, const char *path, json_t *root, scene *result) {
    // The version comes first, since a later one would explain any unknown key.
    const json_t *version = json_object_get(root, "radialbar");
    if (version && !is_our_version(version))
        return FAIL(path, "\"radialbar\": must be %d, the version of the format that this reads",
                    SCENE_VERSION);
    TRY(read_object(&(object_reader){run, path, path, false, &result->top}, root));
    const json_t *layers = json_object_get(root, "layers");
    return !layers || read_layers(run, path, layers, result);
}

bool scene_read_text(run_state *run, const char *path, const char *bytes, size_t size,
                     scene *result) {
    json_t *root = json_text_parse(path, bytes, size);
    const bool is_understood = root && read_root(run, path, root, result);
    json_decref(root);
    return is_understood;
}

bool scene_read_file(run_state *run, const char *path, scene *result) {
    static const char *const image_extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp"};
    for (size_t i = 0; i < COUNT_OF(image_extensions); i++) {
        if (has_extension(path, image_extensions[i]))
            return FAIL(path, "is no scene file; an image goes after -o, --mask or --sprite");
    }
    file_bytes content;
    const bool is_understood = input_read(run, path, SCENE_LIMIT_IN_MIB, &content) &&
                               scene_read_text(run, path, content.bytes, content.size, result);
    free(content.bytes);
    return is_understood;
}
