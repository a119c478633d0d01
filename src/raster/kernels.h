// The rasterizer's kernels, and the textures and images that they read. The kernels are written
// once, in kernels/, and each isa_*.c compiles them into a table of functions.
#ifndef RBAR_RASTER_KERNELS_H
#define RBAR_RASTER_KERNELS_H

#include "core/compiler.h"
#include "core/image.h"
#include "radialbar/texture.h"
#include "raster/triangle.h"

// A mipmap level. Texels are straight RGBA8, because premultiplying at 8 bits would lose a sprite's
// colours. A rim one texel wide repeats or wraps the edge, so that sampling needs no test for it.
typedef struct {
    uint32_t *texels; // texel (0, 0), inside the rim
    int width, height, stride;
} texture_level;

static inline uint32_t *level_row(const texture_level *level, int y) {
    return level->texels + (ptrdiff_t)y * level->stride;
}

#define MAX_TEXTURE_LEVELS 15 // RBAR_MAX_SIDE, halved down to 1

struct rbar_texture {
    rbar_filter filter;
    rbar_wrap wrap;
    bool is_opaque; // known to be, in every texel
    int level_count;
    texture_level levels[MAX_TEXTURE_LEVELS];
    uint32_t storage[];
};

// Evenly spaced taps along one side of a pixel's footprint.
typedef struct {
    int count;
    float du, dv; // from one to the next
} tap_line;

// Interpolation is affine, so one plan serves a whole triangle.
typedef struct {
    const rbar_texture *texture;
    const texture_level *level;
    tap_line across, down;
} sampling_plan;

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

typedef struct sample_buffer sample_buffer;

typedef struct {
    // Sets the batch's positions, and a set of its varyings.
    void (*interpolate)(pixel_batch *batch, const raster_triangle *triangle, unsigned varyings);
    // Sets the batch's colour from four planes of straight colour, which may be that colour's own.
    void (*set_color)(pixel_batch *batch, batch_plane *straight);
    // These sample a texture at two of the batch's planes.
    texture_kernel *set_to_texture, *multiply_by_texture;
    void (*blend)(const draw_surface *surface, pixel_batch *batch);
    flat_color (*flatten)(const draw_surface *surface, const float color[4]);
    // These two fast paths take the spans off the list.
    void (*blend_flat)(const draw_surface *surface, span_list *list, const flat_color *flat);
    // For an opaque triangle whose colours lie within 0..1.
    void (*store_gradient)(const draw_surface *surface, span_list *list,
                           const raster_triangle *triangle);
    void (*blend_image)(const draw_surface *surface, const placed_image *placed);
    // One bit for each of a pixel's 64 samples that lies inside the triangle.
    uint64_t (*sample_mask)(const raster_triangle *triangle, int x, int y);
    // Adds those to the masks of all pixels in a band, which lie in packed rows.
    void (*cover_samples)(const raster_triangle *triangle, rbar_rect band, uint64_t *masks);
    // Blends a premultiplied colour over the triangle's samples, and takes the spans off the list.
    void (*blend_flat_samples)(sample_buffer *samples, const raster_triangle *triangle,
                               span_list *list, const float color[4]);
    // Sets the batch's colour to the mean of each pixel's samples.
    void (*resolve)(const sample_buffer *samples, pixel_batch *batch);
    // Writes a row as RBAR_RGBA8.
    void (*read_row)(const rbar_image *image, int y, uint8_t *rgba);
    bool (*is_opaque_row)(const uint32_t *texels, int count);
    // Fills a level from the one before, apart from its rim.
    void (*halve)(const texture_level *full, const texture_level *half);
    // From a screen's format to four bytes of R, G, B, A. What is premultiplied stays so.
    void (*to_rgba)(const rbar_image *image, const rbar_image *rgba);
    void (*to_rgb565)(const rbar_image *rgba, const rbar_image *image);
} raster_kernels;

extern const raster_kernels rbar_priv_raster_portable, rbar_priv_raster_avx2;

#endif
