#include "raster/surface.h"

#include "core/context.h"
#include "core/image.h"

// On opaque pixels, both kinds of blending give the same colours. The premultiplied kind gets them
// without a look at the alpha behind, so it serves where there is none.
static pixel_layout layout_of(rbar_format format) {
    return (pixel_layout){.premultiplied = is_premultiplied(format) || !has_alpha(format),
                          .blue_first = !is_rgba(format)};
}

static int origin_of_reach(int origin) {
    return (int)max64((int64_t)origin - RBAR_MAX_COORDINATE, INT32_MIN);
}

rbar_status rbar_priv_open_surface(rbar_context *context, const rbar_target *target,
                                   draw_surface *surface) {
    const rbar_image *image = &target->image;
    TRY(rbar_priv_check_image(context, "the target", image));
    if (image->format == RBAR_RGBA16)
        return FAIL(context, RBAR_INVALID,
                    "the target must have 8 bits a channel, or be RBAR_RGB565");

    // Only pixels within the coordinate limit can be drawn, and for those nothing overflows.
    const rbar_rect reach = {origin_of_reach(target->x), origin_of_reach(target->y),
                             2 * RBAR_MAX_COORDINATE, 2 * RBAR_MAX_COORDINATE};
    rbar_rect clip =
        rbar_priv_rect_intersect((rbar_rect){0, 0, image->width, image->height}, reach);
    if (target->clip)
        clip = rbar_priv_rect_intersect(clip, *target->clip);
    *surface = (draw_surface){
        .corner = image_row(image, clip.y) + (ptrdiff_t)clip.x * pixel_size(image->format),
        .stride = image_stride(image),
        .layout = layout_of(image->format),
    };
    if (!rect_is_empty(clip))
        surface->clip =
            (rbar_rect){clip.x - target->x, clip.y - target->y, clip.width, clip.height};
    return RBAR_OK;
}
