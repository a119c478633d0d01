#include "io/apng_frames.h"

#include "core/context.h"
#include "core/memory.h"
#include "io/bytes.h"
#include "io/png_chunks.h"

// Offsets in the data of fcTL, the chunk that starts a frame.
enum {
    CONTROL_WIDTH = 4,
    CONTROL_HEIGHT = 8,
    CONTROL_LEFT = 12,
    CONTROL_TOP = 16,
    CONTROL_DELAY = 20,
    CONTROL_DISPOSAL = 24,
    CONTROL_BLEND = 25,
    CONTROL_LENGTH = 26,
};

static bool has_type(const uint8_t *chunk, const char *type) {
    return memcmp(chunk + PNG_FIELD_SIZE, type, PNG_FIELD_SIZE) == 0;
}

static size_t size_of(const uint8_t *chunk) {
    return PNG_CHUNK_OVERHEAD + (size_t)load_be32(chunk);
}

static const uint8_t *find_control_or_end(const uint8_t *chunk) {
    while (!has_type(chunk, "fcTL") && !has_type(chunk, "IEND"))
        chunk += size_of(chunk);
    return chunk;
}

// The offset of the first chunk of a type that does not follow the pixels, or 0.
static size_t find_in_head(const uint8_t *bytes, size_t size, const char *type) {
    for (uint64_t at = PNG_FIRST_CHUNK; at + PNG_CHUNK_OVERHEAD <= size;
         at += PNG_CHUNK_OVERHEAD + (uint64_t)load_be32(bytes + at)) {
        if (has_type(bytes + at, type))
            return (size_t)at;
        if (has_type(bytes + at, "IDAT") || has_type(bytes + at, "IEND"))
            break;
    }
    return 0;
}

bool rbar_priv_is_apng(const uint8_t *bytes, size_t size) {
    return size > PNG_FIRST_CHUNK && memcmp(bytes, PNG_SIGNATURE, PNG_FIRST_CHUNK) == 0 &&
           find_in_head(bytes, size, "acTL");
}

static bool is_sound_control(const animated_file *file, const uint8_t *chunk) {
    const uint8_t *data = chunk + PNG_CHUNK_DATA;
    if (load_be32(chunk) != CONTROL_LENGTH)
        return false;
    const int64_t width = load_be32(data + CONTROL_WIDTH),
                  height = load_be32(data + CONTROL_HEIGHT);
    return width > 0 && height > 0 && load_be32(data + CONTROL_LEFT) + width <= file->width &&
           load_be32(data + CONTROL_TOP) + height <= file->height &&
           data[CONTROL_DISPOSAL] <= DISPOSE_RESTORE && data[CONTROL_BLEND] <= 1;
}

static stored_frame read_control(const uint8_t *data) {
    const uint32_t delay = load_be32(data + CONTROL_DELAY), denominator = delay & 0xffff;
    return (stored_frame){
        .place = {(int)load_be32(data + CONTROL_LEFT), (int)load_be32(data + CONTROL_TOP),
                  (int)load_be32(data + CONTROL_WIDTH), (int)load_be32(data + CONTROL_HEIGHT)},
        .delay = {delay >> 16, denominator ? denominator : 100},
        .disposal = (frame_disposal)data[CONTROL_DISPOSAL],
        .blends = data[CONTROL_BLEND] == 1,
    };
}

// An fdAT chunk is an IDAT with a number before its data. Its checksum goes wrong, but has been
// checked, and stb reads none.
static void add_pixels(stored_frame *frame, const uint8_t *chunk) {
    if (has_type(chunk, "IDAT")) {
        add_to_still(frame, chunk, size_of(chunk));
    } else if (has_type(chunk, "fdAT") && load_be32(chunk) >= PNG_FIELD_SIZE) {
        uint8_t *added =
            add_to_still(frame, chunk + PNG_FIELD_SIZE, size_of(chunk) - PNG_FIELD_SIZE);
        store_be32(added, load_be32(chunk) - PNG_FIELD_SIZE);
        memcpy(added + PNG_FIELD_SIZE, "IDAT", PNG_FIELD_SIZE);
    }
}

static rbar_status cut_frame(rbar_context *context, animated_file *file, stored_frame *frame) {
    static const uint8_t last_chunk[PNG_CHUNK_OVERHEAD] = {0, 0, 0, 0, 'I', 'E', 'N', 'D'};
    const uint8_t *control = find_control_or_end(file->bytes + file->next);
    const uint8_t *end = find_control_or_end(control + size_of(control));
    file->next = (size_t)(end - file->bytes);
    *frame = read_control(control + PNG_CHUNK_DATA);
    frame->still =
        rbar_priv_allocate(context, file->head_size + (size_t)(end - control) + sizeof last_chunk);
    if (!frame->still)
        return OUT_OF_MEMORY(context);
    uint8_t *head = add_to_still(frame, file->bytes, file->head_size);
    store_be32(head + PNG_WIDTH, (uint32_t)frame->place.width);
    store_be32(head + PNG_HEIGHT, (uint32_t)frame->place.height);
    for (const uint8_t *chunk = control; chunk < end; chunk += size_of(chunk))
        add_pixels(frame, chunk);
    add_to_still(frame, last_chunk, sizeof last_chunk);
    return RBAR_OK;
}

rbar_status rbar_priv_apng_open(rbar_context *context, const uint8_t *bytes, size_t size,
                                animated_file *file) {
    TRY(rbar_priv_check_png_chunks(context, bytes, size));
    *file = (animated_file){
        .type = "PNG",
        .bytes = bytes,
        .size = size,
        .width = (int)load_be32(bytes + PNG_WIDTH),
        .height = (int)load_be32(bytes + PNG_HEIGHT),
        .format = bytes[PNG_DEPTH] == 16 ? RBAR_RGBA16 : RBAR_RGBA8,
        .head_size = find_in_head(bytes, size, "IDAT"),
        .next = PNG_FIRST_CHUNK,
        .cut_frame = cut_frame,
    };
    if (file->head_size == 0)
        return FAIL(context, RBAR_INVALID, "the PNG file is damaged: it has no pixels");
    for (const uint8_t *chunk = find_control_or_end(bytes + file->next); !has_type(chunk, "IEND");
         chunk = find_control_or_end(chunk + size_of(chunk)), file->frame_count++) {
        if (!is_sound_control(file, chunk))
            return FAIL(context, RBAR_INVALID,
                        "the PNG file is damaged: frame %d has an impossible place or mode",
                        file->frame_count);
    }
    const uint32_t announced =
        load_be32(bytes + find_in_head(bytes, size, "acTL") + PNG_CHUNK_DATA);
    if (file->frame_count == 0 || (uint32_t)file->frame_count != announced)
        return FAIL(context, RBAR_INVALID,
                    "the PNG file is damaged: it announces %lu frames, and has %d",
                    (unsigned long)announced, file->frame_count);
    return RBAR_OK;
}
