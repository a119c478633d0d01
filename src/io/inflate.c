// libdeflate is faster than stb, and stricter. So stb has the last word on what
// libdeflate refuses, such as a wrong Adler checksum or spare rows, and says what is damaged.
#include "io/inflate.h"

#include <libdeflate.h>
#include <stdlib.h>

#include "core/memory.h"
#include "io/pages.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_MALLOC(size) rbar_priv_allocate(NULL, size)
#define STBI_REALLOC_SIZED(memory, old_size, size) rbar_priv_resize(NULL, memory, old_size, size)
#define STBI_FREE rbar_priv_release
// GCC reports stb's unused static declarations at the end of the file, so this cannot be popped.
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

static char *inflate_sound_stream(struct libdeflate_decompressor *decompressor, const char *stream,
                                  size_t stream_size, size_t expected, int *size) {
    // An interlaced image has more rows than stb expects, each with a byte for its filter.
    const size_t room = expected + expected / 16;
    char *bytes = rbar_priv_will_fill(rbar_priv_allocate(NULL, room), expected);
    size_t count = 0;
    if (bytes && libdeflate_zlib_decompress(decompressor, stream, stream_size, bytes, room,
                                            &count) == LIBDEFLATE_SUCCESS) {
        *size = (int)count;
        return bytes;
    }
    rbar_priv_release(bytes);
    return NULL;
}

char *rbar_priv_inflate(const char *stream, int stream_size, int expected, int *size,
                        const char **reason) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return NULL;
    char *bytes =
        inflate_sound_stream(decompressor, stream, (size_t)stream_size, (size_t)expected, size);
    libdeflate_free_decompressor(decompressor);
    if (bytes)
        return bytes;
    stbi__g_failure_reason = NULL;
    bytes = stbi_zlib_decode_malloc_guesssize_headerflag(stream, stream_size, expected, size, 1);
    if (stbi_failure_reason())
        *reason = stbi_failure_reason();
    return bytes;
}
