// The table of options, and the reading of flags by it.
#include <limits.h>
#include <string.h>

#include "bars/mask/figure.h"
#include "bars/rules.h"
#include "options/options.h"
#include "options/value.h"
#include "text/label.h"

enum {
    MESHES = BIT(KIND_MESH),
    TEXTS = BIT(KIND_TEXT),
    BARS = ALL_KINDS,
    ART = BARS | MESHES,
    TICKED_BARS = STROKES | CIRCLES,
    SHADED_BARS = STROKES | IMAGES | ORBS,

    TEXTURE_COMMANDS = BIT(COMMAND_SHEET) | BIT(COMMAND_SHADER),
    BAKING_COMMANDS = TEXTURE_COMMANDS | BIT(COMMAND_ANIMATE),
    PAINTING_COMMANDS = BAKING_COMMANDS | BIT(COMMAND_RENDER) | BIT(COMMAND_SCENE),
    SCENE_COMMANDS = PAINTING_COMMANDS | BIT(COMMAND_MASK),
    WRITING_COMMANDS =
        BAKING_COMMANDS | BIT(COMMAND_RENDER) | BIT(COMMAND_MASK) | BIT(COMMAND_DIFF),
    ALL_COMMANDS = BIT(COMMAND_COUNT) - 1,
};

