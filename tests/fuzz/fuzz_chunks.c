// The checks of a PNG file's chunks. What they accept goes on to stb_image, which is not fuzzed.
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "io/bytes.h"
#include "io/png_chunks.h"

enum {
    CHUNK_OVERHEAD = 12
};

static bool passes(const uint8_t *file, size_t size) {
    return is_accepted(fast_context(), rbar_priv_check_png_chunks(fast_context(), file, size));
}

// A fuzzer would never guess a checksum. Gives the end of the first IEND chunk, or 0 without one.
static size_t mend_checksums(uint8_t *file, size_t size) {
    for (size_t at = PNG_FIRST_CHUNK; at + CHUNK_OVERHEAD <= size;) {
        const size_t length = load_be32(file + at);
        if (length > size - at - CHUNK_OVERHEAD)
            break;
        uint8_t *type = file + at + 4;
        store_be32(type + 4 + length, libdeflate_crc32(0, type, 4 + length));
        at += CHUNK_OVERHEAD + length;
        if (memcmp(type, "IEND", 4) == 0)
            return at;
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!passes(data, size) && size == 0)
        return 0;
    uint8_t *file = malloc(size);
    REQUIRE(file);
    memcpy(file, data, size);
    const size_t end = mend_checksums(file, size);
    if (passes(file, size)) {
        // The decoder reads the header's fields without another look at the size.
        REQUIRE(end > PNG_IHDR_CRC && memcmp(file + PNG_IHDR_TYPE, "IHDR", 4) == 0);
        const size_t spot =
            PNG_FIRST_CHUNK + libdeflate_crc32(0, data, size) % (end - PNG_FIRST_CHUNK);
        REQUIRE(passes(file, end) && !passes(file, spot));
        file[end - 1] ^= 1;
        REQUIRE(!passes(file, size));
    }
    free(file);
    return 0;
}
