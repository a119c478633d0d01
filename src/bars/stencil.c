#include "bars/stencil.h"

#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "core/image.h"

enum {
    PLANE_PADDING = WIDEST_VECTOR,
    // A shorter solid stretch costs more as a run of its own than its pixels cost to shade.
    SHORTEST_SOLID = 8,
};

// Far below one level of 255, and far above the rounding where two pieces of a region meet.
#define NEGLIGIBLE 1e-4F

typedef struct {
    bar_stencil *stencil;
    float *rows[RIM_PLANES];
    int32_t run_room, rim_room;
} stencil_builder;

static bool is_visible(const stencil_builder *builder, int x) {
    return builder->rows[PLANE_COVER][x] >= NEGLIGIBLE;
}

static int end_of_solid(const stencil_builder *builder, int from, int end) {
    for (plane_id plane = 0; plane < RIM_PLANES && from < end; plane++) {
        const float *row = builder->rows[plane], solid = solid_value(plane);
        if (!row)
            continue;
        int x = from;
        while (x < end && fabsf(row[x] - solid) < NEGLIGIBLE)
            x++;
        end = x;
    }
    return end;
}

static bool starts_solid(const stencil_builder *builder, int x) {
    const int end = x + SHORTEST_SOLID;
    return end <= builder->stencil->area.width && end_of_solid(builder, x, end) == end;
}

// Makes room for all that one more row can add.
static bool reserve_row(stencil_builder *builder) {
    bar_stencil *stencil = builder->stencil;
    if (stencil->run_count + stencil->area.width > builder->run_room) {
        builder->run_room = stencil->run_count * 2 + stencil->area.width;
        stencil_run *runs = realloc(stencil->runs, (size_t)builder->run_room * sizeof *runs);
        if (!runs)
            return false;
        stencil->runs = runs;
    }
    if (stencil->rim_count + stencil->area.width <= builder->rim_room)
        return true;
    builder->rim_room = stencil->rim_count * 2 + stencil->area.width;
    const size_t size = (size_t)(builder->rim_room + PLANE_PADDING) * sizeof(float);
    for (plane_id plane = 0; plane < RIM_PLANES; plane++) {
        if (!builder->rows[plane])
            continue;
        float *values = realloc(stencil->planes[plane], size);
        if (!values)
            return false;
        stencil->planes[plane] = values;
    }
    return true;
}

static void add_run(stencil_builder *builder, int x, int count, bool solid) {
    bar_stencil *stencil = builder->stencil;
    stencil->runs[stencil->run_count++] =
        (stencil_run){stencil->area.x + x,  (int16_t)count, 0, solid ? SOLID : stencil->rim_count,
                      stencil->pixel_count, {0, 0}};
    stencil->pixel_count += count;
    if (solid)
        return;
    for (plane_id plane = 0; plane < RIM_PLANES; plane++) {
        if (!builder->rows[plane])
            continue;
        float *values = stencil->planes[plane] + stencil->rim_count;
        memcpy(values, builder->rows[plane] + x, (size_t)count * sizeof *values);
        memset(values + count, 0, PLANE_PADDING * sizeof *values);
    }
    stencil->rim_count += count;
}

static void add_row(stencil_builder *builder) {
    const int width = builder->stencil->area.width;
    for (int x = 0, end; x < width; x = end) {
        end = x + 1;
        if (!is_visible(builder, x))
            continue;
        const int limit = mini(x + MAX_RUN, width);
        const bool solid = starts_solid(builder, x);
        if (solid)
            end = end_of_solid(builder, x, limit);
        else
            while (end < limit && is_visible(builder, end) && !starts_solid(builder, end))
                end++;
        add_run(builder, x, end - x, solid);
    }
}

static bool add_rows(stencil_builder *builder, row_tracer *trace, void *source) {
    bar_stencil *stencil = builder->stencil;
    for (int row = 0; row < stencil->area.height; row++) {
        if (!reserve_row(builder))
            return false;
        trace(source, stencil->area.y + row, builder->rows);
        add_row(builder);
        stencil->row_starts[row + 1] = stencil->run_count;
    }
    return true;
}

rbar_status rbar_priv_stencil_trace(bar_stencil *stencil, rbar_context *context, rbar_rect area,
                                    unsigned rim_planes, row_tracer *trace, void *source) {
    *stencil = (bar_stencil){area, calloc((size_t)area.height + 1, sizeof(int32_t)), .runs = NULL};
    float *rows = malloc((size_t)area.width * RIM_PLANES * sizeof *rows);
    stencil_builder builder = {stencil, {[PLANE_COVER] = rows}, 0, 0};
    for (plane_id plane = 0; plane < RIM_PLANES && rows; plane++)
        if (rim_planes & 1U << plane)
            builder.rows[plane] = rows + (ptrdiff_t)plane * area.width;
    const bool done = stencil->row_starts && rows && add_rows(&builder, trace, source);
    free(rows);
    return done ? RBAR_OK : OUT_OF_MEMORY(context);
}

rbar_status rbar_priv_stencil_add_plane(bar_stencil *stencil, rbar_context *context,
                                        plane_id plane) {
    stencil->planes[plane] = calloc((size_t)stencil->pixel_count + PLANE_PADDING, sizeof(float));
    return stencil->planes[plane] ? RBAR_OK : OUT_OF_MEMORY(context);
}

rbar_status rbar_priv_stencil_add_image(bar_stencil *stencil, rbar_context *context, plane_id plane,
                                        const rbar_image *image) {
    TRY(rbar_priv_stencil_add_plane(stencil, context, plane));
    FOR_EACH_RUN (stencil, y, run) {
        const uint8_t *row = image_row(image, y - stencil->area.y);
        memcpy(stencil->planes[plane] + run->at, row + (ptrdiff_t)(run->x - stencil->area.x) * 4,
               (size_t)run->count * 4);
    }
    return RBAR_OK;
}

void rbar_priv_stencil_find_opaque(const bar_stencil *stencil, plane_id plane) {
    for (int32_t n = 0; n < stencil->run_count && stencil->planes[plane]; n++) {
        stencil_run *run = &stencil->runs[n];
        const uint8_t *pixels = (const uint8_t *)(stencil->planes[plane] + run->at);
        unsigned alpha = 255;
        for (int i = 0; i < run->count; i++)
            alpha &= pixels[4 * i + 3];
        run->opaque |= (uint16_t)((alpha == 255) << plane);
    }
}

void rbar_priv_stencil_destroy(bar_stencil *stencil) {
    free(stencil->row_starts);
    free(stencil->runs);
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        free(stencil->planes[plane]);
}
