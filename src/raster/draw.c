#include "raster/draw.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"

static int origin_of_reach(int origin) {
    return (int)max64((int64_t)origin - RBAR_MAX_COORDINATE, INT32_MIN);
}

rbar_status rbar_priv_open_surface(rbar_context *context, const rbar_target *target,
                                   draw_surface *surface) {
    const rbar_image *image = &target->image;
    TRY(rbar_priv_check_image(context, "the target", image));
    if (image->format == RBAR_RGBA16)
        return FAIL(context, RBAR_INVALID, "the target must have 8 bits a channel");

    // Only pixels within the coordinate limit can be drawn, and for those nothing overflows.
    const rbar_rect reach = {origin_of_reach(target->x), origin_of_reach(target->y),
                             2 * RBAR_MAX_COORDINATE, 2 * RBAR_MAX_COORDINATE};
    rbar_rect clip =
        rbar_priv_rect_intersect((rbar_rect){0, 0, image->width, image->height}, reach);
    if (target->clip)
        clip = rbar_priv_rect_intersect(clip, *target->clip);
    *surface = (draw_surface){
        .corner = image_row(image, clip.y) + (ptrdiff_t)clip.x * 4,
        .stride = image_stride(image),
        .premultiplied = image->format == RBAR_RGBA8_PREMUL,
    };
    if (!rect_is_empty(clip))
        surface->clip =
            (rbar_rect){clip.x - target->x, clip.y - target->y, clip.width, clip.height};
    return RBAR_OK;
}

static rbar_rect visible_bounds(const span_pipeline *pipeline, const raster_triangle *triangle) {
    return rbar_priv_rect_intersect(rbar_priv_pixel_bounds(triangle->corners, 3, 0),
                                    pipeline->surface.clip);
}

static void draw_hard_edged(span_pipeline *pipeline, raster_triangle *triangle) {
    const rbar_rect area = visible_bounds(pipeline, triangle);
    if (rect_is_empty(area))
        return;
    rbar_priv_pipeline_begin(pipeline, triangle);
    span_scan centres = scan_triangle(triangle, triangle->edges, area);
    for (int y = area.y; y < area.y + area.height; y++)
        pipeline_span(pipeline, y, scan_next(&centres));
    pipeline_flush(pipeline);
}

// The corner at which a triangle has a level and an upright edge, or -1.
static int square_corner(const raster_triangle *triangle) {
    for (int corner = 0; corner < 3; corner++) {
        const edge_function in = triangle->edges[(corner + 2) % 3], out = triangle->edges[corner];
        if ((in.a == 0 && out.b == 0) || (in.b == 0 && out.a == 0))
            return corner;
    }
    return -1;
}

// Whether two triangles are the halves of an upright rectangle. By the top-left rule, they then
// cover exactly the pixels of their bounds.
static bool is_rectangle(const raster_triangle halves[2]) {
    const int first = square_corner(&halves[0]), second = square_corner(&halves[1]);
    if (first < 0 || second < 0)
        return false;
    const fixed_point *a = halves[0].corners, *b = halves[1].corners;
    return memcmp(&a[(first + 1) % 3], &b[(second + 2) % 3], sizeof *a) == 0 &&
           memcmp(&a[(first + 2) % 3], &b[(second + 1) % 3], sizeof *a) == 0;
}

// Draws a quad as one span for each row, if neither the pixels nor the shader can tell.
static bool draw_as_rectangle(span_pipeline *pipeline, const rbar_mesh *mesh) {
    raster_triangle halves[2];
    if (!pipeline->shader->ignores_triangles || pipeline->plain_path ||
        rbar_priv_triangle_count(mesh) != 2 || !rbar_priv_triangle_setup(&halves[0], mesh, 0) ||
        !rbar_priv_triangle_setup(&halves[1], mesh, 1) || !is_rectangle(halves))
        return false;
    const rbar_rect area = visible_bounds(pipeline, &halves[0]);
    rbar_priv_pipeline_begin(pipeline, &halves[0]);
    for (int y = area.y; y < area.y + area.height; y++)
        pipeline_span(pipeline, y, (row_span){area.x, area.x + area.width});
    pipeline_flush(pipeline);
    return true;
}

rbar_status rbar_priv_draw(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh,
                           span_shader *shader) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    span_pipeline *pipelines =
        rbar_priv_aligned_scratch(context, SCRATCH_PIPELINES, 2 * sizeof *pipelines);
    if (!pipelines)
        return OUT_OF_MEMORY(context);
    for (span_pipeline *pipeline = pipelines; pipeline < pipelines + 2; pipeline++) {
        pipeline->batch.count = pipeline->batch.run_count = pipeline->pending.count = 0;
        pipeline->kernels = KERNELS_FOR(context->isa, rbar_priv_raster);
        pipeline->surface = surface;
        pipeline->shader = shader;
        pipeline->samples = NULL;
        pipeline->plain_path = context->plain_path;
    }
    if (!mesh->no_aa)
        return rbar_priv_draw_antialiased(context, mesh, &pipelines[0], &pipelines[1]);

    if (draw_as_rectangle(&pipelines[0], mesh))
        return RBAR_OK;
    raster_triangle triangle;
    for (size_t n = 0, count = rbar_priv_triangle_count(mesh); n < count; n++)
        if (rbar_priv_triangle_setup(&triangle, mesh, n))
            draw_hard_edged(&pipelines[0], &triangle);
    return RBAR_OK;
}
