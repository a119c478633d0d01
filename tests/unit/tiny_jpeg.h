// An 8x8 JPEG of one colour: Y 192, Cb 64, Cr 192, which is R 255, G 168, B 79.
#ifndef TESTS_UNIT_TINY_JPEG_H
#define TESTS_UNIT_TINY_JPEG_H

#include <stdint.h>

#define EIGHT_TIMES(...)                                                                           \
    __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__,     \
        __VA_ARGS__

// clang-format off
static const uint8_t tiny_jpeg[] = {
    0xff, 0xd8,
    // Every quantiser is 8.
    0xff, 0xdb, 0, 67, 0, EIGHT_TIMES(EIGHT_TIMES(8)),
    // The frame: three components, none subsampled.
    0xff, 0xc0, 0, 17, 8, 0, 8, 0, 8, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0,
    // Each Huffman table has the one code 0: "7 bits follow" for DC, "end of block" for AC.
    0xff, 0xc4, 0, 20, 0x00, 1, 0, 0, 0, 0, 0, 0, 0, EIGHT_TIMES(0), 7,
    0xff, 0xc4, 0, 20, 0x10, 1, 0, 0, 0, 0, 0, 0, 0, EIGHT_TIMES(0), 0,
    // The scan, whose blocks have the means 128 + 64, 128 - 64 and 128 + 64.
    0xff, 0xda, 0, 12, 3, 1, 0, 2, 0, 3, 0, 0, 63, 0, 0x40, 0x1f, 0x90, 0x1f,
    0xff, 0xd9,
};
// clang-format on

#endif
