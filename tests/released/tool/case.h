// One run of the tool: a command, its flags, and perhaps a scene file.
#ifndef TESTS_RELEASED_TOOL_CASE_H
#define TESTS_RELEASED_TOOL_CASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Where an option is given. A scene's layers count from 1.
enum {
    ANYWHERE = -2,
    AS_FLAG = -1,
    AT_TOP = 0,
};

enum {
    MAX_SETTINGS = 256,
    MAX_VALUE = 640,
    MAX_WORDS = 2 * MAX_SETTINGS + 8,
};

typedef struct setting {
    int place;
    const char *name;      // a switch that is turned off starts with "no-"
    char value[MAX_VALUE]; // empty for a switch
} setting;

typedef struct tool_case {
    const char *command;
    char scene[32]; // the file's name, or empty
    int layer_count;
    setting settings[MAX_SETTINGS];
    size_t count;
} tool_case;

// A command line, ended by NULL.
typedef struct command_line {
    const char *words[MAX_WORDS];
    char flags[MAX_SETTINGS][32];
} command_line;

// Takes a name without "no-", and gives NULL if the option is not there.
const setting *case_find(const tool_case *one, int place, const char *name);
void case_remove(tool_case *one, const setting *unwanted);

void case_to_words(const tool_case *one, const char *tool, const char *output, command_line *line);
bool case_write_scene(const tool_case *one);
void case_print(const tool_case *one, const char *tool, const char *output); // for a shell

#endif
