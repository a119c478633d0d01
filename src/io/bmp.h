// The kinds of BMP file that stb_image misreads, or refuses without saying why.
#ifndef RBAR_IO_BMP_H
#define RBAR_IO_BMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// stb_image leaves the last four colours of an OS/2 palette uninitialised.
bool rbar_priv_bmp_has_os2_palette(const uint8_t *bytes, size_t size);

// Whether the file is run-length coded.
bool rbar_priv_bmp_has_runs(const uint8_t *bytes, size_t size);

// Whether the file declares an alpha channel and its `count` pixels all have alpha 0. stb_image
// takes that for unused padding and makes it opaque, which turns an empty bar into a black square.
bool rbar_priv_bmp_is_transparent(const uint8_t *bytes, size_t size, size_t count);

#endif
