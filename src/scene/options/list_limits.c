#include "scene/options/list_limits.h"

#include <string.h>

#include "scene/options/scene.h"

enum {
    // The top level, its layers, a layer, its phases and one life bar.
    DEEPEST = 5,
    LONGEST_KEY = 32,
};

typedef struct json_key {
    const char *start;
    size_t length;
} json_key;

// An open list or object.
typedef struct level {
    json_key key; // the one that it lies under
    bool is_list;
    size_t commas;
} level;

static json_key scan_string(const char *start, const char *end) {
    const size_t room = (size_t)(end - start);
    size_t length = 0;
    while (length < room && start[length] != '"')
        length += start[length] == '\\' && length + 1 < room ? 2 : 1;
    return (json_key){start, length};
}

static bool check_list(memory_pool *pool, const char *path, const level *list) {
    const size_t count = list->commas + 1;
    if (!list->is_list || count <= SCENE_MAX_LAYERS || list->key.length > LONGEST_KEY)
        return true;
    phrase key = {0};
    rbar_priv_phrase_add(&key, "%.*s", (int)list->key.length, list->key.start);
    if (strcmp(key.text, "layers") == 0)
        return REFUSE_EXCESS(pool, path, "\"layers\": has %zu; the limit is %d layers", count,
                             SCENE_MAX_LAYERS);
    option_id id;
    bool is_negated;
    if (!rbar_priv_option_find(key.text, &id, &is_negated) || id == OPT_VERTICES)
        return true;
    if (id == OPT_TRIANGLES)
        return count <= RBAR_MAX_TRIANGLES ||
               REFUSE_EXCESS(pool, path,
                             "\"triangles\": has %zu; the limit is %ld (2^20) triangles in a layer",
                             count, RBAR_MAX_TRIANGLES);
    return count <= RBAR_MAX_ITEMS ||
           REFUSE_EXCESS(pool, path, "\"%s\": has %zu items; the limit is %d", key.text, count,
                         RBAR_MAX_ITEMS);
}

bool rbar_priv_check_list_limits(memory_pool *pool, const char *path, const char *text,
                                 size_t size) {
    level open[DEEPEST + 1] = {0};
    size_t depth = 0;
    json_key latest = {"", 0};
    for (size_t at = 0; at < size; at++) {
        const char c = text[at];
        if (c == '"') {
            latest = scan_string(text + at + 1, text + size);
            at += latest.length + 1;
        } else if (c == ',' && depth <= DEEPEST) {
            open[depth].commas++;
        } else if ((c == '[' || c == '{') && ++depth <= DEEPEST) {
            const level *outer = &open[depth - 1];
            open[depth] = (level){outer->is_list ? outer->key : latest, c == '[', 0};
        } else if ((c == ']' || c == '}') && depth > 0) {
            NEED(depth > DEEPEST || check_list(pool, path, &open[depth]));
            depth--;
        }
    }
    return true;
}
