// Fails each allocation of src/io in turn. Its sources are compiled into this program, so that
// stb's allocations pass through the counter as well.
#define _DEFAULT_SOURCE 1

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tiny_jpeg.h"

static int allocations_before_failure = -1;
static int live_blocks;

static void *counted_realloc(void *memory, size_t size) {
    if (allocations_before_failure-- == 0) {
        errno = ENOMEM;
        return NULL;
    }
    live_blocks += !memory;
    return realloc(memory, size);
}

static void *counted_malloc(size_t size) {
    return counted_realloc(NULL, size);
}

static void *counted_calloc(size_t count, size_t size) {
    void *memory = counted_malloc(count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

static void counted_free(void *memory) {
    live_blocks -= memory != NULL;
    free(memory);
}

#define malloc counted_malloc
#define calloc counted_calloc
#define realloc counted_realloc
#define free counted_free
// NOLINTBEGIN(bugprone-suspicious-include)
#include "io/encode.c"
#include "io/finish.c"
#include "io/png_filter.c"
#include "io/stb_read.c"
#include "io/stb_write.c"
// NOLINTEND(bugprone-suspicious-include)

typedef struct {
    rbar_image image;
    rbar_file_type type;
    uint8_t file[8192];
    size_t size;
} subject;

typedef rbar_status operation(rbar_context *context, subject *s);

static void fail_each_allocation(rbar_context *context, operation *run, subject *s) {
    for (int spared = 0;; spared++) {
        allocations_before_failure = spared;
        const rbar_status status = run(context, s);
        const bool one_failed = allocations_before_failure < 0;
        allocations_before_failure = -1;
        assert_int_equal(live_blocks, 0);
        // stb can do without the memory with which it asks whether a file is a JPEG.
        if (status != RBAR_OK || spared == 0)
            assert_true(one_failed);
        if (status != RBAR_OK)
            assert_int_equal(status, RBAR_NO_MEMORY);
        if (!one_failed)
            return;
    }
}

static bool keep(const void *bytes, size_t size, void *user) {
    subject *s = user;
    assert_true(s->size + size <= sizeof s->file);
    memcpy(s->file + s->size, bytes, size);
    s->size += size;
    return true;
}

static rbar_status run_encode(rbar_context *context, subject *s) {
    s->size = 0;
    const rbar_status status = rbar_image_encode(
        context, &s->image, &(rbar_encode_desc){.type = s->type, .write = keep, .user = s});
    assert_int_equal(s->size > 0, status == RBAR_OK);
    return status;
}

static rbar_status run_decode(rbar_context *context, subject *s) {
    rbar_image image;
    const rbar_status status = rbar_image_decode(context, s->file, s->size, &image);
    assert_int_equal(image.pixels != NULL, status == RBAR_OK);
    free(image.pixels);
    return status;
}

static rbar_status run_bleed(rbar_context *context, subject *s) {
    return rbar_image_finish(context, &s->image, RBAR_ALPHA_BLEED);
}

static uint8_t padded_pixels[16][128];

static void encoding_and_decoding_survive(void **state) {
    libdeflate_set_memory_allocator(counted_malloc, counted_free);
    subject s = {.image = {padded_pixels, 16, 16, 128, RBAR_RGBA8}};
    for (s.type = RBAR_FILE_PNG; s.type <= RBAR_FILE_BMP; s.type++) {
        fail_each_allocation(*state, run_encode, &s);
        fail_each_allocation(*state, run_decode, &s);
    }
    s = (subject){.image = {padded_pixels, 16, 16, 0, RBAR_RGBA16}};
    fail_each_allocation(*state, run_encode, &s);
    fail_each_allocation(*state, run_decode, &s);
}

static void decoding_a_jpeg_survives(void **state) {
    subject s = {0};
    assert_true(keep(tiny_jpeg, sizeof tiny_jpeg, &s));
    fail_each_allocation(*state, run_decode, &s);
}

static void bleeding_survives(void **state) {
    subject s = {.image = {padded_pixels, 16, 16, 0, RBAR_RGBA8}};
    fail_each_allocation(*state, run_bleed, &s);
}

static int create_context(void **state) {
    return (int)rbar_context_create(NULL, (rbar_context **)state);
}

static int destroy_context(void **state) {
    rbar_context_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encoding_and_decoding_survive),
        cmocka_unit_test(decoding_a_jpeg_survives),
        cmocka_unit_test(bleeding_survives),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
