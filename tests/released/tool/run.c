#define _POSIX_C_SOURCE 200809L

#include "released/tool/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MESSAGES "messages.txt"

extern char **environ;

int run_case(const tool_case *one, const char *tool, const char *output) {
    command_line line;
    case_to_words(one, tool, output, &line);
    remove(output);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, MESSAGES, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t child;
    int status;
    if ((*one->scene && !case_write_scene(one)) ||
        posix_spawn(&child, tool, &files, NULL, (char *const *)line.words, environ) != 0 ||
        waitpid(child, &status, 0) != child) {
        fprintf(stderr, "Cannot run %s\n", tool);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&files);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A refusal starts with `radialbar: --gap:` or `radialbar: scene.json: layer 2: "gap":`.
static const setting *refused_setting(const tool_case *one) {
    char message[256] = "", name[32];
    FILE *file = fopen(MESSAGES, "r");
    if (!file)
        return NULL;
    const bool has_message = fgets(message, sizeof message, file) != NULL;
    fclose(file);
    if (has_message && sscanf(message, "radialbar: --%31[a-z-]", name) == 1)
        return case_find(one, AS_FLAG, name);
    if (sscanf(message, "%*[^\"]\"%31[a-z-]", name) != 1)
        return NULL;
    const char *layer = strstr(message, ".json: layer ");
    return case_find(one, layer ? (int)strtol(layer + strlen(".json: layer "), NULL, 10) : AT_TOP,
                     name);
}

// The release refused it in a file without a trail.
static bool is_allowed_now(const setting *refused) {
    return refused->place != AS_FLAG && strcmp(refused->name, "trail-color") == 0;
}

int run_and_mend_case(tool_case *one, const char *tool, const char *output, bool keeps_clashes) {
    for (;;) {
        const int status = run_case(one, tool, output);
        const setting *refused = status ? refused_setting(one) : NULL;
        if (!refused || (keeps_clashes && !is_allowed_now(refused)))
            return status;
        case_remove(one, refused);
    }
}
