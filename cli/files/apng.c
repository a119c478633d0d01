#include "files/apng.h"

#include <libdeflate.h>
#include <math.h>
#include <string.h>

// A chunk is a length, a type, that many bytes of data, and a CRC of the type and the data.
enum {
    FIELD_SIZE = 4,
    CHUNK_TYPE = FIELD_SIZE,
    CHUNK_DATA = 2 * FIELD_SIZE,
    CHUNK_OVERHEAD = 3 * FIELD_SIZE,
    // Offsets in a file, whose first chunk is always IHDR.
    PNG_WIDTH_AND_HEIGHT = 16,
    PNG_SECOND_CHUNK = 33,
};

static uint32_t load_field(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static void store_field(uint8_t *at, uint32_t value) {
    for (int i = 0; i < FIELD_SIZE; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Each of the animation's own chunks has a number before the rest of its data.
static bool write_chunk(apng_writer *writer, const char type[FIELD_SIZE], uint32_t number,
                        const uint8_t *rest, uint32_t size) {
    uint8_t head[CHUNK_DATA + FIELD_SIZE], crc[FIELD_SIZE];
    store_field(head, FIELD_SIZE + size);
    memcpy(head + CHUNK_TYPE, type, FIELD_SIZE);
    store_field(head + CHUNK_DATA, number);
    const uint32_t head_crc = libdeflate_crc32(0, head + CHUNK_TYPE, sizeof head - CHUNK_TYPE);
    store_field(crc, libdeflate_crc32(head_crc, rest, size));
    return output_write(writer->output, head, sizeof head) &&
           output_write(writer->output, rest, size) &&
           output_write(writer->output, crc, sizeof crc);
}

static bool write_header(apng_writer *writer, const uint8_t *png) {
    static const uint8_t plays_for_ever[FIELD_SIZE] = {0};
    return output_write(writer->output, png, PNG_SECOND_CHUNK) &&
           write_chunk(writer, "acTL", (uint32_t)writer->frame_count, plays_for_ever, FIELD_SIZE);
}

// A frame's seconds, as a fraction of two 16-bit numbers.
static uint32_t delay_of(double fps) {
    const uint32_t numerator = fps == floor(fps) ? 1 : 100;
    return numerator << 16 | (uint32_t)round(fps * numerator);
}

// The zeros say that the frame lies at the origin, and replaces the one before.
static bool write_frame_control(apng_writer *writer, const uint8_t *png) {
    struct {
        uint8_t size[2 * FIELD_SIZE], place[2 * FIELD_SIZE], delay[FIELD_SIZE], dispose, blend;
    } control = {0};
    memcpy(control.size, png + PNG_WIDTH_AND_HEIGHT, sizeof control.size);
    store_field(control.delay, delay_of(writer->fps));
    return write_chunk(writer, "fcTL", writer->sequence_number++, (const uint8_t *)&control,
                       sizeof control);
}

bool apng_add_frame(apng_writer *writer, const uint8_t *png, size_t size) {
    const bool is_first = writer->frames_written++ == 0;
    const bool is_last = writer->frames_written == writer->frame_count;
    NEED(!is_first || write_header(writer, png));
    for (const uint8_t *chunk = png + PNG_SECOND_CHUNK; chunk < png + size;) {
        const uint32_t length = load_field(chunk);
        const bool has_pixels = memcmp(chunk + CHUNK_TYPE, "IDAT", FIELD_SIZE) == 0;
        const bool is_end = memcmp(chunk + CHUNK_TYPE, "IEND", FIELD_SIZE) == 0;
        NEED(!has_pixels || write_frame_control(writer, png));
        // The first frame stays a plain PNG's picture, for viewers that know no animation.
        if (is_end ? is_last : is_first)
            NEED(output_write(writer->output, chunk, CHUNK_OVERHEAD + length));
        else if (has_pixels)
            NEED(
                write_chunk(writer, "fdAT", writer->sequence_number++, chunk + CHUNK_DATA, length));
        chunk += CHUNK_OVERHEAD + length;
    }
    return !is_last || output_close(writer->output);
}
