#include "text/font_check.h"

#include <limits.h>
#include <string.h>

enum {
    HEADER_SIZE = 12,
    RECORD_SIZE = 16, // of a table in the directory: its tag, checksum, offset and length
};

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

// Big-endian. What lies outside the span reads as zero.
static size_t number_at(byte_span span, size_t offset, size_t width) {
    size_t number = 0;
    for (size_t i = offset; i < offset + width; i++)
        number = number << 8 | (i < span.size ? span.bytes[i] : 0);
    return number;
}

static bool holds(byte_span span, size_t offset, size_t size) {
    return offset <= span.size && size <= span.size - offset;
}

static bool has_tag(byte_span span, size_t offset, const char tag[4]) {
    return holds(span, offset, 4) && memcmp(span.bytes + offset, tag, 4) == 0;
}

static size_t record_offset(size_t start, size_t index) {
    return start + HEADER_SIZE + index * RECORD_SIZE;
}

static bool tables_lie_inside(byte_span file, size_t start) {
    const size_t count = number_at(file, start + 4, 2);
    NEED(holds(file, start, HEADER_SIZE + count * RECORD_SIZE));
    for (size_t i = 0; i < count; i++) {
        const size_t record = record_offset(start, i);
        NEED(holds(file, number_at(file, record + 8, 4), number_at(file, record + 12, 4)));
    }
    return true;
}

static byte_span table_of(byte_span file, size_t start, const char tag[4]) {
    for (size_t i = 0; i < number_at(file, start + 4, 2); i++) {
        const size_t record = record_offset(start, i);
        if (has_tag(file, record, tag))
            return (byte_span){file.bytes + number_at(file, record + 8, 4),
                               number_at(file, record + 12, 4)};
    }
    return (byte_span){0};
}

static bool outlines_lie_inside(byte_span places, bool are_long, size_t count, byte_span outlines) {
    const size_t width = are_long ? 4 : 2, unit = are_long ? 1 : 2;
    NEED(holds(places, 0, (count + 1) * width));
    for (size_t i = 0; i <= count; i++)
        NEED(number_at(places, i * width, width) * unit <= outlines.size);
    return true;
}

static bool character_maps_lie_inside(byte_span maps) {
    const size_t count = number_at(maps, 2, 2);
    NEED(count > 0 && holds(maps, 4, count * 8));
    for (size_t i = 0; i < count; i++)
        NEED(holds(maps, number_at(maps, 8 + i * 8, 4), 4));
    return true;
}

static bool tables_agree(byte_span file, size_t start) {
    const byte_span head = table_of(file, start, "head"), outlines = table_of(file, start, "glyf");
    const size_t units_per_em = number_at(head, 18, 2);
    const size_t glyph_count = number_at(table_of(file, start, "maxp"), 4, 2);
    const size_t advance_count = number_at(table_of(file, start, "hhea"), 34, 2);
    NEED(holds(head, 0, 54) && units_per_em >= 16);
    NEED(advance_count > 0 && advance_count <= glyph_count);
    NEED(holds(table_of(file, start, "hmtx"), 0, 2 * (advance_count + glyph_count)));
    NEED(character_maps_lie_inside(table_of(file, start, "cmap")));
    return !outlines.bytes || outlines_lie_inside(table_of(file, start, "loca"),
                                                  number_at(head, 50, 2), glyph_count, outlines);
}

bool rbar_priv_font_check(memory_pool *pool, const char *source, const uint8_t *bytes, size_t size,
                          int *start) {
    const byte_span file = {bytes, size < INT_MAX ? size : INT_MAX};
    if (has_tag(file, 0, "wOFF") || has_tag(file, 0, "wOF2"))
        return REFUSE(pool, source, "is a WOFF web font; convert it to TTF or OTF");
    const bool is_collection = has_tag(file, 0, "ttcf");
    if (!is_collection && !has_tag(file, 0, "\0\1\0\0") && !has_tag(file, 0, "true") &&
        !has_tag(file, 0, "OTTO"))
        return REFUSE(pool, source, "is not a TrueType or OpenType font");
    const size_t first = is_collection ? number_at(file, HEADER_SIZE, 4) : 0;
    if (!tables_lie_inside(file, first))
        return REFUSE(pool, source,
                      "the font is truncated: its tables reach past the end of the file");
    *start = (int)first;
    return tables_agree(file, first) ||
           REFUSE(pool, source, "the font is damaged: its tables are missing or do not agree");
}
