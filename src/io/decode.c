// Everything that is checked before and after stb_image decodes a file.
#include "radialbar/io.h"

#include <limits.h>
#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "io/bmp.h"
#include "io/gif_frames.h"
#include "io/orientation.h"
#include "io/player.h"
#include "io/png_chunks.h"
#include "io/stb_read.h"
#include "io/tga.h"

#define ACCEPTED "PNG, JPEG, GIF, TGA or BMP"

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
    if (file->kind == KIND_BMP && rbar_priv_bmp_has_runs(file->bytes, file->size))
        return FAIL(context, RBAR_INVALID,
                    "the BMP file is run-length compressed, which is not supported; save it "
                    "without RLE, or as PNG");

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

static size_t pixel_count(const rbar_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static bool is_invisible(const rbar_image *image) {
    const uint8_t *rgba = image->pixels;
    for (size_t i = 0; i < pixel_count(image); i++)
        if (rgba[4 * i + 3])
            return false;
    return true;
}

static void set_alpha(const rbar_image *image, uint8_t alpha) {
    uint8_t *rgba = image->pixels;
    for (size_t i = 0, count = pixel_count(image); i < count; i++)
        rgba[4 * i + 3] = alpha;
}

// A fourth byte that is 0 throughout is alpha if the file says so, and else padding. Other values
// are always alpha, since many programs write it to a TGA without declaring it.
static void settle_alpha(const image_file *file, const rbar_image *image) {
    if (file->kind == KIND_BMP &&
        rbar_priv_bmp_is_transparent(file->bytes, file->size, pixel_count(image)))
        set_alpha(image, 0);
    if (file->kind == KIND_TGA && !tga_declares_alpha(file->bytes) && is_invisible(image))
        set_alpha(image, UINT8_MAX);
}

static orientation orientation_of(const image_file *file) {
    if (file->kind == KIND_JPEG)
        return rbar_priv_jpeg_orientation(file->bytes, file->size);
    return (orientation){.mirror_x = file->kind == KIND_TGA && tga_runs_right_to_left(file->bytes)};
}

// stb gives the pixels as they are stored, in the C library's memory rather than the context's.
static rbar_status take_from_stb(rbar_context *context, orientation stored, rbar_image *image) {
    if (is_upright(stored) && !context->allocator.allocate)
        return RBAR_OK;
    rbar_image decoded = *image;
    const rbar_status status =
        rbar_image_create(context, stored.transpose ? decoded.height : decoded.width,
                          stored.transpose ? decoded.width : decoded.height, decoded.format, image);
    if (status == RBAR_OK)
        rbar_priv_copy_upright(&decoded, stored, image);
    rbar_image_destroy(&decoded);
    return status;
}

static rbar_status decode_first_frame(rbar_context *context, const void *bytes, size_t size,
                                      rbar_image *image) {
    animation_player player;
    rbar_status status = rbar_priv_player_open(context, bytes, size, &player);
    if (status == RBAR_OK)
        status = rbar_priv_player_step(context, &player);
    if (status == RBAR_OK) {
        *image = player.canvas;
        player.canvas = (rbar_image){0};
    }
    rbar_priv_player_close(&player);
    return status;
}

rbar_status rbar_image_decode(rbar_context *context, const void *bytes, size_t size,
                              rbar_image *image) {
    *image = (rbar_image){0};
    if (!bytes || size == 0)
        return FAIL(context, RBAR_INVALID, "the file is empty; expected a " ACCEPTED " image");
    if (size > INT_MAX)
        return FAIL(context, RBAR_LIMIT, "the file has %zu bytes; the limit is 2 GiB", size);
    if (starts_with(bytes, size, GIF_SIGNATURE))
        return decode_first_frame(context, bytes, size, image);
    const image_file file = {bytes, size, kind_of(bytes, size)};
    TRY(check_header(context, &file));

    const bool is_deep = file.kind == KIND_PNG && file.bytes[PNG_DEPTH] == 16;
    stb_failure failure;
    if (!rbar_priv_stb_load(bytes, (int)size, is_deep ? RBAR_RGBA16 : RBAR_RGBA8, image, &failure))
        return explain(context, file.kind, failure);
    settle_alpha(&file, image);
    return take_from_stb(context, orientation_of(&file), image);
}
