// The values of options, and the types that read them.
#ifndef CLI_OPTIONS_VALUE_H
#define CLI_OPTIONS_VALUE_H

#include <jansson.h>
#include <stdint.h>

#include "base/run.h"
#include "files/input.h"
#include "options/table.h"

typedef struct option_value {
    // Where it was given, as messages name it: `--fill` or `hud.json: layer 2: "fill"`. It is NULL
    // for a default.
    const char *source;
    union {
        bool is_on;
        int choice;
        const char *text;
        rbar_color color;
        image_name image;
        struct {
            double numbers[4];
            bool is_percentage;
        };
        struct {
            const void *items; // each an rbar_vertex, or the uint32_t of a triangle's corner
            size_t item_count;
        };
    };
} option_value;

// A value that is being read.
typedef struct value_reader {
    run_state *run;
    const option *option;
    const char *source;
    const char *scene_path; // paths are relative to this file; NULL for a flag
} value_reader;

// What a scene may hold in place of a string.
enum {
    FORM_NUMBER = BIT(0),
    FORM_LIST = BIT(1),
    FORM_BOOLEAN = BIT(2),
};

typedef struct value_type {
    const char *placeholder; // in the help
    const char *expected;    // in errors, after "is not"
    unsigned forms;
    bool is_pixels; // its numbers grow with the picture, unless they are percentages
    // A type has one of these two. With the second, only a scene can give it.
    bool (*parse)(const value_reader *reader, const char *text, option_value *value);
    bool (*read_json)(const value_reader *reader, const json_t *json, option_value *value);
} value_type;

// numbers.c
extern const value_type number_type, angle_type, count_type, share_type, length_type, size_type,
    point_type, box_type;
// names.c
extern const value_type switch_type, choice_type, isa_type, path_type, image_type;
// colors.c
extern const value_type color_type;
// geometry.c
extern const value_type vertices_type, triangles_type;

// Reports that the text is not what the option's type expects.
static inline bool reject(const value_reader *reader, const char *text) {
    return FAIL(reader->source, "'%.80s' is not %s", text, reader->option->type->expected);
}

// Reads the whole text as `count` decimal numbers with one of `separators` between them.
bool scan_numbers(const char *text, const char *separators, size_t count, double *numbers);

// A value for every option.
typedef struct settings {
    option_value of[OPTION_COUNT];
} settings;

static inline bool is_given(const settings *values, option_id id) {
    return values->of[id].source != NULL;
}

static inline double number_of(const settings *values, option_id id) {
    return values->of[id].numbers[0];
}

#endif
