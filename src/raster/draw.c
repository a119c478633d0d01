// Draws a mesh's triangles, with hard or anti-aliased edges.
//
// Anti-aliasing works on one band of rows at a time. An edge is *welded* if the triangle before or
// after it lies on its other side and has the same two vertices, as in a strip, a fan or a quad.
// Colour is continuous there, so it needs no anti-aliasing. Every other edge is *open*.
//
// First the pixels that an open edge crosses are marked. In any other pixel, all samples lie in the
// same triangles as the centre, so it is drawn as without anti-aliasing. Marked pixels collect 64
// samples from all triangles, and are blended into the surface once, at the end of the band.
#include "raster/draw.h"

#include <string.h>

enum {
    NO_TRIANGLE = -1,
    SAMPLE_BAND_PIXELS = 1 << 15, // limits the memory for samples, however large the target is
};

typedef struct {
    int32_t next; // the next triangle in the same list
    int32_t top, bottom;
    unsigned open_edges; // bit i for edge i
} scheduled_triangle;

// Which triangles reach each band of rows.
typedef struct {
    rbar_rect area; // the part of the clip that the mesh can touch
    int band_height;
    scheduled_triangle *triangles;
    int32_t *arrivals; // for each band, the list of triangles that begin in it
    int32_t active;    // the list of those that reach the current band, in drawing order
    rbar_rect band;
} band_schedule;

static bool same_vertex(const rbar_vertex *a, const rbar_vertex *b) {
    // Comparing bits treats 0 and -0 as different, which only leaves an edge open.
    return a == b || memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

// Welds the edge that two triangles share. Both run clockwise, so if they pass along it in opposite
// directions, they lie on opposite sides of it.
static void weld(const raster_triangle *a, unsigned *a_open, const raster_triangle *b,
                 unsigned *b_open) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const bool opposed = a->edges[i].a == -b->edges[j].a && a->edges[i].b == -b->edges[j].b;
            if (opposed && (*a_open & 1U << i) &&
                same_vertex(a->vertices[i], b->vertices[next_corner(j)]) &&
                same_vertex(a->vertices[next_corner(i)], b->vertices[j])) {
                *a_open &= ~(1U << i);
                *b_open &= ~(1U << j);
            }
        }
    }
}

// Whether any triangle from `from` up to, but without, `to` has an area.
static bool has_triangles(const rbar_mesh *mesh, size_t from, size_t to) {
    raster_triangle triangle;
    while (from < to && !rbar_priv_triangle_setup(&triangle, mesh, from))
        from++;
    return from < to;
}

// Finds each triangle's rows and open edges, and returns the bounds of them all. Those outside the
// clip are passed over, since no edge that they share shows. An empty clip asks for all edges.
static rbar_rect survey(scheduled_triangle *entries, const rbar_mesh *mesh, rbar_rect clip) {
    raster_triangle pair[2], *triangle = &pair[0], *previous = NULL;
    unsigned *previous_open = NULL;
    rbar_rect area = {0};
    for (size_t n = 0, unseen = 0, count = rbar_priv_triangle_count(mesh); n < count; n++) {
        entries[n] = (scheduled_triangle){.open_edges = 7};
        if (!rect_is_empty(clip) && rbar_priv_triangle_misses(mesh, n, clip))
            continue;
        if (previous && has_triangles(mesh, unseen, n))
            previous = NULL;
        unseen = n + 1;
        if (!rbar_priv_triangle_setup(triangle, mesh, n))
            continue;
        const rbar_rect bounds = rbar_priv_rect_intersect(
            rbar_priv_pixel_bounds(triangle->corners, 3, SAMPLE_REACH), clip);
        entries[n].top = bounds.y;
        entries[n].bottom = bounds.y + bounds.height;
        area = rbar_priv_rect_union(area, bounds);
        if (previous)
            weld(previous, previous_open, triangle, &entries[n].open_edges);
        previous = triangle;
        previous_open = &entries[n].open_edges;
        triangle = &pair[triangle == &pair[0]];
    }
    return area;
}

static rbar_status schedule_create(band_schedule *schedule, rbar_context *context,
                                   const rbar_mesh *mesh, rbar_rect clip) {
    const size_t count = rbar_priv_triangle_count(mesh);
    scheduled_triangle *triangles =
        rbar_priv_scratch(context, SCRATCH_SCHEDULE, count * sizeof *triangles);
    if (!triangles)
        return OUT_OF_MEMORY(context);
    const rbar_rect area = survey(triangles, mesh, clip);
    const int band_height = maxi(SAMPLE_BAND_PIXELS / maxi(area.width, 1), 1);
    const int band_count = area.height / band_height + 1;
    int32_t *arrivals =
        rbar_priv_scratch(context, SCRATCH_ARRIVALS, (size_t)band_count * sizeof *arrivals);
    if (!arrivals)
        return OUT_OF_MEMORY(context);

    for (int band = 0; band < band_count; band++)
        arrivals[band] = NO_TRIANGLE;
    for (int32_t n = (int32_t)count - 1; n >= 0; n--) {
        if (triangles[n].top < triangles[n].bottom) {
            int32_t *list = &arrivals[(triangles[n].top - area.y) / band_height];
            triangles[n].next = *list;
            *list = n;
        }
    }
    const rbar_rect before_first = {area.x, area.y, area.width, 0};
    *schedule = (band_schedule){area, band_height, triangles, arrivals, NO_TRIANGLE, before_first};
    return RBAR_OK;
}

