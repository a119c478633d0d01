#include "io/deflate.h"

#include <libdeflate.h>
#include <stdlib.h>

// Gives 0 if there is no memory.
static size_t deflate_at_level(int level, const uint8_t *bytes, size_t size, uint8_t *stream,
                               size_t room) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor)
        return 0;
    const size_t written = libdeflate_zlib_compress(compressor, bytes, size, stream, room);
    libdeflate_free_compressor(compressor);
    return written;
}

uint8_t *rbar_priv_deflate(const uint8_t *bytes, size_t size, deflation how, size_t *stream_size) {
    const size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *stream = malloc(room);
    if (!stream)
        return NULL;
    *stream_size = how.deflate ? how.deflate(bytes, size, stream, room, how.user) : 0;
    if (*stream_size == 0)
        *stream_size = deflate_at_level(how.level, bytes, size, stream, room);
    if (*stream_size > 0)
        return stream;
    free(stream);
    return NULL;
}