static const option_group BAR = {"The bar", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group STATE = {"What it shows", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group VALUES = {"Named values", SCOPE_PICTURE, SCENE_COMMANDS};
static const option_group MOTION = {"Motion, in a player or an animation", SCOPE_LAYER,
                                    PAINTING_COMMANDS};
static const option_group PLACE = {"Its place", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group PAINT = {"Its paint", SCOPE_LAYER, PAINTING_COMMANDS};
static const option_group LOOKS = {"Light and shadow", SCOPE_LAYER, PAINTING_COMMANDS};
static const option_group ROUND = {"Round kinds", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group STROKE = {"Rings and bars", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group ORB = {"Orbs", SCOPE_LAYER, PAINTING_COMMANDS};
static const option_group IMAGE = {"Images", SCOPE_LAYER, SCENE_COMMANDS};
static const option_group MESH = {"Meshes, from a scene file", SCOPE_LAYER, PAINTING_COMMANDS};
static const option_group LABEL = {"Labels", SCOPE_LAYER, PAINTING_COMMANDS};
static const option_group PICTURE = {"The picture", SCOPE_PICTURE, SCENE_COMMANDS};
static const option_group PRESET = {"Writing a preset", SCOPE_PICTURE, SCENE_COMMANDS};
static const option_group PART = {"Writing a preset", SCOPE_OWN, SCENE_COMMANDS};
static const option_group FRAMES = {"Frames", SCOPE_RUN, BAKING_COMMANDS};
static const option_group RATE = {"Frames", SCOPE_RUN, BIT(COMMAND_SHEET) | BIT(COMMAND_ANIMATE)};
static const option_group ANIMATE = {"Animations", SCOPE_RUN, BIT(COMMAND_ANIMATE)};
static const option_group SHEET = {"Sheets", SCOPE_RUN, BIT(COMMAND_SHEET)};
static const option_group BAKE = {"Sheets and shaders", SCOPE_RUN, TEXTURE_COMMANDS};
static const option_group SHADER = {"Shaders", SCOPE_RUN, BIT(COMMAND_SHADER)};
static const option_group MASK = {"Writing a mask", SCOPE_RUN, BIT(COMMAND_MASK)};
static const option_group DIFF = {"Comparing", SCOPE_RUN, BIT(COMMAND_DIFF)};
static const option_group OUTPUT = {"Output", SCOPE_RUN, WRITING_COMMANDS};
static const option_group RENDER = {"Output", SCOPE_RUN, BIT(COMMAND_RENDER)};
static const option_group RUN = {"Every command", SCOPE_RUN, ALL_COMMANDS};

static const char *const kind_names[KIND_COUNT] = {
    [KIND_RING] = "ring", [KIND_IMAGE] = "image", [KIND_BAR] = "bar",
    [KIND_ORB] = "orb",   [KIND_PIE] = "pie",     [KIND_HUE_WHEEL] = "hue-wheel",
    [KIND_MESH] = "mesh", [KIND_TEXT] = "text",
};
static const char *const round_names[] = {
    [RBAR_ROUND_NEAREST] = "nearest",
    [RBAR_ROUND_UP] = "up",
    [RBAR_ROUND_DOWN] = "down",
};
static const char *const flip_names[] = {[FLIP_X] = "x", [FLIP_Y] = "y", [FLIP_XY] = "xy"};
static const char *const number_format_names[] = {[NUMBER_PLAIN] = "plain",
                                                  [NUMBER_GROUPED] = "grouped",
                                                  [NUMBER_SHORT] = "short",
                                                  [NUMBER_CLOCK] = "clock"};
static const char *const align_names[] = {
    [ALIGN_LEFT] = "left", [ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right"};
static const char *const side_names[] = {
    [SIDE_INSIDE] = "inside", [SIDE_OUTSIDE] = "outside", [SIDE_BELOW] = "below",
    [SIDE_ABOVE] = "above",   [SIDE_RIGHT] = "right",     [SIDE_LEFT] = "left",
};
static const char *const strip_names[] = {
    [RBAR_STRIP_CUT] = "cut",
    [RBAR_STRIP_SQUEEZE] = "squeeze",
};
static const char *const tint_names[] = {[TINT_MULTIPLY] = "multiply", [TINT_FLAT] = "flat"};
static const char *const winding_names[] = {
    [WINDING_NONZERO] = "nonzero",
    [WINDING_EVEN_ODD] = "evenodd",
};
static const char *const caps_names[] = {
    [RBAR_CAPS_FLAT] = "flat",
    [RBAR_CAPS_ROUND] = "round",
};
static const char *const direction_names[] = {
    [RBAR_DIRECTION_CW] = "cw",           [RBAR_DIRECTION_CCW] = "ccw",
    [RBAR_DIRECTION_SPLIT] = "split",     [RBAR_DIRECTION_RIGHT] = "right",
    [RBAR_DIRECTION_LEFT] = "left",       [RBAR_DIRECTION_UP] = "up",
    [RBAR_DIRECTION_DOWN] = "down",       [RBAR_DIRECTION_SPLIT_X] = "split-x",
    [RBAR_DIRECTION_SPLIT_Y] = "split-y", [RBAR_DIRECTION_OUTWARD] = "outward",
    [RBAR_DIRECTION_INWARD] = "inward",   [RBAR_DIRECTION_FOLLOW] = "follow",
};
static const char *const filter_names[] = {
    [RBAR_FILTER_LINEAR] = "linear",
    [RBAR_FILTER_NEAREST] = "nearest",
};
static const char *const mask_mode_names[] = {
    [RBAR_MASK_AUTO] = "auto",
    [RBAR_MASK_ORDER] = "order",
    [RBAR_MASK_SHAPE] = "shape",
};
static const char *const channel_names[] = {
    [RBAR_CHANNEL_R] = "r",
    [RBAR_CHANNEL_G] = "g",
    [RBAR_CHANNEL_B] = "b",
    [RBAR_CHANNEL_A] = "a",
};
static const char *const angles_names[] = {
    [RBAR_ANGLES_BOX] = "box",
    [RBAR_ANGLES_TRUE] = "true",
};
static const char *const bounds_names[] = {
    [RBAR_BOUNDS_IMAGE] = "image",
    [RBAR_BOUNDS_VISIBLE] = "visible",
};
static const char *const method_names[] = {
    [RBAR_METHOD_SHADER] = "shader",
    [RBAR_METHOD_SLICE] = "slice",
};
static const char *const wrap_names[] = {
    [RBAR_WRAP_CLAMP] = "clamp",
    [RBAR_WRAP_REPEAT] = "repeat",
};
static const char *const alpha_mode_names[] = {
    [RBAR_ALPHA_BLEED] = "bleed",
    [RBAR_ALPHA_CLEAR] = "clear",
    [RBAR_ALPHA_PREMULTIPLY] = "premultiply",
};
static const char *const dither_names[] = {[DITHER_NONE] = "none", [DITHER_ORDERED] = "ordered"};
static const char *const layout_names[] = {
    [LAYOUT_GRID] = "grid",   [LAYOUT_ROW] = "row",       [LAYOUT_COLUMN] = "column",
    [LAYOUT_FILES] = "files", [LAYOUT_PACKED] = "packed",
};
static const char *const export_format_names[] = {
    [EXPORT_JSON] = "json", [EXPORT_PHASER] = "phaser", [EXPORT_GODOT] = "godot",
    [EXPORT_LUA] = "lua",   [EXPORT_CSS] = "css",       [EXPORT_LIBGDX] = "libgdx",
    [EXPORT_C] = "c",       [EXPORT_LVGL] = "lvgl",
};
static const char *const engine_names[] = {
    [ENGINE_GODOT4] = "godot4", [ENGINE_GODOT3] = "godot3", [ENGINE_LOVE] = "love",
    [ENGINE_WEBGL] = "webgl",   [ENGINE_UNITY] = "unity",   [ENGINE_GAMEMAKER] = "gamemaker",
};
static const char *const array_format_names[] = {
    [ARRAY_ARGB8888] = "argb8888",
    [ARRAY_RGB565A8] = "rgb565a8",
    [ARRAY_A8] = "a8",
    [ARRAY_INDEXED] = "indexed",
};
static const char *const ease_names[] = {
    [EASE_LINEAR] = "linear",
    [EASE_IN] = "in",
    [EASE_OUT] = "out",
    [EASE_IN_OUT] = "in-out",
};
static const char *const compression_names[] = {[RBAR_COMPRESS_DEFAULT] = "default",
                                                [RBAR_COMPRESS_FAST] = "fast",
                                                [RBAR_COMPRESS_SMALL] = "small"};
static const char *const depth_names[] = {"8", "16"};
static const char *const fit_names[] = {[FIT_STRETCH] = "stretch", [FIT_CONTAIN] = "contain"};
static const char *const role_names[] = {
    [ROLE_FILL] = "fill",
    [ROLE_TRIM] = "trim",
    [ROLE_SCENERY] = "scenery",
    [ROLE_MAJOR_TICKS] = "major-ticks",
    [ROLE_MINOR_TICKS] = "minor-ticks",
    [ROLE_NEEDLE] = "needle",
    [ROLE_ICON] = "icon",
};

const built_in_preset rbar_priv_presets[] = {
#define PRESET(name, summary, ...) {name, summary, (const char[]){__VA_ARGS__ 0}},
#include "presets.def"
#undef PRESET
};

const size_t rbar_priv_preset_count = COUNT_OF(rbar_priv_presets);

#define CHOICES(names) .choices = (names), .choice_count = COUNT_OF(names)
#define FROM(low, high) .range = {(low), (high), false}
#define OVER(low, high) .range = {(low), (high), true}
#define ANY_ANGLE FROM(-1e9, 1e9)
#define ANY_LENGTH FROM(0, RBAR_MAX_COORDINATE)
#define SOME_LENGTH OVER(0, RBAR_MAX_COORDINATE)
// What bars/desc/fields.def says of the field that an option sets. Where 0 stands for "none" in C,
// the option is left out instead.
#define KINDS(field) .kinds = KINDS_OF_##field
#define RANGE(field) .range = {LOWEST_##field, HIGHEST_##field, BOUND_OF_##field == ABOVE}
#define FIELD(field) KINDS(field), RANGE(field)
#define FIELD_FROM_1(field) KINDS(field), FROM(1, HIGHEST_##field)

const option rbar_priv_options[OPTION_COUNT] = {
#define OPTION(id, name_, group_, type_, ...)                                                      \
    {.name = (name_), .group = &(group_), .type = &rbar_priv_##type_##_type, .help = __VA_ARGS__},
#include "options/table.def"
#undef OPTION
};

unsigned rbar_priv_option_commands(option_id id) {
    return rbar_priv_options[id].group->commands &
           ~(rbar_priv_options[id].not_in_mask ? BIT(COMMAND_MASK) : 0);
}

bool rbar_priv_option_find(const char *name, option_id *id, bool *is_negated) {
    const char *negated = rbar_priv_after_prefix(name, "no-");
    for (*id = 0; *id < OPTION_COUNT; (*id)++) {
        const char *known = rbar_priv_options[*id].name;
        *is_negated = negated && option_is_switch(*id) && strcmp(negated, known) == 0;
        if (*is_negated || strcmp(name, known) == 0)
            return true;
    }
    return false;
}

phrase rbar_priv_option_advice(const char *name, const char *prefix) {
    phrase negations[OPTION_COUNT] = {0};
    guess best = {.typed = name};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!rbar_priv_options[id].is_key_only || (!*prefix && best.distance != 1))
            rbar_priv_guess_offer(&best, rbar_priv_options[id].name);
        if (option_is_switch(id)) {
            rbar_priv_phrase_add(&negations[id], "no-%s", rbar_priv_options[id].name);
            rbar_priv_guess_offer(&best, negations[id].text);
        }
    }
    return rbar_priv_guess_advice(&best, prefix, "radialbar help options lists them");
}

bool rbar_priv_reset_options(memory_pool *pool, option_value *values, size_t count) {
    for (option_id id = 0; id < count; id++) {
        const option *row = &rbar_priv_options[id];
        const value_reader reader = {pool, row, row->name, NULL};
        values[id] = (option_value){.is_known = row->fallback || option_is_switch(id)};
        NEED(!row->fallback || row->type->parse(&reader, row->fallback, &values[id]));
    }
    return true;
}

// ---- Reading the command line

static bool find_flag(memory_pool *pool, const char *flag, option_id *id, bool *is_negated) {
    const char *name = flag + strspn(flag, "-");
    if (name == flag + 2 && rbar_priv_option_find(name, id, is_negated))
        return true;
    *is_negated = false;
    for (*id = 0; name == flag + 1 && strlen(name) == 1 && *id < OPTION_COUNT; (*id)++) {
        if (rbar_priv_options[*id].letter == *name)
            return true;
    }
    return REFUSE(pool, flag, "unknown option; %s", rbar_priv_option_advice(name, "--").text);
}

// A shader's trail is the game's to set, so there --trail may stand alone.
static bool is_bare_trail(const command_line *line, option_id id, const char *next) {
    return id == OPT_TRAIL && line->operand_count > 0 && strcmp(line->operands[0], "shader") == 0 &&
           (!next || next[0] == '-' || rbar_priv_has_extension(next, ".json"));
}

// Reads the flag at `**next`, and moves on to its value if that is a word of its own.
static bool read_flag(memory_pool *pool, const char *const **next, command_line *line) {
    flag_set *flags = &line->flags;
    const char *word = **next;
    const size_t name_length = strcspn(word, "=");
    const char *text = word[name_length] ? word + name_length + 1 : NULL;
    const char *flag = rbar_priv_pool_format(pool, "%.*s", (int)name_length, word);
    option_id id;
    bool is_negated;
    NEED(flag && find_flag(pool, flag, &id, &is_negated));

    const option *row = &rbar_priv_options[id];
    if (row->is_key_only)
        return REFUSE(pool, flag, "can be given only in a scene file");
    if (option_is_switch(id)) {
        if (text)
            return REFUSE(pool, flag, "takes no value; it is --%s or --no-%s", row->name,
                          row->name);
        text = is_negated ? "false" : "true";
    } else if (!text && is_bare_trail(line, id, (*next)[1])) {
        text = "0";
    } else if (!text) {
        text = *++*next;
        if (!text || rbar_priv_after_prefix(text, "--"))
            return REFUSE(pool, flag, "needs a value: %s", row->type->expected);
    }
    if (!row->type->repeats || !is_given(flags, id))
        flags->of[id] = (option_value){.source = flag, .is_known = true};
    return row->type->parse(&(value_reader){pool, row, flag, NULL}, text, &flags->of[id]);
}

bool rbar_priv_read_command_line(memory_pool *pool, const char *const *words, command_line *line) {
    size_t word_count = 0;
    while (words[word_count])
        word_count++;
    *line =
        (command_line){.operands = rbar_priv_pool_take(pool, word_count, sizeof *line->operands)};
    NEED(line->operands && rbar_priv_reset_options(pool, line->flags.of, OPTION_COUNT));

    bool flags_have_ended = false;
    for (const char *const *next = words; *next; next++) {
        const char *word = *next;
        if (flags_have_ended || word[0] != '-' || !word[1])
            line->operands[line->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_have_ended = true;
        else
            NEED(read_flag(pool, &next, line));
    }
    return true;
}
