// What stb_image does not read in a TGA file's header. The header must be whole.
#ifndef RBAR_IO_TGA_H
#define RBAR_IO_TGA_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TGA_DESCRIPTOR = 17, // its offset in the file
    TGA_ALPHA_BITS = 0x0f,
    TGA_RIGHT_TO_LEFT = 0x10,
};

static inline bool tga_declares_alpha(const uint8_t *bytes) {
    return bytes[TGA_DESCRIPTOR] & TGA_ALPHA_BITS;
}

static inline bool tga_runs_right_to_left(const uint8_t *bytes) {
    return bytes[TGA_DESCRIPTOR] & TGA_RIGHT_TO_LEFT;
}

#endif
