// The rasterizer's kernels. They are written once, in kernels/, and each isa_*.c compiles them
// into one of these tables.
#ifndef RBAR_RASTER_KERNELS_H
#define RBAR_RASTER_KERNELS_H

#include "core/image.h"
#include "core/isa.h"
#include "raster/texture.h"
#include "raster/triangle.h"

typedef void texture_kernel(pixel_batch *batch, const sampling_plan *plan, const float *u,
                            const float *v);

// An RBAR_RGBA8 or RBAR_RGBA8_PREMUL image that lies on whole pixels of the drawing.
typedef struct {
    rbar_image image;
    rbar_rect area;
    float opacity;
} placed_image;

static inline uint8_t *placed_pixel(const placed_image *placed, int x, int y) {
    return image_row(&placed->image, y - placed->area.y) + (ptrdiff_t)(x - placed->area.x) * 4;
}

typedef struct {
    // Sets the batch's positions, and a set of its varyings.
    void (*interpolate)(pixel_batch *batch, const raster_triangle *triangle, unsigned varyings);
    // Sets the batch's colour from four planes of straight colour, which may be that colour's own.
    void (*set_color)(pixel_batch *batch, batch_plane *straight);
    // These sample a texture at two of the batch's planes.
    texture_kernel *set_to_texture, *multiply_by_texture;
    void (*blend)(const draw_surface *surface, pixel_batch *batch);
    flat_color (*flatten)(const draw_surface *surface, const float color[4]);
    // These two short cuts take the spans off the list.
    void (*blend_flat)(const draw_surface *surface, span_list *list, const flat_color *flat);
    // For an opaque triangle whose colours lie within 0..1.
    void (*store_gradient)(const draw_surface *surface, span_list *list,
                           const raster_triangle *triangle);
    void (*blend_image)(const draw_surface *surface, const placed_image *placed);
    // One bit for each of a pixel's 64 samples that lies inside the triangle.
    uint64_t (*sample_mask)(const raster_triangle *triangle, int x, int y);
    // Adds those to the masks of all pixels in a band, which lie in packed rows.
    void (*cover_samples)(const raster_triangle *triangle, rbar_rect band, uint64_t *masks);
} raster_kernels;

extern const raster_kernels rbar_priv_raster_portable, rbar_priv_raster_avx2;

#endif
