#include "support/animations.h"

#include <libdeflate.h>
#include <string.h>

enum {
    ROOM = 1 << 16,
    GIF_COLORS = 128,
};

static made_file empty_file(void) {
    return (made_file){case_memory(ROOM), 0};
}

static bool put(const void *bytes, size_t size, void *user) {
    made_file *file = user;
    assert_true(file->size + size <= ROOM);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

#define BYTE(value) (uint8_t)(value)
#define LE16(value) BYTE(value), BYTE((value) >> 8)
#define BE16(value) BYTE((value) >> 8), BYTE(value)
#define BE32(value) BE16((value) >> 16), BE16(value)
#define PUT(file, ...) put((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}), file)

static size_t begin_chunk(made_file *file, const char *type, size_t length) {
    PUT(file, BE32(length));
    put(type, 4, file);
    return file->size - 4;
}

static void end_chunk(made_file *file, size_t start) {
    const uint32_t crc = libdeflate_crc32(0, file->bytes + start, file->size - start);
    PUT(file, BE32(crc));
}

// Rows go unfiltered, and 16-bit levels with their high byte first.
static made_file deflated(rbar_image picture) {
    made_file rows = empty_file(), stream = empty_file();
    FOR_EACH_PIXEL(picture) {
        if (x == 0)
            PUT(&rows, 0);
        for (rbar_channel c = 0; c < 4; c++) {
            const int level = level_at(picture, x, y, c);
            (void)(picture.format == RBAR_RGBA16 ? PUT(&rows, BE16(level))
                                                 : PUT(&rows, BYTE(level)));
        }
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    stream.size = libdeflate_zlib_compress(compressor, rows.bytes, rows.size, stream.bytes, ROOM);
    libdeflate_free_compressor(compressor);
    return stream;
}

// In two chunks, as a large frame would be. Without a sequence number, they are the file's own.
static void put_pixels(made_file *file, rbar_image picture, int *sequence) {
    const made_file stream = deflated(picture);
    for (size_t half = 0; half < 2; half++) {
        const size_t from = stream.size * half / 2, size = stream.size * (half + 1) / 2 - from;
        const size_t start =
            begin_chunk(file, sequence ? "fdAT" : "IDAT", size + (sequence ? 4 : 0));
        if (sequence) {
            PUT(file, BE32(*sequence));
            ++*sequence;
        }
        put(stream.bytes + from, size, file);
        end_chunk(file, start);
    }
}

made_file apng_of(const patch *patches, int count, bool has_poster) {
    const rbar_image first = patches->picture;
    made_file file = empty_file();
    put("\x89PNG\r\n\x1a\n", 8, &file);
    size_t start = begin_chunk(&file, "IHDR", 13);
    PUT(&file, BE32(first.width), BE32(first.height), first.format == RBAR_RGBA16 ? 16 : 8, 6, 0, 0,
        0);
    end_chunk(&file, start);
    start = begin_chunk(&file, "acTL", 8);
    PUT(&file, BE32(count - has_poster), BE32(0));
    end_chunk(&file, start);
    int sequence = 0;
    for (const patch *p = patches; p < patches + count; p++) {
        if (p > patches || !has_poster) {
            start = begin_chunk(&file, "fcTL", 26);
            // A denominator of 0 stands for 100.
            PUT(&file, BE32(sequence), BE32(p->picture.width), BE32(p->picture.height), BE32(p->x),
                BE32(p->y), BE16(p->hundredths), BE16(0), BYTE(p->then), p->blends);
            end_chunk(&file, start);
            sequence++;
        }
        put_pixels(&file, p->picture, p > patches ? &sequence : NULL);
    }
    end_chunk(&file, begin_chunk(&file, "IEND", 0));
    return file;
}

// Index 0 is clear.
static uint8_t index_of(const uint8_t *rgba, uint8_t palette[GIF_COLORS][3], int *used) {
    int index = 1;
    while (index < *used && memcmp(palette[index], rgba, 3) != 0)
        index++;
    if (index == *used && rgba[3]) {
        assert_true(index < GIF_COLORS);
        memcpy(palette[(*used)++], rgba, 3);
    }
    return rgba[3] ? BYTE(index) : 0;
}

// With 128 colours a code is a byte, and stays one if the table is cleared before each pixel.
static void put_gif_frame(made_file *file, const patch *p) {
    uint8_t palette[GIF_COLORS][3] = {{9, 9, 9}};
    int used = 1;
    made_file codes = empty_file();
    FOR_EACH_PIXEL(p->picture) {
        const uint8_t index = index_of(bytes_of_pixel(p->picture, x, y), palette, &used);
        PUT(&codes, 2, GIF_COLORS, index);
    }
    PUT(file, '!', 0xf9, 4, BYTE((p->then + 1) << 2 | 1), LE16(p->hundredths), 0, 0);
    PUT(file, '!', 0xfe, 2, 'h', 'i', 0); // a comment
    PUT(file, ',', LE16(p->x), LE16(p->y), LE16(p->picture.width), LE16(p->picture.height), 0x86);
    put(palette, sizeof palette, file);
    PUT(file, 7);
    put(codes.bytes, codes.size, file);
    PUT(file, 1, GIF_COLORS + 1, 0);
}

// Its background is orange, which must never show.
made_file gif_of(const patch *patches, int count, int width, int height) {
    made_file file = empty_file();
    put("GIF89a", 6, &file);
    PUT(&file, LE16(width), LE16(height), 0x80, 1, 0, 0, 0, 0, 255, 128, 0);
    for (int i = 0; i < count; i++)
        put_gif_frame(&file, &patches[i]);
    PUT(&file, ';');
    return file;
}
