#include "io/png_indexed.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "core/memory.h"
#include "io/bytes.h"
#include "io/deflate.h"
#include "io/pages.h"
#include "io/png_chunks.h"
#include "io/stb_write.h"

enum {
    BITS_PER_INDEX = 8,
    COLOR_TYPE_INDEXED = 3,
};

static bool write_chunk(const rbar_encode_desc *desc, const char type[4], const uint8_t *data,
                        size_t size) {
    uint8_t head[8], crc[4];
    store_be32(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    store_be32(crc, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    return desc->write(head, sizeof head, desc->user) && desc->write(data, size, desc->user) &&
           desc->write(crc, sizeof crc, desc->user);
}

static bool write_header(const rbar_encode_desc *desc, const rbar_image *image) {
    uint8_t header[PNG_IHDR_CRC - PNG_WIDTH] = {[8] = BITS_PER_INDEX, COLOR_TYPE_INDEXED};
    store_be32(header, (uint32_t)image->width);
    store_be32(header + 4, (uint32_t)image->height);
    return desc->write(PNG_SIGNATURE, PNG_FIRST_CHUNK, desc->user) &&
           write_chunk(desc, "IHDR", header, sizeof header);
}

// The colours that tRNS does not reach are opaque.
static bool write_palette(const rbar_encode_desc *desc, const color_palette *palette) {
    uint8_t rgb[3 * PALETTE_MAX_COLORS], alphas[PALETTE_MAX_COLORS];
    const size_t count = (size_t)palette->count;
    size_t alpha_count = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(rgb + 3 * i, palette->colors[i], 3);
        alphas[i] = palette->colors[i][3];
        alpha_count = alphas[i] < 255 ? i + 1 : alpha_count;
    }
    return write_chunk(desc, "PLTE", rgb, 3 * count) &&
           (alpha_count == 0 || write_chunk(desc, "tRNS", alphas, alpha_count));
}

// Each row follows a byte that names its filter. Indices are no amounts, so none would help.
static rbar_status write_rows(rbar_context *context, const rbar_image *image,
                              const color_palette *palette, const rbar_encode_desc *desc,
                              uint8_t *rows) {
    const size_t stride = 1 + (size_t)image->width, size = stride * (size_t)image->height;
    for (size_t start = 0; start < size; start += stride)
        rows[start] = FILTER_NONE;
    if (!rbar_priv_index_pixels(palette, image, rows + 1, stride))
        return FAIL(context, RBAR_INVALID, "the image has a colour that is not in its palette");
    if (desc->done_reading)
        desc->done_reading(desc->user);
    size_t stream_size;
    uint8_t *stream = rbar_priv_deflate(rows, size, deflation_of(desc), &stream_size);
    if (!stream)
        return OUT_OF_MEMORY(context);
    const bool is_written = write_header(desc, image) && write_palette(desc, palette) &&
                            write_chunk(desc, "IDAT", stream, stream_size) &&
                            write_chunk(desc, "IEND", stream, 0);
    free(stream);
    return is_written ? RBAR_OK : FAIL(context, RBAR_IO, "the file could not be written");
}

rbar_status rbar_priv_encode_indexed(rbar_context *context, const rbar_image *image,
                                     const color_palette *palette, const rbar_encode_desc *desc) {
    if (!palette || desc->type != RBAR_FILE_PNG)
        return rbar_image_encode(context, image, desc);
    const size_t size = (1 + (size_t)image->width) * (size_t)image->height;
    uint8_t *rows = rbar_priv_will_fill(rbar_priv_allocate(context, size), size);
    if (!rows)
        return OUT_OF_MEMORY(context);
    const rbar_status status = write_rows(context, image, palette, desc, rows);
    rbar_priv_release(rows);
    return status;
}
