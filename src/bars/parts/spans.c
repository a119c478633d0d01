#include "bars/parts/spans.h"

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
    bar_spans *spans;
    float *rows[EDGE_PLANES];
    int32_t run_room, edge_room;
} spans_builder;

static bool is_visible(const spans_builder *builder, int x) {
    return builder->rows[PLANE_COVER][x] >= NEGLIGIBLE;
}

static int end_of_solid(const spans_builder *builder, int from, int end) {
    for (plane_id plane = 0; plane < EDGE_PLANES && from < end; plane++) {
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

static bool starts_solid(const spans_builder *builder, int x) {
    const int end = x + SHORTEST_SOLID;
    return end <= builder->spans->area.width && end_of_solid(builder, x, end) == end;
}

// Makes room for all that one more row can add.
static bool reserve_row(spans_builder *builder) {
    bar_spans *spans = builder->spans;
    if (spans->run_count + spans->area.width > builder->run_room) {
        builder->run_room = spans->run_count * 2 + spans->area.width;
        bar_run *runs = realloc(spans->runs, (size_t)builder->run_room * sizeof *runs);
        if (!runs)
            return false;
        spans->runs = runs;
    }
    if (spans->edge_count + spans->area.width <= builder->edge_room)
        return true;
    builder->edge_room = spans->edge_count * 2 + spans->area.width;
    const size_t size = (size_t)(builder->edge_room + PLANE_PADDING) * sizeof(float);
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!builder->rows[plane])
            continue;
        float *values = realloc(spans->planes[plane], size);
        if (!values)
            return false;
        spans->planes[plane] = values;
    }
    return true;
}

static void add_run(spans_builder *builder, int x, int count, bool solid) {
    bar_spans *spans = builder->spans;
    spans->runs[spans->run_count++] =
        (bar_run){spans->area.x + x,  (int16_t)count, 0, solid ? SOLID : spans->edge_count,
                  spans->pixel_count, {0, 0}};
    spans->pixel_count += count;
    if (solid)
        return;
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!builder->rows[plane])
            continue;
        float *values = spans->planes[plane] + spans->edge_count;
        memcpy(values, builder->rows[plane] + x, (size_t)count * sizeof *values);
        memset(values + count, 0, PLANE_PADDING * sizeof *values);
    }
    spans->edge_count += count;
}

static void add_row(spans_builder *builder) {
    const int width = builder->spans->area.width;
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

static bool add_rows(spans_builder *builder, row_tracer *trace, void *source) {
    bar_spans *spans = builder->spans;
    for (int row = 0; row < spans->area.height; row++) {
        if (!reserve_row(builder))
            return false;
        trace(source, spans->area.y + row, builder->rows);
        add_row(builder);
        spans->row_starts[row + 1] = spans->run_count;
    }
    return true;
}

rbar_status rbar_priv_spans_trace(bar_spans *spans, rbar_context *context, rbar_rect area,
                                  unsigned edge_planes, row_tracer *trace, void *source) {
    *spans = (bar_spans){area, calloc((size_t)area.height + 1, sizeof(int32_t)), .runs = NULL};
    float *rows = malloc((size_t)area.width * EDGE_PLANES * sizeof *rows);
    spans_builder builder = {spans, {[PLANE_COVER] = rows}, 0, 0};
    for (plane_id plane = 0; plane < EDGE_PLANES && rows; plane++)
        if (edge_planes & 1U << plane)
            builder.rows[plane] = rows + (ptrdiff_t)plane * area.width;
    const bool done = spans->row_starts && rows && add_rows(&builder, trace, source);
    free(rows);
    return done ? RBAR_OK : OUT_OF_MEMORY(context);
}

rbar_status rbar_priv_spans_add_plane(bar_spans *spans, rbar_context *context, plane_id plane) {
    spans->planes[plane] = calloc((size_t)spans->pixel_count + PLANE_PADDING, sizeof(float));
    return spans->planes[plane] ? RBAR_OK : OUT_OF_MEMORY(context);
}

rbar_status rbar_priv_spans_add_image(bar_spans *spans, rbar_context *context, plane_id plane,
                                      const rbar_image *image) {
    TRY(rbar_priv_spans_add_plane(spans, context, plane));
    FOR_EACH_RUN (spans, y, run) {
        const uint8_t *row = image_row(image, y - spans->area.y);
        memcpy(spans->planes[plane] + run->at, row + (ptrdiff_t)(run->x - spans->area.x) * 4,
               (size_t)run->count * 4);
    }
    return RBAR_OK;
}

void rbar_priv_spans_find_opaque(const bar_spans *spans, plane_id plane) {
    for (int32_t n = 0; n < spans->run_count && spans->planes[plane]; n++) {
        bar_run *run = &spans->runs[n];
        const uint8_t *pixels = (const uint8_t *)(spans->planes[plane] + run->at);
        unsigned alpha = 255;
        for (int i = 0; i < run->count; i++)
            alpha &= pixels[4 * i + 3];
        run->opaque |= (uint16_t)((alpha == 255) << plane);
    }
}

void rbar_priv_spans_destroy(bar_spans *spans) {
    free(spans->row_starts);
    free(spans->runs);
    for (plane_id plane = 0; plane < PLANE_COUNT; plane++)
        free(spans->planes[plane]);
}
