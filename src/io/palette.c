#include "io/palette.h"

#include "core/image.h"
#include "io/bytes.h"

static color_palette palette_of(const uint32_t *rgb, size_t count) {
    color_palette palette = {.count = (int)count};
    for (size_t i = 0; i < count; i++)
        store_be32(palette.colors[i], rgb[i] << 8 | 0xff);
    return palette;
}

// The index is the watch's own colour code: two bits each of red, green and blue.
static color_palette pebble_palette(void) {
    uint32_t rgb[64];
    for (uint32_t i = 0; i < COUNT_OF(rgb); i++)
        rgb[i] = ((i >> 4) << 16 | (i >> 2 & 3) << 8 | (i & 3)) * 0x55;
    return palette_of(rgb, COUNT_OF(rgb));
}

// Each is in its machine's order, so the Game Boy's shade 0 is the lightest.
color_palette rbar_priv_named_palette(palette_name name) {
    static const uint32_t one_bit[] = {0x000000, 0xffffff};
    static const uint32_t gameboy[] = {0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f};
    static const uint32_t pico_8[] = {0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f,
                                      0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27, 0x00e436,
                                      0x29adff, 0x83769c, 0xff77a8, 0xffccaa};
    switch (name) {
    case PALETTE_1BIT:
        return palette_of(one_bit, COUNT_OF(one_bit));
    case PALETTE_GAMEBOY:
        return palette_of(gameboy, COUNT_OF(gameboy));
    case PALETTE_PICO_8:
        return palette_of(pico_8, COUNT_OF(pico_8));
    default:
        return pebble_palette();
    }
}

int rbar_priv_clear_index(const color_palette *palette) {
    for (int i = 0; i < palette->count; i++) {
        if (palette->colors[i][3] == 0)
            return i;
    }
    return -1;
}

enum {
    SLOT_BITS = 11, // so few are taken that a search seldom goes past its first
    SLOT_COUNT = 1 << SLOT_BITS,
    EMPTY = -1,
};

// The slot that holds the colour's index, or else the empty one where that belongs.
static int16_t *slot_of(int16_t *slots, const color_palette *palette, uint32_t color) {
    uint32_t at = color_hash(color, SLOT_BITS);
    while (slots[at] != EMPTY && load_le32(palette->colors[slots[at]]) != color)
        at = (at + 1) % SLOT_COUNT;
    return &slots[at];
}

bool rbar_priv_index_pixels(const color_palette *palette, const rbar_image *image, uint8_t *indices,
                            size_t stride) {
    int16_t slots[SLOT_COUNT];
    memset(slots, EMPTY, sizeof slots);
    for (int i = palette->count - 1; i >= 0; i--)
        *slot_of(slots, palette, load_le32(palette->colors[i])) = (int16_t)i;
    for (int y = 0; y < image->height; y++, indices += stride) {
        const uint8_t *pixel = image_row(image, y);
        for (int x = 0, width = image->width; x < width; x++, pixel += 4) {
            const int index = *slot_of(slots, palette, load_le32(pixel));
            NEED(index != EMPTY);
            indices[x] = (uint8_t)index;
        }
    }
    return true;
}
