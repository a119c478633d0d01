// The values of options, and the types that read them.
#ifndef CLI_OPTIONS_VALUE_H
#define CLI_OPTIONS_VALUE_H

#include <jansson.h>
#include <stdint.h>

#include "base/run.h"
#include "base/words.h"
#include "files/input.h"
#include "options/option.h"

typedef struct option_value {
    // Where it was given, as messages name it: `--fill` or `hud.json: layer 2: "fill"`. It is NULL
    // for a default.
    const char *source;
    bool is_known;  // given, or a default that could be written down
    bool is_preset; // from a preset, so it gives way to whatever the user says
    union {
        bool is_on;
        int choice;
        const char *text;
        rbar_color color;
        struct {
            image_name image, second_image; // the second's path is NULL if there is none
        };
        struct {
            double numbers[4];
            bool is_percentage; // of a length
            bool is_relative;   // of a trail
        };
        struct {
            const void *items; // what they are is said beside each type, below
            size_t item_count;
            bool has_stops; // of a paint: some colour was given a place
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
    FORM_BOOLEAN = BIT(1),
    FORM_NUMBER_LIST = BIT(2), // of numbers or strings
    FORM_WORD_LIST = BIT(3),   // of strings only
    FORM_NESTED = BIT(4),      // a list of lists of numbers
};

typedef struct value_type {
    const char *placeholder; // in the help
    const char *expected;    // in errors, after "is not"
    unsigned forms;
    bool is_pixels; // its numbers grow with the picture, unless they are percentages
    bool repeats;   // given again, it is parsed on top of the value so far
    // A type has one of these two. With the second, only a scene can give it.
    bool (*parse)(const value_reader *reader, const char *text, option_value *value);
    bool (*read_json)(const value_reader *reader, const json_t *json, option_value *value);
    // Gives what reads back as the very same value, or NULL if JSON cannot hold it.
    json_t *(*write)(const option *row, const option_value *value);
} value_type;

// numbers.c
extern const value_type amount_type, angle_type, count_type, share_type, trail_type, time_type,
    pixels_type, length_type, size_type, point_type, vector_type, box_type;
// lists.c. The items of places are float, of sizes double, and of phases rbar_life.
extern const value_type range_type, places_type, sizes_type, phases_type;
// names.c. Of choices, `choice` has a BIT() for each.
extern const value_type switch_type, choice_type, choices_type, preset_type, isa_type, text_type,
    path_type, image_type, images_type;
// colors.c
extern const value_type color_type;
// paints.c. The items are rbar_stop.
extern const value_type paint_type;
// geometry.c. The items are rbar_vertex, and the uint32_t of a triangle's corner.
extern const value_type vertices_type, triangles_type;

// Reports that the text is not what the option's type expects.
static inline bool reject(const value_reader *reader, const char *text) {
    return FAIL(reader->source, "'%.80s' is not %s", text, reader->option->type->expected);
}

// Reads the whole text as `count` decimal numbers with one of `separators` between them.
bool scan_numbers(const char *text, const char *separators, size_t count, double *numbers);

// Cuts a copy of the text at each separator. Refuses an empty item, and more than RBAR_MAX_ITEMS.
bool split_list(const value_reader *reader, const char *text, char separator, char ***items,
                size_t *count);

// The number with the fewest digits that stands for this float.
double tidy_float(float number);

phrase spell_number(double number); // in as few digits as read back the same
phrase spell_color(rbar_color color);
json_t *write_numbers(const double *numbers, size_t count);

// Takes over both, and gives the list, or NULL if either is NULL.
static inline json_t *with_item(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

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

static inline layer_kind kind_of(const settings *values) {
    return (layer_kind)values->of[OPT_KIND].choice;
}

#endif
