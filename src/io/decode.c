// Everything that is checked before and after stb_image decodes a file.
#include "radialbar/io.h"

#include <limits.h>
#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "io/bmp.h"
#include "io/png_chunks.h"
#include "io/stb_read.h"

#define ACCEPTED "PNG, JPEG, TGA or BMP"

typedef enum {
    KIND_PNG,
    KIND_JPEG,
    KIND_BMP,
    KIND_TGA,
} file_kind;

static const struct {
    const char *name;
    const char *signature;
    const char *unsupported; // what stb cannot read, where a sound file may be of that sort
} kinds[] = {
    [KIND_PNG] = {"PNG", PNG_SIGNATURE, ""},
    [KIND_JPEG] = {"JPEG", "\xff\xd8", ", or is 12-bit, lossless or arithmetic-coded"},
    [KIND_BMP] = {"BMP", "BM", ", or is compressed or has a rare header"},
    [KIND_TGA] = {"TGA", "", ""},
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
    file_kind kind;
} image_file;

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

// TGA has no signature, so it stands for everything else until its header has been read.
static file_kind kind_of(const uint8_t *bytes, size_t size) {
    file_kind kind = KIND_PNG;
    while (!starts_with(bytes, size, kinds[kind].signature))
        kind++;
    return kind;
}

static rbar_status explain(rbar_context *context, file_kind kind, stb_failure failure) {
    if (failure.out_of_memory)
        return OUT_OF_MEMORY(context);
    if (failure.truncated)
        return FAIL(context, RBAR_INVALID, "the %s file is truncated", kinds[kind].name);
    return FAIL(context, RBAR_INVALID, "the %s file is damaged%s (%s)", kinds[kind].name,
                kinds[kind].unsupported, failure.reason);
}

static rbar_status check_header(rbar_context *context, const image_file *file) {
    if (file->kind == KIND_PNG)
        return rbar_priv_check_png_chunks(context, file->bytes, file->size);
    if (file->kind == KIND_BMP && rbar_priv_bmp_has_os2_palette(file->bytes, file->size))
        return FAIL(context, RBAR_INVALID,
                    "the BMP file has an OS/2 palette, which is not supported; save it as PNG");

    double width = 0;
    double height = 0;
    stb_failure failure;
    if (rbar_priv_stb_measure(file->bytes, (int)file->size, &width, &height, &failure))
        return rbar_priv_check_size(context, "the image", width, height);
    if (failure.out_of_memory)
        return OUT_OF_MEMORY(context);
    if (file->kind == KIND_TGA)
        return FAIL(context, RBAR_INVALID, "the file is not a " ACCEPTED " image");
    return FAIL(context, RBAR_INVALID,
                "the %s file is truncated or damaged%s; use a plain " ACCEPTED,
                kinds[file->kind].name, kinds[file->kind].unsupported);
}

static void restore_bmp_alpha(const image_file *file, const rbar_image *image) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    if (!rbar_priv_bmp_is_transparent(file->bytes, file->size, count))
        return;
    uint8_t *rgba = image->pixels;
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = 0;
}

// stb cannot be told of a context, so it works in the C library's memory.
static rbar_status move_to_allocator(rbar_context *context, rbar_image *image) {
    rbar_image decoded = *image;
    const rbar_status status =
        rbar_image_create(context, decoded.width, decoded.height, decoded.format, image);
    if (status == RBAR_OK)
        memcpy(image->pixels, decoded.pixels, (size_t)decoded.stride * (size_t)decoded.height);
    rbar_image_destroy(&decoded);
    return status;
}

rbar_status rbar_image_decode(rbar_context *context, const void *bytes, size_t size,
                              rbar_image *image) {
    *image = (rbar_image){0};
    if (!bytes || size == 0)
        return FAIL(context, RBAR_INVALID, "the file is empty; expected a " ACCEPTED " image");
    if (size > INT_MAX)
        return FAIL(context, RBAR_LIMIT, "the file has %zu bytes; the limit is 2 GiB", size);
    const image_file file = {bytes, size, kind_of(bytes, size)};
    TRY(check_header(context, &file));

    const bool is_deep = file.kind == KIND_PNG && file.bytes[PNG_DEPTH] == 16;
    stb_failure failure;
    if (!rbar_priv_stb_load(bytes, (int)size, is_deep ? RBAR_RGBA16 : RBAR_RGBA8, image, &failure))
        return explain(context, file.kind, failure);
    if (file.kind == KIND_BMP)
        restore_bmp_alpha(&file, image);
    return context->allocator.allocate ? move_to_allocator(context, image) : RBAR_OK;
}
