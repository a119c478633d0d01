#include "io/bmp.h"

#include "io/bytes.h"

// Offsets in the file.
enum {
    PIXELS_START = 10,
    HEADER_SIZE = 14,
    OS2_DEPTH = 24,
    DEPTH = 28,
    COMPRESSION = 30,
    ALPHA_MASK = 66,
};

enum {
    OS2_HEADER = 12,
    INFO_HEADER = 40,
    V4_HEADER = 108,
    RUNS_OF_8 = 1,
    RUNS_OF_4 = 2,
    BIT_FIELDS = 3,
};

bool rbar_priv_bmp_has_os2_palette(const uint8_t *bytes, size_t size) {
    return size >= OS2_DEPTH + 2 && load_le32(bytes + HEADER_SIZE) == OS2_HEADER &&
           load_le16(bytes + OS2_DEPTH) <= 8;
}

bool rbar_priv_bmp_has_runs(const uint8_t *bytes, size_t size) {
    if (size < COMPRESSION + 4 || load_le32(bytes + HEADER_SIZE) < INFO_HEADER)
        return false;
    const uint32_t compression = load_le32(bytes + COMPRESSION);
    return compression == RUNS_OF_8 || compression == RUNS_OF_4;
}

bool rbar_priv_bmp_is_transparent(const uint8_t *bytes, size_t size, size_t count) {
    if (size < ALPHA_MASK + 4 || load_le32(bytes + HEADER_SIZE) < V4_HEADER ||
        load_le32(bytes + COMPRESSION) != BIT_FIELDS || load_le16(bytes + DEPTH) != 32)
        return false;
    const uint32_t alpha = load_le32(bytes + ALPHA_MASK);
    const size_t start = load_le32(bytes + PIXELS_START);
    if (!alpha || start > size || (size - start) / 4 < count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (load_le32(bytes + start + 4 * i) & alpha)
            return false;
    }
    return true;
}
