#include "core/image.h"

#include "core/context.h"

static int overlap(int a, int a_length, int b, int b_length) {
    const int64_t length = min64((int64_t)a + a_length, (int64_t)b + b_length) - maxi(a, b);
    return (int)max64(length, 0);
}

rbar_rect rbar_priv_rect_intersect(rbar_rect a, rbar_rect b) {
    const rbar_rect both = {maxi(a.x, b.x), maxi(a.y, b.y), overlap(a.x, a.width, b.x, b.width),
                            overlap(a.y, a.height, b.y, b.height)};
    return rect_is_empty(both) ? (rbar_rect){0} : both;
}

rbar_rect rbar_priv_rect_union(rbar_rect a, rbar_rect b) {
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    const int left = mini(a.x, b.x), right = maxi(a.x + a.width, b.x + b.width);
    const int top = mini(a.y, b.y), bottom = maxi(a.y + a.height, b.y + b.height);
    return (rbar_rect){left, top, right - left, bottom - top};
}

rbar_status rbar_priv_check_size(rbar_context *context, const char *what, double width,
                                 double height) {
    if (!(width >= 1 && height >= 1))
        return FAIL(context, RBAR_INVALID, "%s is %.0fx%.0f, and needs at least one pixel", what,
                    width, height);
    if (width > RBAR_MAX_SIDE || height > RBAR_MAX_SIDE)
        return FAIL(context, RBAR_LIMIT, "%s is %.0fx%.0f; the limit is %d pixels a side", what,
                    width, height, RBAR_MAX_SIDE);
    if (width * height > RBAR_MAX_PIXELS)
        return FAIL(context, RBAR_LIMIT, "%s is %.0fx%.0f; the limit is %ld (2^26) pixels in all",
                    what, width, height, RBAR_MAX_PIXELS);
    return RBAR_OK;
}

static rbar_status check_format(rbar_context *context, const char *what, rbar_format format) {
    if ((unsigned)format > RBAR_RGB565)
        return FAIL(context, RBAR_INVALID, "%s has an unknown pixel format", what);
    return RBAR_OK;
}

rbar_status rbar_priv_check_image(rbar_context *context, const char *what,
                                  const rbar_image *image) {
    if (!image->pixels || image->width < 1 || image->height < 1)
        return FAIL(context, RBAR_INVALID, "%s has no pixels", what);
    TRY(check_format(context, what, image->format));
    const int64_t row_size = (int64_t)image->width * pixel_size(image->format);
    if (image->stride != 0 && image->stride < row_size && image->stride > -row_size)
        return FAIL(context, RBAR_INVALID, "%s has a stride shorter than a row; it counts bytes",
                    what);
    return RBAR_OK;
}

rbar_status rbar_image_create(rbar_context *context, int width, int height, rbar_format format,
                              rbar_image *image) {
    *image = (rbar_image){0};
    TRY(rbar_priv_check_size(context, "the image", width, height));
    TRY(check_format(context, "the image", format));
    const ptrdiff_t stride = (ptrdiff_t)width * pixel_size(format);
    void *pixels = rbar_priv_allocate_zeros(context, (size_t)height, (size_t)stride);
    if (!pixels)
        return OUT_OF_MEMORY(context);
    *image = (rbar_image){pixels, width, height, stride, format};
    return RBAR_OK;
}

void rbar_image_destroy(rbar_image *image) {
    if (!image)
        return;
    rbar_priv_release(image->pixels);
    *image = (rbar_image){0};
}

rbar_status rbar_image_crop(rbar_context *context, const rbar_image *image, rbar_rect part,
                            rbar_image *cropped) {
    TRY(rbar_priv_check_image(context, "the image", image));
    if (rect_is_empty(part))
        return FAIL(context, RBAR_INVALID, "the region %d,%d,%d,%d is empty", part.x, part.y,
                    part.width, part.height);
    if (part.x < 0 || part.y < 0 || part.width > image->width - part.x ||
        part.height > image->height - part.y)
        return FAIL(context, RBAR_INVALID, "the region %d,%d,%d,%d reaches outside the %dx%d image",
                    part.x, part.y, part.width, part.height, image->width, image->height);
    uint8_t *corner = image_row(image, part.y) + (ptrdiff_t)part.x * pixel_size(image->format);
    *cropped = (rbar_image){corner, part.width, part.height, image_stride(image), image->format};
    return RBAR_OK;
}
