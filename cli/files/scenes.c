#include <stdlib.h>
#include <string.h>

#include "files/input.h"
#include "options/value.h"

// Free the bytes, whether or not this succeeds.
static bool read_scene_file(run_state *run, const char *path, file_bytes *text) {
    static const char *const image_extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp"};
    for (size_t i = 0; i < COUNT_OF(image_extensions); i++) {
        if (rbar_priv_has_extension(path, image_extensions[i]))
            return REPORT(path, "is no scene file; an image goes after -o, --mask or --sprite");
    }
    NEED(input_read(run, path, SCENE_LIMIT_IN_MIB, text));
    return strlen(text->bytes) == text->size ||
           REPORT(path, "holds NUL characters, as UTF-16 and binary files do; " SAVE_AS_UTF8);
}

static void release_scene(void *loaded) {
    rbar_scene_destroy(loaded);
}

typedef struct bounds_check {
    const scene_source *source;
    bool has_refused; // and has said why
} bounds_check;

static bool accept_bounds(rbar_rect bounds, void *user) {
    bounds_check *check = user;
    const scene_source *source = check->source;
    check->has_refused = source->accept_bounds && !source->accept_bounds(bounds, source->user);
    return !check->has_refused;
}

static bool create(run_state *run, scene_source source, const char *json,
                   const rbar_scene **loaded) {
    bounds_check check = {&source, false};
    const scene_request request = {{json, NULL, input_load, run, source.path},
                                   source.flags,
                                   source.density,
                                   .keeps = source.keeps,
                                   .accept_bounds = accept_bounds,
                                   .user = &check};
    rbar_scene *made;
    const rbar_status status = rbar_priv_scene_create(run->context, &request, &made);
    input_let_go(run);
    *loaded = made;
    NEED(!check.has_refused && run_check(run, NULL, status) && run_adopt(run, made, release_scene));
    for (size_t i = 0; rbar_context_note(run->context, i); i++)
        NEED(run_note(run, NULL, "%s", rbar_context_note(run->context, i)));
    return true;
}

bool scene_load(run_state *run, scene_source source, const rbar_scene **loaded) {
    file_bytes text = {0};
    const bool is_loaded = (!source.path || read_scene_file(run, source.path, &text)) &&
                           create(run, source, text.bytes, loaded);
    free(text.bytes);
    return is_loaded;
}

static bool is_container(const json_t *json) {
    return json_is_object(json) || json_is_array(json);
}

static void start_line(FILE *stream, bool is_first, int depth) {
    (void)fprintf(stream, "%s\n%*s", is_first ? "" : ",", 2 * depth, "");
}

// NOLINTNEXTLINE(misc-no-recursion): only a few levels, of the tool's own making
static void print_value(json_t *json, FILE *stream, int depth) {
    if (json_is_object(json)) {
        const bool has_lines = json_object_size(json) > 1;
        const char *key;
        json_t *member;
        size_t count = 0;
        (void)fputc('{', stream);
        json_object_foreach(json, key, member) {
            if (has_lines)
                start_line(stream, count++ == 0, depth + 1);
            (void)fprintf(stream, "\"%s\": ", key);
            print_value(member, stream, depth + has_lines);
        }
        if (has_lines)
            start_line(stream, true, depth);
        (void)fputc('}', stream);
    } else if (json_is_array(json)) {
        const bool has_lines = is_container(json_array_get(json, 0));
        (void)fputc('[', stream);
        for (size_t i = 0; i < json_array_size(json); i++) {
            if (has_lines)
                start_line(stream, i == 0, depth + 1);
            else if (i > 0)
                (void)fputs(", ", stream);
            print_value(json_array_get(json, i), stream, depth + 1);
        }
        if (has_lines)
            start_line(stream, true, depth);
        (void)fputc(']', stream);
    } else if (json_is_real(json)) {
        (void)fputs(rbar_priv_spell_number(json_real_value(json)).text, stream);
    } else {
        (void)json_dumpf(json, stream, JSON_ENCODE_ANY);
    }
}

void json_print(json_t *json, FILE *stream) {
    print_value(json, stream, 0);
    (void)fputc('\n', stream);
}
