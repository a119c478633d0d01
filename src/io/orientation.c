#include "io/orientation.h"

#include <string.h>

#include "core/image.h"
#include "io/bytes.h"

// A JPEG is a row of segments: 0xff, a marker, and a length that counts itself and the data.
enum {
    MARKER_START = 0xff,
    MARKER_EXIF = 0xe1,
    MARKER_SCAN = 0xda,
    SEGMENT_HEADER = 4,
};

// EXIF data are a TIFF file, whose header points to a count of entries and then the entries.
enum {
    TIFF_DIRECTORY = 4,
    TIFF_HEADER = 8,
    ENTRY_TYPE = 2,
    ENTRY_VALUE = 8,
    ENTRY_SIZE = 12,
    TAG_ORIENTATION = 0x112,
    TYPE_LONG = 4,
};

static uint32_t tiff_short(const uint8_t *tiff, size_t at) {
    return tiff[0] == 'M' ? load_be16(tiff + at) : load_le16(tiff + at);
}

static uint32_t tiff_long(const uint8_t *tiff, size_t at) {
    return tiff[0] == 'M' ? load_be32(tiff + at) : load_le32(tiff + at);
}

// Gives 0 if there is none. The standard asks for a short, but some programs write a long.
static uint32_t orientation_tag(const uint8_t *tiff, size_t size) {
    if (size < TIFF_HEADER || (memcmp(tiff, "II", 2) != 0 && memcmp(tiff, "MM", 2) != 0) ||
        tiff_long(tiff, TIFF_DIRECTORY) > size - 2)
        return 0;
    const size_t directory = tiff_long(tiff, TIFF_DIRECTORY);
    size_t entry = directory + 2;
    for (uint32_t left = tiff_short(tiff, directory); left > 0 && size - entry >= ENTRY_SIZE;
         left--, entry += ENTRY_SIZE) {
        if (tiff_short(tiff, entry) == TAG_ORIENTATION)
            return tiff_short(tiff, entry + ENTRY_TYPE) == TYPE_LONG
                       ? tiff_long(tiff, entry + ENTRY_VALUE)
                       : tiff_short(tiff, entry + ENTRY_VALUE);
    }
    return 0;
}

static uint32_t jpeg_orientation_tag(const uint8_t *bytes, size_t size) {
    static const char name[6] = "Exif";
    for (size_t at = 2; at + SEGMENT_HEADER <= size && bytes[at] == MARKER_START;) {
        const uint8_t marker = bytes[at + 1];
        if (marker == MARKER_START) { // padding
            at++;
            continue;
        }
        const size_t data = at + SEGMENT_HEADER, end = at + 2 + load_be16(bytes + at + 2);
        if (marker == MARKER_SCAN || end > size)
            break;
        if (marker == MARKER_EXIF && end >= data + sizeof name &&
            memcmp(bytes + data, name, sizeof name) == 0)
            return orientation_tag(bytes + data + sizeof name, end - data - sizeof name);
        at = end;
    }
    return 0;
}

orientation rbar_priv_jpeg_orientation(const uint8_t *bytes, size_t size) {
    static const orientation by_tag[] = {
        [2] = {.mirror_x = true},
        [3] = {.mirror_x = true, .mirror_y = true},
        [4] = {.mirror_y = true},
        [5] = {.transpose = true},
        [6] = {.mirror_y = true, .transpose = true},
        [7] = {.mirror_x = true, .mirror_y = true, .transpose = true},
        [8] = {.mirror_x = true, .transpose = true},
    };
    const uint32_t tag = jpeg_orientation_tag(bytes, size);
    return by_tag[tag < COUNT_OF(by_tag) ? tag : 0];
}

void rbar_priv_copy_upright(const rbar_image *image, orientation stored,
                            const rbar_image *upright) {
    const ptrdiff_t size = pixel_size(image->format);
    const ptrdiff_t x_step = stored.transpose ? upright->stride : size;
    const ptrdiff_t y_step = stored.transpose ? size : upright->stride;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *from = image_row(image, stored.mirror_y ? image->height - 1 - y : y);
        uint8_t *to = (uint8_t *)upright->pixels + y * y_step;
        if (!stored.mirror_x && !stored.transpose) {
            memcpy(to, from, (size_t)(image->width * size));
            continue;
        }
        for (int x = 0; x < image->width; x++)
            memcpy(to + x * x_step, from + (stored.mirror_x ? image->width - 1 - x : x) * size,
                   (size_t)size);
    }
}
