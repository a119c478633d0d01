// Cairo's image backend, at its default quality.
#include <cairo.h>
#include <string.h>

#include "bench/bench.h"

#define TURN 6.283185307179586

static void *prepare(canvas frame) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        frame.pixels, CAIRO_FORMAT_ARGB32, frame.size, frame.size, 4 * frame.size);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    require(cairo_status(cairo) == CAIRO_STATUS_SUCCESS, "Cairo did not start");
    // For opaque colours this draws what OVER does, and no slower.
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    // From here on the picture is one unit wide, around the origin, and angle 0 is 12 o'clock.
    cairo_scale(cairo, frame.size, frame.size);
    cairo_translate(cairo, 0.5, 0.5);
    cairo_rotate(cairo, -TURN / 4);
    return cairo;
}

static void release(void *cairo) {
    cairo_destroy(cairo);
}

static void stroke_arc(cairo_t *cairo, double from, double to) {
    cairo_set_line_width(cairo, RING_THICKNESS);
    cairo_arc(cairo, 0, 0, RING_RADIUS - RING_THICKNESS / 2, from, to);
    cairo_stroke(cairo);
}

static void fill_arc(cairo_t *cairo, double from, double to) {
    cairo_arc(cairo, 0, 0, RING_RADIUS, from, to);
    cairo_arc_negative(cairo, 0, 0, RING_RADIUS - RING_THICKNESS, to, from);
    cairo_fill(cairo);
}

static void set_color(cairo_t *cairo, rbar_color color) {
    cairo_set_source_rgba(cairo, color.r, color.g, color.b, color.a);
}

// This is faster than Cairo's own clear.
static void clear(cairo_surface_t *surface) {
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    memset(cairo_image_surface_get_data(surface), 0,
           stride * (size_t)cairo_image_surface_get_height(surface));
    cairo_surface_mark_dirty(surface);
}

// The track is drawn only where the arc is not, which spares Cairo most of a circle.
static void draw_ring(cairo_t *cairo, double fill, void (*draw_arc)(cairo_t *, double, double)) {
    clear(cairo_get_target(cairo));
    set_color(cairo, RING_TRACK);
    draw_arc(cairo, fill * TURN, TURN);
    set_color(cairo, RING_COLOR);
    draw_arc(cairo, 0, fill * TURN);
    cairo_surface_flush(cairo_get_target(cairo));
}

static void stroke_ring(void *cairo, double fill) {
    draw_ring(cairo, fill, stroke_arc);
}

static void fill_ring(void *cairo, double fill) {
    draw_ring(cairo, fill, fill_arc);
}

static const method methods[] = {
    {&ring_work, "stroke", prepare, stroke_ring, release},
    {&ring_work, "fill", prepare, fill_ring, release},
    {0},
};

const peer cairo_peer = {
    .name = "Cairo", .describe = cairo_version_string, .blue_first = true, .methods = methods};
