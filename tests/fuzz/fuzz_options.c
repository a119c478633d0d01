// Command lines, and so every type of option value. Spaces part an input into words.
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "fuzz/tool.h"

enum {
    MOST_WORDS = 48
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Each word is a block of its own, so that reading past its end is seen.
    char *words[MOST_WORDS + 2] = {"--scale=0.25"};
    size_t count = 1;
    for (size_t from = 0, to = 0; from < size && count <= MOST_WORDS; from = ++to) {
        while (to < size && data[to] != ' ')
            to++;
        words[count] = calloc(to - from + 1, 1);
        REQUIRE(words[count]);
        memcpy(words[count++], data + from, to - from);
    }
    try_command_line(words);
    while (--count > 0)
        free(words[count]);
    return 0;
}
