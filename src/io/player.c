#include "io/player.h"

#include <limits.h>

#include "core/context.h"
#include "core/image.h"
#include "core/memory.h"
#include "io/apng_frames.h"
#include "io/gif_frames.h"
#include "io/stb_read.h"

static bool is_gif(const void *bytes, size_t size) {
    return size >= strlen(GIF_SIGNATURE) &&
           memcmp(bytes, GIF_SIGNATURE, strlen(GIF_SIGNATURE)) == 0;
}

bool rbar_priv_is_playable(const void *bytes, size_t size) {
    return size <= INT_MAX && (is_gif(bytes, size) || rbar_priv_is_apng(bytes, size));
}

rbar_status rbar_priv_player_open(rbar_context *context, const void *bytes, size_t size,
                                  animation_player *player) {
    *player = (animation_player){0};
    animated_file *file = &player->file;
    TRY(is_gif(bytes, size) ? rbar_priv_gif_open(context, bytes, size, file)
                            : rbar_priv_apng_open(context, bytes, size, file));
    return rbar_image_create(context, file->width, file->height, file->format, &player->canvas);
}

// The part of the canvas that the shown frame lies on. That of a GIF may stick out, or be empty.
static rbar_image part_shown(const animation_player *player) {
    const rbar_image *canvas = &player->canvas;
    const rbar_rect part = rbar_priv_rect_intersect(
        player->shown.place, (rbar_rect){0, 0, canvas->width, canvas->height});
    return (rbar_image){image_row(canvas, part.y) + (ptrdiff_t)part.x * pixel_size(canvas->format),
                        part.width, part.height, image_stride(canvas), canvas->format};
}

static size_t row_size(const rbar_image *image) {
    return (size_t)image->width * (size_t)pixel_size(image->format);
}

static void copy_onto(const rbar_image *to, const rbar_image *from) {
    for (int y = 0; y < to->height; y++)
        memcpy(image_row(to, y), image_row(from, y), row_size(to));
}

static void dispose(animation_player *player) {
    const rbar_image part = part_shown(player);
    for (int y = 0; player->shown.disposal == DISPOSE_CLEAR && y < part.height; y++)
        memset(image_row(&part, y), 0, row_size(&part));
    if (player->covered.pixels)
        copy_onto(&part, &player->covered);
    rbar_image_destroy(&player->covered);
}

// Stores `weighted / weight`, a level at 16 bits, rounded once.
static void write_channel(const rbar_image *image, int x, int y, int channel, int64_t weighted,
                          int64_t weight) {
    uint8_t *pixel = image_row(image, y) + (ptrdiff_t)x * pixel_size(image->format);
    const int64_t divisor = image->format == RBAR_RGBA16 ? weight : weight * 257;
    const uint16_t level = (uint16_t)((weighted + divisor / 2) / divisor);
    if (image->format == RBAR_RGBA16)
        memcpy(pixel + (size_t)channel * sizeof level, &level, sizeof level);
    else
        pixel[channel] = (uint8_t)level;
}

static void blend_pixel(const rbar_image *to, const rbar_image *from, int x, int y) {
    const int64_t alpha = read_alpha(from, x, y), top = alpha * UINT16_MAX;
    const int64_t bottom = read_alpha(to, x, y) * (UINT16_MAX - alpha);
    for (int c = 0; c < 3; c++)
        write_channel(to, x, y, c,
                      top * read_channel(from, x, y, c) + bottom * read_channel(to, x, y, c),
                      top + bottom);
    write_channel(to, x, y, 3, top + bottom, UINT16_MAX);
}

static void blend_onto(const rbar_image *to, const rbar_image *from) {
    const size_t size = (size_t)pixel_size(to->format);
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            const int alpha = read_alpha(from, x, y);
            if (alpha == UINT16_MAX)
                memcpy(image_row(to, y) + (size_t)x * size, image_row(from, y) + (size_t)x * size,
                       size);
            else if (alpha > 0)
                blend_pixel(to, from, x, y);
        }
    }
}

static rbar_status decode_still(rbar_context *context, const animated_file *file,
                                const stored_frame *frame, rbar_image *picture) {
    stb_failure failure;
    TRY(rbar_priv_check_size(context, "a frame", frame->place.width, frame->place.height));
    if (rbar_priv_stb_load(frame->still, (int)frame->still_size, file->format, picture, &failure))
        return RBAR_OK;
    if (failure.out_of_memory)
        return OUT_OF_MEMORY(context);
    return FAIL(context, RBAR_INVALID, "the %s file is damaged (%s)", file->type, failure.reason);
}

static rbar_status lay_frame(rbar_context *context, animation_player *player) {
    const rbar_image part = part_shown(player);
    if (part.width == 0)
        return RBAR_OK;
    if (player->shown.disposal == DISPOSE_RESTORE) {
        TRY(rbar_image_create(context, part.width, part.height, part.format, &player->covered));
        copy_onto(&player->covered, &part);
    }
    rbar_image picture;
    TRY(decode_still(context, &player->file, &player->shown, &picture));
    (player->shown.blends ? blend_onto : copy_onto)(&part, &picture);
    rbar_image_destroy(&picture);
    return RBAR_OK;
}

rbar_status rbar_priv_player_step(rbar_context *context, animation_player *player) {
    dispose(player);
    rbar_status status = player->file.cut_frame(context, &player->file, &player->shown);
    if (status == RBAR_OK)
        status = lay_frame(context, player);
    rbar_priv_release(player->shown.still);
    player->shown.still = NULL;
    return status;
}

void rbar_priv_player_close(animation_player *player) {
    rbar_image_destroy(&player->canvas);
    rbar_image_destroy(&player->covered);
}
