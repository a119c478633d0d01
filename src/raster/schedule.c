#include "raster/schedule.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"

static bool same_vertex(const rbar_vertex *a, const rbar_vertex *b) {
    // Equal bits are what is meant: to miss that 0 equals -0 only leaves an edge open.
    return a == b || memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

// Both run clockwise, so they lie on opposite sides of an edge that they run along both ways.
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

// Finds each triangle's rows and open edges, and returns the bounds of them all.
static rbar_rect survey(scheduled_triangle *entries, const rbar_mesh *mesh, rbar_rect clip) {
    raster_triangle pair[2], *triangle = &pair[0], *previous = NULL;
    unsigned *previous_open = NULL;
    rbar_rect area = {0};
    for (size_t n = 0, count = rbar_priv_triangle_count(mesh); n < count; n++) {
        entries[n] = (scheduled_triangle){.open_edges = 7};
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

rbar_status rbar_priv_schedule_create(band_schedule *schedule, rbar_context *context,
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

bool rbar_priv_schedule_advance(band_schedule *schedule) {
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
