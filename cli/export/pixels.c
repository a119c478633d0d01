#include "export/pixels.h"

#include <stdlib.h>

#include "core/image.h"

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    BYTES_IN_LINE = 16,
};

int bits_per_pixel(const export_sheet *sheet) {
    static const int fixed[] = {[ARRAY_ARGB8888] = 32, [ARRAY_RGB565A8] = 16, [ARRAY_A8] = 8};
    if (sheet->pixel_format != ARRAY_INDEXED)
        return fixed[sheet->pixel_format];
    int bits = 1;
    while (1 << bits < sheet->palette.count)
        bits *= 2;
    return bits;
}

int stride_of(const export_sheet *sheet, int width) {
    return (width * bits_per_pixel(sheet) + 7) / 8;
}

// There can be millions, so they do not go through printf.
static void put_bytes(writer *out, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789abcdef";
    for (size_t first = 0; first < count; first += BYTES_IN_LINE) {
        char line[5 * BYTES_IN_LINE + 2] = {' '};
        size_t length = 1;
        for (size_t i = first; i < count && i < first + BYTES_IN_LINE; i++, length += 5) {
            const char number[5] = {'0', 'x', digits[bytes[i] >> 4], digits[bytes[i] & 15], ','};
            memcpy(line + length, number, sizeof number);
        }
        line[length] = '\n';
        put_text(out, line, length + 1);
    }
}

static void store_bgra(uint8_t *to, const uint8_t *rgba) {
    memcpy(to, (const uint8_t[4]){rgba[BLUE], rgba[GREEN], rgba[RED], rgba[ALPHA]}, 4);
}

static void store_rgb565(uint8_t *to, const uint8_t *rgba) {
    const int packed = (rgba[RED] * 31 + 127) / 255 << 11 | (rgba[GREEN] * 63 + 127) / 255 << 5 |
                       (rgba[BLUE] * 31 + 127) / 255;
    to[0] = (uint8_t)packed;
    to[1] = (uint8_t)(packed >> 8);
}

static void store_alpha(uint8_t *to, const uint8_t *rgba) {
    *to = rgba[ALPHA];
}

// Gives the end of the plane.
static uint8_t *store_plane(uint8_t *to, const rbar_image *part, int size,
                            void (*store)(uint8_t *, const uint8_t *)) {
    for (int y = 0; y < part->height; y++) {
        for (ptrdiff_t x = 0; x < part->width; x++, to += size)
            store(to, image_row(part, y) + 4 * x);
    }
    return to;
}

// From the high bits down, and each row begins a byte. The indices are found at a byte each, and
// then closed up in place. A reduced frame has only its palette's colours.
static uint8_t *store_indices(uint8_t *to, const export_sheet *sheet, const rbar_image *part) {
    const int bits = bits_per_pixel(sheet);
    const uint8_t *row = to;
    (void)rbar_priv_index_pixels(&sheet->palette, part, to, (size_t)part->width);
    for (int y = 0; y < part->height; y++, row += part->width) {
        for (int x = 0; x < part->width;) {
            int byte = 0;
            for (int shift = 8 - bits; shift >= 0 && x < part->width; shift -= bits)
                byte |= row[x++] << shift;
            *to++ = (uint8_t)byte;
        }
    }
    return to;
}

static uint8_t *store_pixels(uint8_t *to, const export_sheet *sheet, const rbar_image *part) {
    switch (sheet->pixel_format) {
    case ARRAY_RGB565A8:
        return store_plane(store_plane(to, part, 2, store_rgb565), part, 1, store_alpha);
    case ARRAY_A8:
        return store_plane(to, part, 1, store_alpha);
    case ARRAY_INDEXED:
        return store_indices(to, sheet, part);
    default:
        return store_plane(to, part, 4, store_bgra);
    }
}

void put_pixel_bytes(writer *out, const export_sheet *sheet, const rbar_image *part) {
    uint8_t *bytes = calloc((size_t)part->width * (size_t)part->height, 4);
    if (bytes)
        put_bytes(out, bytes, (size_t)(store_pixels(bytes, sheet, part) - bytes));
    else
        out->has_failed = true;
    free(bytes);
}

void put_palette_bytes(writer *out, const export_sheet *sheet) {
    uint8_t bytes[4 * PALETTE_MAX_COLORS] = {0};
    for (ptrdiff_t i = 0; i < sheet->palette.count; i++)
        store_bgra(bytes + 4 * i, sheet->palette.colors[i]);
    put_bytes(out, bytes, (size_t)4 << bits_per_pixel(sheet));
}
