#include "raster/needs.h"

#include "core/context.h"
#include "raster/samples.h"
#include "raster/schedule.h"

static double open_length(const raster_triangle *triangle, unsigned open_edges) {
    double length = 0;
    for (int edge = 0; edge < 3; edge++) {
        const rbar_vertex *from = triangle->vertices[edge],
                          *to = triangle->vertices[next_corner(edge)];
        if (open_edges >> edge & 1)
            length += vec2_length((vec2){to->x - from->x, to->y - from->y});
    }
    return length;
}

rbar_status rbar_priv_add_needs(rbar_context *context, const rbar_mesh *mesh, mesh_needs *needs) {
    const size_t count = rbar_priv_triangle_count(mesh);
    raise_needs(needs, (mesh_needs){count, .listed = mesh->indices ? 0 : count});
    if (mesh->no_aa || count == 0)
        return RBAR_OK;
    band_schedule schedule;
    TRY(rbar_priv_schedule_create(&schedule, context, mesh, (rbar_rect){0}));
    double length = 0;
    raster_triangle triangle;
    for (size_t n = 0; n < count; n++)
        if (rbar_priv_triangle_setup(&triangle, mesh, n))
            length += open_length(&triangle, schedule.triangles[n].open_edges);
    raise_needs(needs, (mesh_needs){.open_length = length});
    return RBAR_OK;
}

// An edge crosses up to √2 pixels for each pixel of its length, and each corner adds a few patches.
rbar_status rbar_priv_reserve_needs(rbar_context *context, mesh_needs needs, rbar_rect bounds) {
    const size_t rows = (size_t)bounds.height + 1;
    const size_t band =
        (size_t)mind((double)bounds.width * bounds.height, maxi(SAMPLE_BAND_PIXELS, bounds.width));
    const double patches =
        mind(1.5 * needs.open_length + 4.0 * (double)needs.triangles, 2.0 * (double)band) + 256;
    const struct {
        scratch_slot slot;
        size_t size;
    } rooms[] = {
        {SCRATCH_VERTICES, 3 * needs.listed * sizeof(rbar_vertex)},
        {SCRATCH_SCHEDULE, needs.triangles * sizeof(scheduled_triangle)},
        {SCRATCH_ARRIVALS, rows * sizeof(int32_t)},
        {SCRATCH_MARKS, band / 8 + rows * sizeof(uint64_t)},
        {SCRATCH_PIXEL_HEADS, band * sizeof(uint32_t)},
        {SCRATCH_PATCHES, (size_t)patches * sizeof(sample_patch)},
    };
    for (size_t n = 0; n < (needs.open_length > 0 ? COUNT_OF(rooms) : 1); n++)
        if (!rbar_priv_scratch(context, rooms[n].slot, rooms[n].size))
            return OUT_OF_MEMORY(context);
    return RBAR_OK;
}
