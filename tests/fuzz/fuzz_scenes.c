// Scene files, from their bytes to a drawn frame.
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "fuzz/tool.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Some file systems flush a file that is cut short and written again.
    remove("fuzzed.json");
    FILE *file = fopen("fuzzed.json", "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    try_command_line((char *[]){"--scale=0.25", "fuzzed.json", NULL});
    return 0;
}
