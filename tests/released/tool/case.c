#include "released/tool/case.h"

#include <string.h>

static const char *plain_name(const char *name) {
    return strncmp(name, "no-", 3) == 0 ? name + 3 : name;
}

const setting *case_find(const tool_case *one, int place, const char *name) {
    for (const setting *each = one->settings; each < one->settings + one->count; each++)
        if ((place == ANYWHERE || each->place == place) &&
            strcmp(plain_name(each->name), plain_name(name)) == 0)
            return each;
    return NULL;
}

void case_remove(tool_case *one, const setting *unwanted) {
    const size_t index = (size_t)(unwanted - one->settings);
    memmove(&one->settings[index], unwanted + 1, (--one->count - index) * sizeof *unwanted);
}

void case_to_words(const tool_case *one, const char *tool, const char *output, command_line *line) {
    const char **word = line->words;
    *word++ = tool;
    *word++ = one->command;
    if (*one->scene)
        *word++ = one->scene;
    for (size_t n = 0; n < one->count; n++) {
        const setting *each = &one->settings[n];
        if (each->place != AS_FLAG)
            continue;
        snprintf(line->flags[n], sizeof line->flags[n], "--%s", each->name);
        *word++ = line->flags[n];
        if (*each->value)
            *word++ = each->value;
    }
    *word++ = "-o";
    *word++ = output;
    *word = NULL;
}

static void write_key(FILE *file, const setting *key) {
    const char *name = plain_name(key->name);
    if (!*key->value)
        fprintf(file, "\"%s\": %s", name, name == key->name ? "true" : "false");
    else
        fprintf(file, *key->value == '[' ? "\"%s\": %s" : "\"%s\": \"%s\"", name, key->value);
}

// Gives what must come before one more key.
static const char *write_keys(FILE *file, const tool_case *one, int place) {
    const char *separator = "";
    for (size_t n = 0; n < one->count; n++) {
        if (one->settings[n].place != place)
            continue;
        fputs(separator, file);
        write_key(file, &one->settings[n]);
        separator = ", ";
    }
    return separator;
}

bool case_write_scene(const tool_case *one) {
    FILE *file = fopen(one->scene, "w");
    if (!file)
        return false;
    fputs("{", file);
    const char *separator = write_keys(file, one, AT_TOP);
    if (one->layer_count)
        fprintf(file, "%s\"layers\": [", separator);
    for (int layer = 1; layer <= one->layer_count; layer++) {
        fputs("\n  {", file);
        write_keys(file, one, layer);
        fputs(layer < one->layer_count ? "}," : "}]", file);
    }
    fputs("}\n", file);
    return fclose(file) == 0;
}

void case_print(const tool_case *one, const char *tool, const char *output) {
    command_line line;
    case_to_words(one, tool, output, &line);
    for (const char **word = line.words; *word; word++)
        printf(strpbrk(*word, " #{}()") ? " '%s'" : " %s", *word);
    putchar('\n');
}
