// Each colour is drawn only where it shows, which spares Cairo most of a circle.
#include "bench/cairo_ring.h"

#include <math.h>

#define MIDDLE (RING_RADIUS - RING_THICKNESS / 2)

static void set_color(cairo_t *cairo, rbar_color color) {
    cairo_set_source_rgba(cairo, color.r, color.g, color.b, color.a);
}

// Angles are in turns from here on.
static void stroke_arc(cairo_t *cairo, double from, double to, double inset) {
    cairo_set_line_width(cairo, RING_THICKNESS - 2 * inset);
    cairo_arc(cairo, 0, 0, MIDDLE, from * TURN, to * TURN);
    cairo_stroke(cairo);
}

static void fill_arc(cairo_t *cairo, double from, double to, double inset) {
    cairo_arc(cairo, 0, 0, RING_RADIUS - inset, from * TURN, to * TURN);
    cairo_arc_negative(cairo, 0, 0, RING_RADIUS - RING_THICKNESS + inset, to * TURN, from * TURN);
    cairo_fill(cairo);
}

// The gaps have parallel sides, which no dashed stroke gives.
static void fill_segments(cairo_t *cairo, double from, double to, int count) {
    const double radii[2] = {RING_RADIUS, RING_RADIUS - RING_THICKNESS};
    for (int n = (int)(from * count); n < to * count; n++) {
        cairo_new_sub_path(cairo);
        for (int side = 0; side < 2; side++) {
            const double margin = asin(RING_GAP / 2 / radii[side]);
            const double first = fmax(from * TURN, n * TURN / count + margin);
            const double last = fmax(fmin(to * TURN, (n + 1) * TURN / count - margin), first);
            if (side == 0)
                cairo_arc(cairo, 0, 0, radii[side], first, last);
            else
                cairo_arc_negative(cairo, 0, 0, radii[side], last, first);
        }
    }
    cairo_fill(cairo);
}

static void draw_arc(const cairo_ring *ring, double from, double to, double inset) {
    if (from >= to)
        return;
    if (ring->style.segments)
        fill_segments(ring->cairo, from, to, ring->style.segments);
    else
        (ring->strokes ? stroke_arc : fill_arc)(ring->cairo, from, to, inset);
}

void draw_cairo_ring(const cairo_ring *ring, int size, double fill) {
    cairo_t *cairo = ring->cairo;
    const ring_style *style = &ring->style;
    const double cap = style->round_caps ? asin(RING_THICKNESS / 2 / MIDDLE) / TURN : 0;
    cairo_save(cairo);
    // The picture becomes one unit wide, around the origin, and angle 0 is where filling starts.
    cairo_scale(cairo, size, size);
    cairo_translate(cairo, 0.5, 0.5);
    cairo_rotate(cairo, ((style->spins ? fill : style->rotation) - 0.25) * TURN);

    // One wide ring underneath has half the edges of two thin ones on top.
    if (style->border > 0) {
        set_color(cairo, RING_BORDER);
        draw_arc(ring, 0, 1, 0);
    }
    set_color(cairo, RING_TRACK);
    draw_arc(ring, fill + style->trail - cap, 1 + cap, style->border);
    if (style->trail > 0) {
        set_color(cairo, RING_TRAIL);
        draw_arc(ring, fill, fill + style->trail, style->border);
    }
    if (ring->gradient) {
        cairo_matrix_t placed;
        cairo_get_matrix(cairo, &placed);
        cairo_identity_matrix(cairo);
        cairo_set_source(cairo, ring->gradient);
        cairo_set_matrix(cairo, &placed);
    } else {
        set_color(cairo, RING_COLOR);
    }
    if (style->round_caps) {
        cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
        stroke_arc(cairo, cap, fill - cap, style->border);
    } else {
        draw_arc(ring, 0, fill, style->border);
    }
    cairo_restore(cairo);
}
