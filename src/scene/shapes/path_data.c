#include "scene/shapes/path_data.h"

#include <string.h>

#include "scene/options/decimals.h"
#include "scene/shapes/tracing.h"

#define LARGEST_NUMBER 1e9

enum {
    MOST_ARGUMENTS = 7
};

// An argument is an x or a y, which may be relative, or else a number or a flag.
static const struct {
    char letter;
    const char *arguments;
} path_commands[] = {
    {'M', "xy"},   {'L', "xy"},   {'H', "x"},  {'V', "y"},       {'C', "xyxyxy"},
    {'S', "xyxy"}, {'Q', "xyxy"}, {'T', "xy"}, {'A', "nnnffxy"}, {'Z', ""},
};

typedef struct {
    memory_pool *pool;
    const char *source;
    const char *text, *next;
    char command;  // as it was written
    char previous; // the last one drawn, as a capital
    vec2 control;  // its last control point
    figure_tracing *tracing;
} path_reader;

static char capital_of(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static const char *arguments_of(char letter) {
    for (size_t i = 0; i < COUNT_OF(path_commands); i++)
        if (path_commands[i].letter == capital_of(letter))
            return path_commands[i].arguments;
    return NULL;
}

// All before the place is ASCII, so bytes count characters. The excerpt ends on a whole one.
static bool expected(const path_reader *reader, const char *what) {
    const size_t place = (size_t)(reader->next - reader->text) + 1;
    if (!*reader->next)
        return REFUSE(reader->pool, reader->source,
                      "the path data ends at character %zu, where it needs %s", place, what);
    int length = 0;
    while (reader->next[length] && (length < 12 || (reader->next[length] & 0xc0) == 0x80))
        length++;
    return REFUSE(reader->pool, reader->source,
                  "the path data needs %s at character %zu, but has '%.*s'", what, place, length,
                  reader->next);
}

static void skip_separators(path_reader *reader) {
    reader->next += strspn(reader->next, SPACES);
    reader->next += *reader->next == ',';
    reader->next += strspn(reader->next, SPACES);
}

// A flag is one digit, and the next number may follow it at once.
static bool read_flag(path_reader *reader, double *flag) {
    if (*reader->next != '0' && *reader->next != '1')
        return expected(reader, "an arc's flag, 0 or 1,");
    *flag = *reader->next++ == '1';
    return true;
}

static bool read_number(path_reader *reader, double *number) {
    const char *end = rbar_priv_scan_decimal(reader->next, number);
    if (!end || fabs(*number) > LARGEST_NUMBER) {
        phrase what = {0};
        rbar_priv_phrase_add(&what, "a number%s for %c", end ? " of at most 1e9" : "",
                             reader->command);
        return expected(reader, what.text);
    }
    reader->next = end;
    return true;
}

static bool read_arguments(path_reader *reader, double *numbers) {
    const bool is_relative = reader->command != capital_of(reader->command);
    const vec2 origin = is_relative ? reader->tracing->at : (vec2){0, 0};
    for (const char *kind = arguments_of(reader->command); *kind; kind++, numbers++) {
        skip_separators(reader);
        NEED(*kind == 'f' ? read_flag(reader, numbers) : read_number(reader, numbers));
        *numbers += *kind == 'x' ? origin.x : *kind == 'y' ? origin.y : 0;
    }
    return true;
}

// Numbers without a letter repeat the last command, except that a move goes on as lines.
static bool read_command(path_reader *reader) {
    const char letter = *reader->next;
    if (!reader->command && capital_of(letter) != 'M')
        return expected(reader, "M, to begin with,");
    if (arguments_of(letter))
        reader->command = *reader->next++;
    else if (reader->previous == 'Z' || !strchr("+-.0123456789", letter))
        return expected(reader, "one of the commands MLHVCSQTAZ");
    else if (reader->previous == 'M')
        reader->command = reader->command == 'M' ? 'L' : 'l';
    return true;
}

// The first control point of a curve that goes on smoothly from one of these commands.
static vec2 mirrored_control(const path_reader *reader, char full, char smooth) {
    const vec2 at = reader->tracing->at;
    const bool goes_on = reader->previous == full || reader->previous == smooth;
    return goes_on ? vec2_lerp(reader->control, at, 2) : at;
}

static void draw_cubic(path_reader *reader, vec2 first, vec2 second, vec2 to) {
    rbar_priv_trace_curve(reader->tracing, first, second, to);
    reader->control = second;
}

static void draw_quadratic(path_reader *reader, vec2 control, vec2 to) {
    rbar_priv_trace_curve(reader->tracing, vec2_lerp(reader->tracing->at, control, 2.0 / 3),
                          vec2_lerp(to, control, 2.0 / 3), to);
    reader->control = control;
}

static void draw_command(path_reader *reader, const double *n) {
    figure_tracing *tracing = reader->tracing;
    const vec2 first = {n[0], n[1]}, second = {n[2], n[3]};
    switch (capital_of(reader->command)) {
    case 'M':
        rbar_priv_trace_move(tracing, first);
        break;
    case 'L':
        rbar_priv_trace_line(tracing, first);
        break;
    case 'H':
        rbar_priv_trace_line(tracing, (vec2){n[0], tracing->at.y});
        break;
    case 'V':
        rbar_priv_trace_line(tracing, (vec2){tracing->at.x, n[0]});
        break;
    case 'C':
        draw_cubic(reader, first, second, (vec2){n[4], n[5]});
        break;
    case 'S':
        draw_cubic(reader, mirrored_control(reader, 'C', 'S'), first, second);
        break;
    case 'Q':
        draw_quadratic(reader, first, second);
        break;
    case 'T':
        draw_quadratic(reader, mirrored_control(reader, 'Q', 'T'), first);
        break;
    case 'A':
        rbar_priv_trace_arc(tracing,
                            &(traced_arc){first, n[2], n[3] != 0, n[4] != 0, {n[5], n[6]}});
        break;
    default:
        rbar_priv_trace_move(tracing, tracing->start);
    }
    reader->previous = capital_of(reader->command);
}

static bool trace_text(path_reader reader, figure_tracing *tracing) {
    reader.tracing = tracing;
    for (skip_separators(&reader); *reader.next; skip_separators(&reader)) {
        double numbers[MOST_ARGUMENTS] = {0};
        NEED(read_command(&reader) && read_arguments(&reader, numbers));
        draw_command(&reader, numbers);
    }
    rbar_priv_trace_move(tracing, tracing->start);
    return true;
}

bool rbar_priv_read_path_data(memory_pool *pool, const char *source, const char *text,
                              bar_figure *figure) {
    if (strlen(text) > PATH_DATA_MAX_LENGTH)
        return REFUSE_EXCESS(pool, source, "the path data has %zu characters; the limit is %d",
                             strlen(text), PATH_DATA_MAX_LENGTH);
    const path_reader reader = {pool, source, text, .next = text};
    figure_tracing counted = {0};
    NEED(trace_text(reader, &counted));
    if (!rbar_priv_tracing_has_area(&counted))
        return REFUSE(pool, source, "the path encloses no area; a shape is filled, not stroked");
    figure_tracing kept = {.curves = rbar_priv_pool_take(pool, counted.count, sizeof *kept.curves)};
    NEED(kept.curves && trace_text(reader, &kept));
    *figure = (bar_figure){kept.curves, kept.count, kept.bounds};
    return true;
}
