#include "released/tool/tally.h"

#include <string.h>

typedef struct {
    char name[32];
    const char *value; // NULL is any
    bool was_drawn;
} wanted;

static wanted list[256];
static size_t count;

static void want(const char *name, const char *value) {
    snprintf(list[count].name, sizeof list[count].name, "%s", name);
    list[count++].value = value;
}

static bool changes_no_still_picture(const char *name) {
    static const char *const names[] = {"fps",        "ease",    "export", "tolerance",
                                        "max-pixels", "preview", "stats",  "quiet",
                                        "help",       "version", "output"};
    for (size_t n = 0; n < COUNT_OF(names); n++)
        if (strcmp(name, names[n]) == 0)
            return true;
    return false;
}

bool tally_start(const char *table_path) {
    static const char *const kinds[] = {"ring", "image", "bar", "orb", "pie", "hue-wheel", "mesh"};
    FILE *table = fopen(table_path, "r");
    if (!table)
        return false;
    char line[512], name[32];
    while (fgets(line, sizeof line, table))
        if (sscanf(line, "OPTION(%*[A-Z_], \"%31[a-z-]", name) == 1 &&
            !changes_no_still_picture(name))
            want(name, NULL);
    fclose(table);
    const bool has_options = count > 0;
    for (size_t n = 0; n < COUNT_OF(kinds); n++)
        want("kind", kinds[n]);
    want("direction", "follow");
    want("isa", "portable");
    return has_options;
}

void tally_add(const tool_case *drawn) {
    for (wanted *each = list; each < list + count; each++) {
        const setting *found = case_find(drawn, ANYWHERE, each->name);
        each->was_drawn |= found && (!each->value || strcmp(found->value, each->value) == 0);
    }
}

bool tally_is_complete(void) {
    bool is_complete = true;
    for (const wanted *each = list; each < list + count; each++) {
        if (!each->was_drawn)
            printf("No case drew --%s %s\n", each->name, each->value ? each->value : "");
        is_complete &= each->was_drawn;
    }
    return is_complete;
}
