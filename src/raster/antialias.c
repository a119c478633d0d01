// Anti-aliased drawing, one band of rows at a time.
//
// First the pixels that an open edge passes through are marked. In any other pixel, all samples
// lie under the same layers as the centre, so it is drawn exactly as without anti-aliasing. Marked
// pixels collect 64 samples from all triangles, and reach the surface once, at the band's end.
#include "core/context.h"
#include "core/image.h"
#include "raster/draw.h"
#include "raster/schedule.h"

// The edge that has inside it every pixel with a sample inside `edge`.
static edge_function widened(edge_function edge) {
    edge.c += edge_spread(&edge);
    return edge;
}

static edge_function opposite(edge_function edge) {
    return (edge_function){-edge.a, -edge.b, -edge.c - 1};
}

static void mark_edge(sample_buffer *samples, const raster_triangle *triangle, int edge) {
    const fixed_point ends[2] = {triangle->corners[edge], triangle->corners[next_corner(edge)]};
    const rbar_rect area =
        rbar_priv_rect_intersect(rbar_priv_pixel_bounds(ends, 2, SAMPLE_REACH), samples->band);
    if (rect_is_empty(area))
        return;
    const edge_function side = triangle->edges[edge];
    const edge_function inward = widened(side), outward = widened(opposite(side));
    span_scan crossed =
        side.a > 0 ? scan_between(&inward, &outward, area) : scan_between(&outward, &inward, area);
    for (int y = area.y; y < area.y + area.height; y++)
        rbar_priv_samples_mark(samples, y, scan_next(&crossed));
}

static void draw_row(span_pipeline *whole, span_pipeline *partial, int y, row_span touched,
                     row_span centred) {
    while (touched.from < touched.to) {
        const int x = first_marked(partial->samples, y, touched);
        pipeline_span(whole, y, (row_span){maxi(touched.from, centred.from), mini(x, centred.to)});
        if (x == touched.to)
            return;
        partial->mask = partial->kernels->sample_mask(partial->triangle, x, y);
        if (partial->mask) {
            pipeline_span(partial, y, (row_span){x, x + 1});
            rbar_priv_pipeline_split(partial);
        }
        touched.from = x + 1;
    }
}

static void draw_triangle(span_pipeline *whole, span_pipeline *partial, raster_triangle *triangle) {
    const rbar_rect area = rbar_priv_rect_intersect(
        rbar_priv_pixel_bounds(triangle->corners, 3, SAMPLE_REACH), partial->samples->band);
    const rbar_rect rows = rbar_priv_pixel_bounds(triangle->corners, 3, 0);
    const edge_function *edges = triangle->edges;
    const edge_function outer[3] = {widened(edges[0]), widened(edges[1]), widened(edges[2])};
    span_scan touched = scan_triangle(triangle, outer, area);
    span_scan centres = scan_triangle(triangle, edges, area);

    rbar_priv_pipeline_begin(whole, triangle);
    partial->triangle = triangle;
    partial->varyings = whole->varyings;
    for (int y = area.y; y < area.y + area.height; y++) {
        const row_span centred = scan_next(&centres);
        const bool has_centres = y >= rows.y && y < rows.y + rows.height;
        draw_row(whole, partial, y, scan_next(&touched), has_centres ? centred : (row_span){0});
    }
    pipeline_flush(whole);
    pipeline_flush(partial);
}

typedef struct {
    span_shader base;
    const sample_buffer *samples;
} resolve_shader;

static void shade_resolved(span_shader *shader, span_pipeline *pipeline) {
    pixel_batch *batch = &pipeline->batch;
    for (int i = 0; i < batch->run_count; i++) {
        float color[4];
        rbar_priv_samples_resolve(((resolve_shader *)shader)->samples, batch->runs[i].x,
                                  batch->runs[i].y, color);
        for (int c = 0; c < 4; c++)
            batch->color[c][i] = color[c];
    }
}

static void resolve_band(span_pipeline *pipeline, const sample_buffer *samples) {
    span_shader *mesh_shader = pipeline->shader;
    resolve_shader resolve = {{.shade = shade_resolved}, samples};
    pipeline->shader = &resolve.base;
    const rbar_rect band = samples->band;
    for (int y = band.y; y < band.y + band.height; y++) {
        row_span rest = {band.x, band.x + band.width};
        while ((rest.from = first_marked(samples, y, rest)) < rest.to)
            pipeline_queue(pipeline, (pixel_run){rest.from++, y, 1, NULL});
    }
    pipeline_flush(pipeline);
    pipeline->shader = mesh_shader;
}

static void draw_band(const band_schedule *schedule, const rbar_mesh *mesh, span_pipeline *whole,
                      span_pipeline *partial) {
    const scheduled_triangle *entries = schedule->triangles;
    raster_triangle triangle;
    for (int32_t n = schedule->active; n != NO_TRIANGLE; n = entries[n].next) {
        rbar_priv_triangle_setup(&triangle, mesh, (size_t)n);
        for (unsigned open = entries[n].open_edges; open; open &= open - 1)
            mark_edge(partial->samples, &triangle, __builtin_ctz(open));
    }
    for (int32_t n = schedule->active; n != NO_TRIANGLE; n = entries[n].next) {
        rbar_priv_triangle_setup(&triangle, mesh, (size_t)n);
        draw_triangle(whole, partial, &triangle);
    }
    resolve_band(whole, partial->samples);
}

rbar_status rbar_priv_draw_antialiased(rbar_context *context, const rbar_mesh *mesh,
                                       span_pipeline *whole, span_pipeline *partial) {
    band_schedule schedule;
    TRY(rbar_priv_schedule_create(&schedule, context, mesh, whole->surface.clip));
    while (rbar_priv_schedule_advance(&schedule)) {
        sample_buffer samples;
        TRY(rbar_priv_samples_begin(&samples, context, schedule.band));
        partial->samples = &samples;
        draw_band(&schedule, mesh, whole, partial);
        partial->samples = NULL;
        if (samples.out_of_memory)
            return OUT_OF_MEMORY(context);
    }
    return RBAR_OK;
}
