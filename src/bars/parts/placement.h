// A bar's pixels, prepared: for each row the runs that belong to it, and planes of values for them.
//
// Each run knows the range of its order, so a draw sorts most runs into filled or unfilled with a
// comparison, and looks at single pixels only where the front passes.
#ifndef RBAR_BARS_PARTS_PLACEMENT_H
#define RBAR_BARS_PARTS_PLACEMENT_H

#include <string.h>

#include "bars/parts/source.h"
#include "core/memory.h"

typedef enum {
    // Floats that are kept only for runs that are not solid.
    PLANE_COVERAGE, // the share of the pixel that belongs to the bar; 1 in a solid run
    PLANE_REACH,    // the share of that which can ever fill; 1 in a solid run
    PLANE_LATE,     // the share that lies at the far end of a closed sweep; 0 in a solid run
    PLANE_BORDER,   // the share that the border lies over; 0 in a solid run
    EDGE_PLANES,

    // Straight RGBA8 for every run.
    PLANE_FILLED_PAINT = EDGE_PLANES,
    PLANE_TRACK_PAINT,
    PLANE_SPRITE, // multiplies the paint of every zone
    PLANE_EMPTY,
    PLANE_GLASS, // lies over all else
    PLANE_SHEEN, // lies over the filled paint

    // The rest of an orb.
    PLANE_GLOBE,  // longitude and latitude, at 16 bits each
    PLANE_ACROSS, // a float from -1 to 1 along the surface

    // Floats for every run.
    PLANE_ONSET, // the threshold at which the pixel starts to fill
    PLANE_RATE,  // its filled share grows this many times as fast as the threshold
    PLANE_ORDER, // at the pixel's centre
    PLANE_SLOPE, // how much that grows in a pixel's width, even with hard edges
    PLANE_COUNT,
} plane_id;

enum {
    MAX_RUN = 64,
    SOLID = -1,
};

typedef struct {
    int32_t x;
    int16_t count;
    uint16_t opaque; // bit n is set if plane n holds colours, all opaque here
    int32_t edge_at; // where its values start in the edge planes, or SOLID
    int32_t at;      // where they start in the others
    order_range order;
} bar_run;

typedef struct {
    rbar_rect area;
    int32_t *row_starts; // the first run of each row, and the end of the last
    bar_run *runs;
    int32_t run_count, edge_count, pixel_count;
    // NULL where the bar has no use for one. A vector may start at a plane's last value.
    float *planes[PLANE_COUNT];
} bar_spans;

static inline float solid_value(plane_id plane) {
    return plane <= PLANE_REACH ? 1 : 0;
}

static inline bar_run *row_begin(const bar_spans *spans, int y) {
    return spans->runs + spans->row_starts[y - spans->area.y];
}

// NOLINTBEGIN(bugprone-macro-parentheses): `row` and `run` are declared here
#define FOR_EACH_RUN(spans, row, run)                                                              \
    for (int row = (spans)->area.y; (row) < (spans)->area.y + (spans)->area.height; (row)++)       \
        for (bar_run *run = row_begin(spans, row); (run) < row_begin(spans, (row) + 1); (run)++)
// NOLINTEND(bugprone-macro-parentheses)

// Runs of a row that go straight on from one another, and so have their values side by side.
typedef struct {
    int from, to;
    int32_t at;          // where those start, in the planes that every run has
    const bar_run *next; // the run after them
} run_stretch;

