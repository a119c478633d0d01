// The structs that the steps of a bar hand to one another.
//
// The source is all that never changes. A placement (placement.h) is the source's pixels at one
// angle, and a draft (draft.h) is a placement while it is being made. A draw state adds the levels
// and colours of one draw. So a new fill costs no preparing, and a new angle only a placement.
#ifndef RBAR_BARS_PARTS_SOURCE_H
#define RBAR_BARS_PARTS_SOURCE_H

#include "bars/geometry/course.h"
#include "bars/mask/field.h"
#include "core/maths.h"
#include "core/memory.h"
#include "radialbar/mesh.h"

// ---- From a state to what a bar shows: range, boss life, snapping and the refill, in this order.

typedef struct {
    double low, high;   // the shares of all hit points that are left at its end and its start
    size_t first_phase; // in `phase_starts`; the next life bar's comes after its last
} gauge_life;

typedef struct {
    double range_from, range_to;
    double origin;
    int snap;
    rbar_round round;
    int first_step, last_step; // that a fill between 0 and 1 can take as its nearest
    gauge_life *lives;         // in the order fought, and one more to end the last
    size_t life_count;
    float *phase_starts; // the share of its life bar that is left as each phase starts
} bar_gauge;

typedef struct {
    double fill, trail; // shares of the order, from 0 to 1; the trail is never below the fill
    double margin; // from empty or full, whichever is nearer; what shows the front fades in by it
    double time;   // from 0 up to 1
    size_t life;
    double start;   // the filled part runs from here to `fill`; 0 unless the bar has an origin
    bool runs_back; // the value is below the origin, so it is `start` that moves
} gauge_reading;

// The place in the order that shows the state's value.
static inline double reading_value(const gauge_reading *reading) {
    return reading->runs_back ? reading->start : reading->fill;
}

rbar_status rbar_priv_gauge_create(bar_gauge *gauge, rbar_context *context, memory_arena *arena,
                                   const bar_desc *desc);

size_t rbar_priv_gauge_life_at(const bar_gauge *gauge, double fill);

rbar_status rbar_priv_gauge_read(const bar_gauge *gauge, rbar_context *context,
                                 const rbar_state *state, gauge_reading *reading);

// ---- A list of triangles that grows in a context's scratch memory.

// What a bar keeps in its vertices' free values.
enum {
    VALUE_ORDER,
    VALUE_ZONE,
};

typedef struct {
    rbar_context *context;
    rbar_vertex *vertices;
    size_t count;
    bool out_of_memory;
} triangle_list;

static inline rbar_vertex vertex_at(vec2 point, rbar_color color) {
    const double far = RBAR_MAX_COORDINATE;
    return (rbar_vertex){(float)clampd(point.x, -far, far), (float)clampd(point.y, -far, far),
                         .color = color};
}

// One that has two corners in the same place is left out.
void rbar_priv_add_triangle(triangle_list *list, const rbar_vertex *a, const rbar_vertex *b,
                            const rbar_vertex *c);

// The corners come in the order of a strip, so each triangle is welded to the one before.
static inline void add_quad(triangle_list *list, const rbar_vertex corners[4]) {
    rbar_priv_add_triangle(list, &corners[0], &corners[1], &corners[2]);
    rbar_priv_add_triangle(list, &corners[1], &corners[2], &corners[3]);
}

// Whether a triangle among the first `count` vertices overlaps any other. To touch is not enough.
bool rbar_priv_triangles_overlap(const triangle_list *list, size_t count);

rbar_status rbar_priv_triangles_finish(const triangle_list *list, bool no_aa, rbar_mesh *mesh);

// The part of a bar that never changes: all that was read or worked out from its description.
//
// A technique sketches it. What follows is the same for every technique, so each look works on all.

// A point is in one of these at any state.
typedef enum {
    ZONE_FILLED,
    ZONE_TRAIL,
    ZONE_TRACK,
    ZONE_COUNT,
    ZONE_BORDER = ZONE_COUNT, // lies over the others
} bar_zone;

