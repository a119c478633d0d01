// The inside of a prepared bar. Options end at preparation: nothing here knows a kind.
#ifndef RBAR_BARS_BAR_H
#define RBAR_BARS_BAR_H

#include "bars/geometry/ribbon.h"
#include "bars/paint/gradient.h"
#include "bars/parts/gauge.h"
#include "bars/parts/spans.h"
#include "bars/parts/triangles.h"

// A point is in one of these at any state.
typedef enum {
    ZONE_FILLED,
    ZONE_TRAIL,
    ZONE_TRACK,
    ZONE_COUNT,
    ZONE_BORDER = ZONE_COUNT, // lies over the others
} bar_zone;

// All that one draw needs to know of its state.
typedef struct {
    gauge_reading reading;
    rbar_color colors[ZONE_COUNT + 1];
} bar_moment;

typedef struct {
    float *places; // in the order
    size_t count;
    rbar_color color;
    double width, length;
    bool pips;
} bar_marks;

typedef struct area_parcels area_parcels;
typedef struct bar_wheel bar_wheel;
typedef struct orb_liquid orb_liquid;

struct rbar_bar {
    bar_gauge gauge;
    bar_frame frame;
    local_box box;
    bar_ribbon ribbon;
    rbar_rect area; // the pixels that it can touch, marks aside
    bool no_aa;
    float opacity;

    void (*tessellate)(const rbar_bar *bar, const bar_moment *moment, triangle_list *list);
    bool is_cut; // the triangles are cut at the fronts and anti-aliased, rather than a plain quad

    // The triangles show either the spans or, if there is one, the wheel.
    bar_spans spans;
    bar_wheel *wheel;
    bar_region shape;
    bool shape_is_exact; // no image's alpha has a part in the cover
    orb_liquid *liquid;

    bool by_onsets; // the front is found from the spans's onsets, and is not the ribbon's own edge
    float feather;
    float seam_jump;  // how much later than its onset a pixel's late share fills
    bool fills_whole; // at fill 1; an image outside its span does not
    // By area, one of these may turn a share of the area into a level.
    float *area_levels;
    area_parcels *parcels;

    rbar_color colors[ZONE_COUNT + 1];
    rbar_color late_colors[ZONE_COUNT]; // those at order 1, where the spans holds a gradient
    bool has_late_color[ZONE_COUNT];
    rbar_stop *fill_stops; // if the colour goes by the fill
    size_t fill_stop_count;

    bar_marks marks;
    rbar_mask_info mask_info;
};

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

// Adds the marks, those of a boss's life bar, and the pips.
void rbar_priv_add_marks(const rbar_bar *bar, const gauge_reading *reading, triangle_list *list);

#endif
