#include "raster/coverage.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "raster/kernels.h"
#include "raster/scan.h"
#include "raster/schedule.h"

// Without anti-aliasing, a pixel's centre stands for all its samples.
static void cover_centres(const raster_triangle *triangle, rbar_rect band, uint64_t *masks) {
    const rbar_rect area =
        rbar_priv_rect_intersect(rbar_priv_pixel_bounds(triangle->corners, 3, 0), band);
    if (rect_is_empty(area))
        return;
    span_scan centres = scan_triangle(triangle, triangle->edges, area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (row_span span = scan_next(&centres); span.from < span.to; span.from++)
            masks[(y - band.y) * band.width + span.from - band.x] = UINT64_MAX;
}

rbar_status rbar_priv_mesh_coverage(rbar_context *context, const rbar_mesh *mesh, rbar_rect area,
                                    uint8_t *coverage) {
    const raster_kernels *kernels = KERNELS_FOR(context->isa, rbar_priv_raster);
    const int rows = mini(maxi(SAMPLE_BAND_PIXELS / area.width, 1), area.height),
              bottom = area.y + area.height;
    uint64_t *masks =
        rbar_priv_scratch(context, SCRATCH_PATCHES, (size_t)(rows * area.width) * sizeof *masks);
    if (!masks)
        return OUT_OF_MEMORY(context);
    for (int y = area.y; y < bottom; y += rows) {
        const rbar_rect band = {area.x, y, area.width, mini(rows, bottom - y)};
        const int count = band.width * band.height;
        memset(masks, 0, (size_t)count * sizeof *masks);
        raster_triangle triangle;
        for (size_t n = 0, triangles = rbar_priv_triangle_count(mesh); n < triangles; n++)
            if (rbar_priv_triangle_setup(&triangle, mesh, n))
                (mesh->no_aa ? cover_centres : kernels->cover_samples)(&triangle, band, masks);
        for (int i = 0; i < count; i++)
            *coverage++ =
                masks[i] ? (uint8_t)((__builtin_popcountll(masks[i]) * 255 + 32) / 64) : 0;
    }
    return RBAR_OK;
}
