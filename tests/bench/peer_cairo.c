// Cairo's image backend, at its default quality.
#include <math.h>
#include <stdlib.h>

#include "bench/cairo_ring.h"

enum {
    FILLED,
    STROKED
};

typedef struct {
    task task;
    cairo_ring ring;
    canvas gradient;
} job;

static cairo_surface_t *surface_on(canvas frame) {
    return cairo_image_surface_create_for_data(frame.pixels, CAIRO_FORMAT_ARGB32, frame.width,
                                               frame.height, 4 * frame.width);
}

static cairo_t *cairo_on(canvas frame) {
    cairo_surface_t *surface = surface_on(frame);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    require(cairo_status(cairo) == CAIRO_STATUS_SUCCESS, "Cairo did not start");
    return cairo;
}

static uint8_t level_between(float from, float to, double share) {
    return (uint8_t)lround(255 * (from + (to - from) * share));
}

// Cairo has no conic gradient. An image made once spares it a mesh pattern in every frame.
static void bake_gradient(job *self, int size) {
    self->gradient = new_canvas(size, size);
    uint8_t *pixel = self->gradient.pixels;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            const double share = turns_at(x + 0.5 - size / 2.0, y + 0.5 - size / 2.0);
            *pixel++ = level_between(RING_COLOR.b, RING_END_COLOR.b, share);
            *pixel++ = level_between(RING_COLOR.g, RING_END_COLOR.g, share);
            *pixel++ = level_between(RING_COLOR.r, RING_END_COLOR.r, share);
            *pixel++ = 255;
        }
    }
    cairo_surface_t *surface = surface_on(self->gradient);
    self->ring.gradient = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
}

static void *prepare(const task *todo) {
    job *self = allocate(sizeof *self);
    self->task = *todo;
    self->ring =
        (cairo_ring){cairo_on(todo->frame), todo->work->ring, todo->variant == STROKED, NULL};
    if (todo->work->ring.gradient)
        bake_gradient(self, todo->size);
    return self;
}

static void draw(void *prepared, double fill) {
    const job *self = prepared;
    cairo_surface_t *surface = cairo_get_target(self->ring.cairo);
    clear_canvas(self->task.frame); // faster than Cairo's own clear
    cairo_surface_mark_dirty(surface);
    draw_cairo_ring(&self->ring, self->task.size, fill);
    cairo_surface_flush(surface);
}

static void fetch(void *prepared, canvas frame) {
    (void)prepared;
    swap_red_and_blue(frame);
}

static void release(void *prepared) {
    job *self = prepared;
    cairo_pattern_destroy(self->ring.gradient);
    cairo_destroy(self->ring.cairo);
    free(self->gradient.pixels);
    free(self);
}

static const routine ring = {prepare, draw, release, .fetch = fetch};

static const method methods[] = {
    {"ring*", "", &ring, .variant = FILLED},
    {"ring*", "", &ring, .variant = STROKED},
    {0},
};

const driver cairo_driver = {cairo_version_string, methods};
