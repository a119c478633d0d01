#include "files/fast_deflate.h"

#if defined HAVE_ISAL && !defined _WIN32
#include <dlfcn.h>
#include <isa-l/igzip_lib.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define ISAL_LIBRARY "libisal.2.dylib"
#else
#define ISAL_LIBRARY "libisal.so.2"
#endif

static struct {
    void (*begin)(struct isal_zstream *);
    int (*deflate)(struct isal_zstream *);
} isal;

// Linking it would add to the start of every run, and a small picture takes little more than that.
static void load_isal(void) {
    void *library = dlopen(ISAL_LIBRARY, RTLD_LAZY);
    void *begin = library ? dlsym(library, "isal_deflate_stateless_init") : NULL;
    void *deflate = begin ? dlsym(library, "isal_deflate_stateless") : NULL;
    // ISO C has no cast from a pointer to data to one to a function.
    memcpy(&isal.begin, &begin, sizeof begin);
    memcpy(&isal.deflate, &deflate, sizeof deflate);
}

static size_t deflate_with_isal(const void *bytes, size_t size, void *out, size_t room,
                                void *user) {
    (void)user;
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    } *state = calloc(1, sizeof *state);
    if (!state)
        return 0;
    struct isal_zstream *stream = &state->stream;
    isal.begin(stream);
    stream->level = 1;
    stream->level_buf = state->tables;
    stream->level_buf_size = sizeof state->tables;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = (uint32_t)size;
    stream->next_out = out;
    stream->avail_out = (uint32_t)room;
    const size_t written = isal.deflate(stream) == COMP_OK ? stream->total_out : 0;
    free(state);
    return written;
}

rbar_deflater *deflater_for(rbar_compression compression) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (compression != RBAR_COMPRESS_FAST)
        return NULL;
    pthread_once(&once, load_isal);
    return isal.deflate ? deflate_with_isal : NULL;
}
#else
rbar_deflater *deflater_for(rbar_compression compression) {
    (void)compression;
    return NULL;
}
#endif
