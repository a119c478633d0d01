#include "raster/formats.h"

#include "core/context.h"
#include "core/image.h"
#include "raster/texels/kernels.h"

rbar_status rbar_priv_copy_as_rgba(rbar_context *context, const rbar_image *image,
                                   rbar_image *copy) {
    const size_t size = (size_t)image->width * (size_t)image->height * 4;
    *copy = (rbar_image){rbar_priv_allocate(context, size), image->width, image->height, 0,
                         is_premultiplied(image->format) ? RBAR_RGBA8_PREMUL : RBAR_RGBA8};
    if (!copy->pixels)
        return OUT_OF_MEMORY(context);
    KERNELS_FOR(context->isa, rbar_priv_texels)->to_rgba(image, copy);
    return RBAR_OK;
}