// Merges two lists that are in drawing order, dropping the triangles that end above `top`.
static int32_t merge(scheduled_triangle *triangles, int32_t a, int32_t b, int top) {
    int32_t first = NO_TRIANGLE, *tail = &first;
    while (a != NO_TRIANGLE || b != NO_TRIANGLE) {
        int32_t *earlier = b == NO_TRIANGLE || (a != NO_TRIANGLE && a < b) ? &a : &b;
        const int32_t n = *earlier;
        *earlier = triangles[n].next;
        if (triangles[n].bottom > top) {
            *tail = n;
            tail = &triangles[n].next;
        }
    }
    *tail = NO_TRIANGLE;
    return first;
}

// Moves to the first or the next band. False after the last.
static bool schedule_advance(band_schedule *schedule) {
    rbar_rect *band = &schedule->band;
    band->y += band->height;
    band->height = mini(schedule->band_height, schedule->area.y + schedule->area.height - band->y);
    if (band->height <= 0)
        return false;
    const int32_t arriving =
        schedule->arrivals[(band->y - schedule->area.y) / schedule->band_height];
    schedule->active = merge(schedule->triangles, schedule->active, arriving, band->y);
    return true;
}

// Moves an edge outward, until it takes in the centre of every pixel that has a sample inside it.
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
        mark_pixels(samples, y, scan_next(&crossed));
}

static void draw_unmarked(span_pipeline *whole, int y, row_span span, row_span centred) {
    pipeline_span(whole, y, (row_span){maxi(span.from, centred.from), mini(span.to, centred.to)});
}

// Of the touched pixels, the marked ones go to the `partial` pipeline, and the others that are
// centred to `whole`.
static inline __attribute__((always_inline)) void draw_row(const sample_buffer *samples,
                                                           span_pipeline *whole,
                                                           span_pipeline *partial, int y,
                                                           row_span touched, row_span centred) {
    const uint64_t *marks = marks_of(samples, y);
    const int left = samples->band.x, first = touched.from - left, last = touched.to - 1 - left;
    for (int word = first >> 6; word <= last >> 6 && first <= last; word++) {
        uint64_t bits = marks[word] &
                        (word == first >> 6 ? UINT64_MAX << (first & 63) : UINT64_MAX) &
                        (word == last >> 6 ? UINT64_MAX >> (~last & 63) : UINT64_MAX);
        while (bits) {
            const uint64_t carried = bits + (bits & -bits); // clears the lowest marks in a row
            const row_span marked = {left + 64 * word + __builtin_ctzll(bits),
                                     left + 64 * word + (carried ? __builtin_ctzll(carried) : 64)};
            draw_unmarked(whole, y, (row_span){touched.from, marked.from}, centred);
            pipeline_span(partial, y, marked);
            touched.from = marked.to;
            bits &= carried;
        }
    }
    draw_unmarked(whole, y, touched, centred);
}

static void draw_triangle(span_pipeline *whole, span_pipeline *partial, raster_triangle *triangle) {
    const sample_buffer samples = *partial->samples; // a store to a list could alias the original
    const rbar_rect area = rbar_priv_rect_intersect(
        rbar_priv_pixel_bounds(triangle->corners, 3, SAMPLE_REACH), samples.band);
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
        draw_row(&samples, whole, partial, y, scan_next(&touched),
                 has_centres ? centred : (row_span){0});
    }
    pipeline_flush(whole);
    pipeline_flush(partial);
}

typedef struct {
    span_shader base;
    const sample_buffer *samples;
} resolve_shader;

static void shade_resolved(span_shader *shader, span_pipeline *pipeline) {
    pipeline->kernels->resolve(((resolve_shader *)shader)->samples, &pipeline->batch);
}

static void resolve_band(span_pipeline *pipeline, const sample_buffer *samples) {
    span_shader *original = pipeline->shader;
    resolve_shader resolve = {{.shade = shade_resolved}, samples};
    pipeline->shader = &resolve.base;
    const rbar_rect band = samples->band;
    for (int y = band.y; y < band.y + band.height; y++)
        draw_row(samples, pipeline, pipeline, y, (row_span){band.x, band.x + band.width},
                 (row_span){0});
    pipeline_flush(pipeline);
    pipeline->shader = original;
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

static rbar_status draw_antialiased(rbar_context *context, const rbar_mesh *mesh,
                                    span_pipeline *whole, span_pipeline *partial) {
    band_schedule schedule;
    TRY(schedule_create(&schedule, context, mesh, whole->surface.clip));
    while (schedule_advance(&schedule)) {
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

// A fast path: draws an upright rectangle as one span for each row, if the shader allows it.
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
        return draw_antialiased(context, mesh, &pipelines[0], &pipelines[1]);

    if (draw_as_rectangle(&pipelines[0], mesh))
        return RBAR_OK;
    raster_triangle triangle;
    for (size_t n = 0, count = rbar_priv_triangle_count(mesh); n < count; n++)
        if (!rbar_priv_triangle_misses(mesh, n, surface.clip) &&
            rbar_priv_triangle_setup(&triangle, mesh, n))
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
    TRY(schedule_create(&schedule, context, mesh, (rbar_rect){0}));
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
    // In a small picture, many edges can crowd into each pixel.
    const double most = mind(8.0 * (double)band, 2.0 * maxi(SAMPLE_BAND_PIXELS, bounds.width));
    const double patches =
        mind(1.5 * needs.open_length + 4.0 * (double)needs.triangles, most) + 256;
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