enum {
    MOST_EXTREMES = 8
};

typedef struct bar_source bar_source;
typedef struct draw_state draw_state;
typedef struct bar_wheel bar_wheel;
typedef struct orb_liquid orb_liquid;

struct bar_source {
    // Checked. Once the sketch is done, its only pointers are to copies of the stops and the marks.
    bar_desc desc;

    bar_gauge gauge;
    rbar_mask_info mask_info;

    vec2 pivot; // on the screen
    local_box box;
    local_box figure_place; // the bounds of the figure, as shares of the box
    local_box bounds;       // what the order of an image or a vessel runs over
    bar_ribbon ribbon;

    // Sets some points on the screen whose bounds are the bar's, and gives their number.
    int (*extremes)(const bar_source *source, const bar_transform *transform,
                    vec2 points[MOST_EXTREMES]);
    // Adds the shape, moved in by `inset`, as at most `outline_pieces`.
    void (*outline)(const bar_source *source, double inset, bar_region *region);
    int outline_pieces;
    // A wrapped texture's v at a point.
    double (*across)(const bar_source *source, vec2 point);
    // Adds anti-aliased triangles that are cut at the fronts. Without this, the bar is one quad.
    void (*cut)(const draw_state *draw, triangle_list *list);
    float wave;      // the height of ripples on the front, as a share of the order
    float rim;       // an orb's border, in pixels
    bool ends_short; // a part of the shape lies beyond the span, and never fills
    // The orders that a border or a rim leaves in view, unless only the pixels can tell.
    order_range shown;
    bool measures_shown;
    // A bar that is far larger than its view is placed only within `crop`, which else is empty.
    // What depends on all of its pixels, `shown` and a vessel's chords, comes from a small copy.
    rbar_rect crop;
    const struct surface_chord *chords;

    // Each of these is NULL, or without an order, where the bar has none.
    rbar_texture *sprite, *empty, *silhouette; // stretched to the box
    order_field field;                         // likewise
    rbar_texture *texture;                     // wrapped along the ribbon
    orb_liquid *liquid;
    const struct bar_dome *dome; // the glass of a vessel
    bar_wheel *wheel;            // its triangles are shaded as they are, and need no spans
};

// Whether the front is found from each pixel's onset, and is not an edge across the ribbon.
static inline bool fills_by_onsets(const bar_source *source) {
    const bar_desc *desc = &source->desc;
    return source->field.order || desc->feather > 0 || desc->wave > 0 || desc->noise > 0 ||
           desc->by_area;
}

// Whether geometry alone gives the middle of the front: that of a round bar's sweep, or of a
// straight bar's line.
static inline bool has_centre_line(const bar_source *source) {
    const bar_kind *kind = abilities_of(&source->desc);
    const course_type along = kind->is_round ? COURSE_ANGULAR : COURSE_STRAIGHT;
    return kind->has_centre_line && !source->desc.by_area && source->ribbon.course.type == along;
}

// Whether something asks how many pixels lie between a pixel and the front.
static inline bool needs_slopes(const bar_source *source) {
    return source->desc.edge > 0 || (source->desc.has_tips && !has_centre_line(source));
}

// How much later than its onset a pixel's late share fills.
static inline float seam_jump(const bar_source *source) {
    return 1 - source->desc.noise;
}

static inline bool has_only_opaque_stops(const rbar_paint *gradient) {
    for (size_t n = 0; n < gradient->stop_count; n++)
        if (gradient->stops[n].color.a < 1)
            return false;
    return true;
}

// A zone's paint, if that is a gradient along the order.
static inline const rbar_paint *zone_gradient(const bar_source *source, bar_zone zone) {
    const bar_desc *desc = &source->desc;
    if (zone == ZONE_FILLED && desc->filled.stop_count && !desc->color_by_fill)
        return &desc->filled;
    return zone == ZONE_TRACK && desc->track.stop_count ? &desc->track : NULL;
}

#endif
