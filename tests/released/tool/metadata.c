#include "released/tool/metadata.h"

#include <string.h>

// A text of up to 18 frames fits.
typedef struct {
    char text[1 << 15];
} metadata;

static bool read_metadata(const char *name, const char *extension, metadata *read) {
    char path[64];
    snprintf(path, sizeof path, "%s%s", name, extension);
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    read->text[fread(read->text, 1, sizeof read->text - 1, file)] = '\0';
    fclose(file);
    return true;
}

// The word is no shorter than its replacement.
static void replace(metadata *in, const char *word, const char *replacement) {
    const size_t old_length = strlen(word), length = strlen(replacement);
    for (char *at = strstr(in->text, word); at; at = strstr(at + length, word)) {
        memmove(at + length, at + old_length, strlen(at + old_length) + 1);
        memcpy(at, replacement, length); // NOLINT(bugprone-not-null-terminated-result)
    }
}

bool describe_metadata_difference(const tool_case *one, char *text, size_t size) {
    static const char *const extensions[] = {".json", ".phaser.json", ".tres",
                                             ".lua",  ".css",         ".atlas"};
    static metadata released, tree;
    for (size_t n = 0; n < COUNT_OF(extensions) && case_find(one, AS_FLAG, "export"); n++) {
        snprintf(text, size, "the %s files differ", extensions[n]);
        if (!read_metadata("released", extensions[n], &released) ||
            !read_metadata("tree", extensions[n], &tree))
            return true;
        replace(&released, "released", "tree");
        // The correction of libGDX's filter. That of `scale` needs a name with @, which none has.
        if (case_find(one, ANYWHERE, "aa"))
            replace(&tree, "filter: Nearest, Nearest", "filter: Linear, Linear");
        if (strcmp(released.text, tree.text) != 0)
            return true;
    }
    return false;
}
