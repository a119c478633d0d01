// Compiles every kernel, as the table that KERNEL_TABLE names.
#include "raster/kernels.h"
#include "raster/kernels/blend.h"
#include "raster/kernels/blend_image.h"
#include "raster/kernels/sample_mask.h"
#include "raster/kernels/shade.h"

const raster_kernels KERNEL_TABLE = {
    .interpolate = interpolate,
    .set_color = set_color,
    .set_to_texture = set_to_texture,
    .multiply_by_texture = multiply_by_texture,
    .store_gradient = store_gradient,
    .blend = blend,
    .flatten = flatten,
    .blend_flat = blend_flat,
    .blend_image = blend_image,
    .sample_mask = sample_mask,
    .cover_samples = cover_samples,
};
