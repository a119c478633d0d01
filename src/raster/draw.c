#include "raster/draw.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "raster/layer.h"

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

typedef struct {
    const rbar_mesh *mesh;
    span_shader *shader;
} shaded_mesh;

static span_pipeline *two_pipelines(rbar_context *context) {
    return rbar_priv_aligned_scratch(context, SCRATCH_PIPELINES, 2 * sizeof(span_pipeline));
}

rbar_status rbar_priv_reserve_pipelines(rbar_context *context) {
    return two_pipelines(context) ? RBAR_OK : OUT_OF_MEMORY(context);
}

static rbar_status draw_mesh(rbar_context *context, const rbar_target *target, const void *what) {
    const shaded_mesh *shaded = what;
    const rbar_mesh *mesh = shaded->mesh;
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    span_pipeline *pipelines = two_pipelines(context);
    if (!pipelines)
        return OUT_OF_MEMORY(context);
    for (span_pipeline *pipeline = pipelines; pipeline < pipelines + 2; pipeline++) {
        pipeline->batch.count = pipeline->batch.run_count = pipeline->pending.count = 0;
        pipeline->kernels = KERNELS_FOR(context->isa, rbar_priv_raster);
        pipeline->surface = surface;
        pipeline->shader = shaded->shader;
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

// Holds every pixel that the mesh can touch.
static rbar_rect mesh_bounds(const rbar_mesh *mesh) {
    const double limit = RBAR_MAX_COORDINATE;
    vec2 low = {limit, limit}, high = {-limit, -limit};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const rbar_vertex *vertex = &mesh->vertices[i];
        low = (vec2){mind(low.x, vertex->x), mind(low.y, vertex->y)};
        high = (vec2){maxd(high.x, vertex->x), maxd(high.y, vertex->y)};
    }
    const int left = floor_to_int(maxd(low.x, -limit)), top = floor_to_int(maxd(low.y, -limit));
    return (rbar_rect){left, top, ceil_to_int(mind(high.x, limit)) - left,
                       ceil_to_int(mind(high.y, limit)) - top};
}

rbar_status rbar_priv_draw(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh,
                           span_shader *shader) {
    const shaded_mesh shaded = {mesh, shader};
    if (!needs_widening(target))
        return draw_mesh(context, target, &shaded); // spares a pass over the vertices
    return rbar_priv_draw_as_one(context, target, mesh_bounds(mesh), draw_mesh, &shaded);
}
