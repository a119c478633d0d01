#include "cli/png.h"

#include <libdeflate.h>
#include <string.h>

#include "cli/tool.h"
#include "io/bytes.h"

typedef struct png_reader {
    png_file file;
    int width, height, frames_read;
    uint32_t sequence_number;
    uint8_t *deflated; // of the current frame
    size_t deflated_size;
} png_reader;

// Knows the filters that the encoder uses: none, left and above.
static void inflate_frame(png_reader *reader) {
    const size_t row_size = (size_t)reader->width * 4;
    const size_t size = (row_size + 1) * (size_t)reader->height;
    uint8_t *row = case_memory(size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    assert_int_equal(libdeflate_zlib_decompress(inflater, reader->deflated, reader->deflated_size,
                                                row, size, NULL),
                     LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(inflater);
    const rbar_image frame = blank_picture(reader->width, reader->height, RBAR_RGBA8);
    for (int y = 0; y < frame.height; y++, row += row_size + 1) {
        uint8_t *to = bytes_of_pixel(frame, 0, y);
        assert_in_range(row[0], 0, 2);
        for (size_t i = 0; i < row_size; i++) {
            const int left = row[0] == 1 && i >= 4 ? to[i - 4] : 0;
            const int above = row[0] == 2 && y > 0 ? bytes_of_pixel(frame, 0, y - 1)[i] : 0;
            to[i] = (uint8_t)(row[1 + i] + left + above);
        }
    }
    EXPECT(reader->frames_read < reader->file.frame_count, "there is a frame too many");
    reader->file.frames[reader->frames_read++] = frame;
    reader->deflated_size = 0;
}

static void count_frames(png_reader *reader, uint32_t count) {
    reader->file.frame_count = (int)count;
    reader->file.frames = case_memory(count * sizeof(rbar_image));
}

// Every frame must cover the picture, and replace the one before.
static void read_frame_control(png_reader *reader, const uint8_t *data) {
    assert_int_equal(load_be32(data + 4), reader->width);
    assert_int_equal(load_be32(data + 8), reader->height);
    assert_int_equal(load_be32(data + 12) | load_be32(data + 16) | data[24] | data[25], 0);
    reader->file.fps = (double)(data[22] << 8 | data[23]) / (data[20] << 8 | data[21]);
}

static void read_chunk(png_reader *reader, const uint8_t *type, uint32_t length) {
    const uint8_t *data = type + 4;
    assert_int_equal(libdeflate_crc32(0, type, 4 + length), load_be32(data + length));
    const uint32_t numbered = type[0] == 'f' ? 4 : 0;
    if (numbered)
        assert_int_equal(load_be32(data), reader->sequence_number++);
    if (memcmp(type, reader->frames_read == 0 ? "IDAT" : "fdAT", 4) == 0) {
        memcpy(reader->deflated + reader->deflated_size, data + numbered, length - numbered);
        reader->deflated_size += length - numbered;
        return;
    }
    if (reader->deflated_size > 0)
        inflate_frame(reader);
    if (memcmp(type, "IHDR", 4) == 0) {
        reader->width = (int)load_be32(data);
        reader->height = (int)load_be32(data + 4);
        count_frames(reader, 1);
    } else if (memcmp(type, "acTL", 4) == 0) {
        count_frames(reader, load_be32(data));
        reader->file.loops_for_ever = load_be32(data + 4) == 0;
    } else if (memcmp(type, "fcTL", 4) == 0) {
        assert_int_equal(length, 26);
        read_frame_control(reader, data);
    } else {
        assert_memory_equal(type, "IEND", 4);
    }
}

png_file read_png(const char *path) {
    static uint8_t bytes[1 << 22];
    const size_t size = read_file(path, bytes, sizeof bytes);
    png_reader reader = {.deflated = case_memory(size)};
    assert_memory_equal(bytes, "\x89PNG\r\n\x1a\n", 8);
    assert_memory_equal(bytes + size - 8, "IEND", 4);
    for (size_t at = 8; at < size; at += 12 + load_be32(bytes + at))
        read_chunk(&reader, bytes + at + 4, load_be32(bytes + at));
    assert_int_equal(reader.frames_read, reader.file.frame_count);
    return reader.file;
}