// The longest that starts with a run of row y. It is empty at the row's end.
static inline run_stretch stretch_from(const bar_spans *spans, int y, const bar_run *run) {
    const bar_run *end = row_begin(spans, y + 1);
    if (run == end)
        return (run_stretch){0};
    run_stretch stretch = {run->x, run->x, run->at, run};
    for (; stretch.next < end && stretch.next->x == stretch.to; stretch.next++)
        stretch.to += stretch.next->count;
    return stretch;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `row` and `stretch` are declared here
#define FOR_EACH_STRETCH_OF_ROW(spans, row, stretch)                                               \
    for (run_stretch stretch = stretch_from(spans, row, row_begin(spans, row));                    \
         (stretch).from < (stretch).to; (stretch) = stretch_from(spans, row, (stretch).next))
#define FOR_EACH_STRETCH(spans, row, stretch)                                                      \
    for (int row = (spans)->area.y; (row) < (spans)->area.y + (spans)->area.height; (row)++)       \
        FOR_EACH_STRETCH_OF_ROW (spans, row, stretch)
// NOLINTEND(bugprone-macro-parentheses)

// A value of a run that may be solid, in a plane that may be absent.
static inline float edge_value(const bar_spans *spans, plane_id plane, const bar_run *run, int i) {
    return run->edge_at == SOLID || !spans->planes[plane] ? solid_value(plane)
                                                          : spans->planes[plane][run->edge_at + i];
}

// Makes a plane, or a new one for NULL, hold this many values and a vector of zeros after them.
static inline float *retake_plane(memory_arena *arena, float *plane, int32_t count) {
    plane = rbar_priv_retake(arena, plane, ((size_t)count + WIDEST_VECTOR) * sizeof *plane);
    if (plane)
        memset(plane + count, 0, WIDEST_VECTOR * sizeof *plane);
    return plane;
}

static inline float *take_plane(memory_arena *arena, int32_t count) {
    return retake_plane(arena, NULL, count);
}

// ---- The part of a bar that changes with its angle: its pixels on the screen.

typedef struct area_parcels area_parcels;

enum {
    CHORD_STEPS = 64
};

// Where a liquid's surface meets the glass, in the units of the across plane.
typedef struct surface_chord {
    float middle, half_squared;
} surface_chord;

// The triangles of a bar's marks and pips.
typedef struct {
    rbar_mesh mesh;
    bool needs_layer; // they overlap and are translucent, so they are opaque here, and fade as one
} bar_marks;

typedef struct {
    const bar_source *source;
    bar_transform transform;
    rbar_rect area;      // the pixels that it can touch, marks aside
    rbar_rect uncropped; // the area, with what a cropped bar has out of view
    bar_region outline;  // empty if all runs are solid
    bar_spans spans;
    order_range shown; // the orders that are not wholly under a border or a rim
    // Where a gradient tints a wrapped texture, the filled paint's plane as it is without that.
    float *untinted_texture;
    // By area, one of these may turn a share of the area into a level.
    float *area_levels;
    area_parcels *parcels;
    const surface_chord *chords; // of a vessel, at even steps of the order
    const bar_marks *marks;      // unless they are made in each draw
} bar_placement;

// ---- A bar in one draw: its source, a placement of it, and the paint and levels of one state.

// The part of a bar that may change in any frame.
typedef struct {
    rbar_color colors[ZONE_COUNT + 1]; // white where a gradient is baked
    float opacity;
    bool is_recolored; // the state's colour replaces the filled paint, be that a gradient or slices
    bar_flash flash;   // its strength already includes its colour's alpha
} bar_paint;

// Channel `c` of a premultiplied colour, under a flash.
static inline float flashed(const bar_flash *flash, int c, float value, float alpha) {
    const float target[] = {flash->color.r, flash->color.g, flash->color.b};
    return value + (target[c] * alpha - value) * flash->strength;
}

struct draw_state {
    bar_part part;
    const bar_source *source;
    const bar_placement *placement;
    bar_paint paint;
    gauge_reading reading;
    rbar_rect clip; // triangles outside it may be left out; empty if all are wanted
};

// A zone's paint in this draw, if that is a gradient along the order.
static inline const rbar_paint *gradient_in(const bar_source *source, const bar_paint *paint,
                                            bar_zone zone) {
    return zone == ZONE_FILLED && paint->is_recolored ? NULL : zone_gradient(source, zone);
}

// The positions that a zone takes up on the way ahead, and on the way back.
static inline void zone_stretches(const bar_course *course, const gauge_reading *reading,
                                  bar_zone zone, course_stretch stretches[2]) {
    const double orders[] = {0, reading->fill, reading->trail, 1};
    const course_stretch inner = course_filled(course, orders[zone]);
    const course_stretch outer = course_filled(course, orders[zone + 1]);
    stretches[0] =
        (course_stretch){.from = zone == ZONE_FILLED ? outer.from : inner.to, .to = outer.to};
    stretches[1] =
        (course_stretch){.from = outer.from, .to = zone == ZONE_FILLED ? outer.from : inner.from};
}

static inline bar_zone zone_of_triangle(const rbar_vertex *corner) {
    return (bar_zone)corner->values[VALUE_ZONE];
}

#endif
