// Compressing a PNG's rows, with libdeflate or with the caller's own function.
#ifndef RBAR_IO_DEFLATE_H
#define RBAR_IO_DEFLATE_H

#include <stdint.h>

#include "radialbar/io.h"

typedef struct {
    int level;              // libdeflate's
    rbar_deflater *deflate; // or NULL
    void *user;
} deflation;

static inline deflation deflation_of(const rbar_encode_desc *desc) {
    // Level 1 is no faster than 2 on bars, and those above 10 gain almost nothing.
    static const int levels[] = {
        [RBAR_COMPRESS_DEFAULT] = 6, [RBAR_COMPRESS_FAST] = 2, [RBAR_COMPRESS_SMALL] = 10};
    return (deflation){levels[desc->compression], desc->deflate, desc->user};
}

// A zlib stream, to free(), or NULL if there is no memory.
uint8_t *rbar_priv_deflate(const uint8_t *bytes, size_t size, deflation how, size_t *stream_size);

#endif
