// A placement while it is being made: what its steps hand to one another.
#ifndef RBAR_BARS_DRAFT_H
#define RBAR_BARS_DRAFT_H

#include "bars/parts/placement.h"
#include "core/context.h"

typedef struct {
    rbar_context *context;
    memory_arena *kept;    // holds the placement
    memory_arena *scratch; // holds the rest of this
    bool keeps_orders;     // even if the bar has no use for them

    const bar_source *source;
    bar_placement *placement;
    const bar_placement *unturned; // the bar's own, if this one is for a draw with a turn
    rbar_rect window;              // the rows of the area that get spans

    // The source's images as RGBA8 pixels of the window, where it has them.
    rbar_image sprite, empty, silhouette;
    // For each pixel of the window, how far inside the images' shape it lies. Only for a border
    // or a vessel.
    float *depths;
    // For each pixel of the spans, the orders within it. Only if the draft measures them.
    float *lows, *highs;
} bar_draft;

static inline const uint8_t *window_pixel(const bar_draft *draft, const rbar_image *image, int x,
                                          int y) {
    return (const uint8_t *)image->pixels + (y - draft->window.y) * image->stride +
           (ptrdiff_t)4 * (x - draft->window.x);
}

static inline int window_alpha(const bar_draft *draft, const rbar_image *image, int x, int y) {
    return window_pixel(draft, image, x, y)[3];
}

static inline float depth_at(const bar_draft *draft, int x, int y) {
    const rbar_rect window = draft->window;
    return draft->depths[(ptrdiff_t)(y - window.y) * window.width + (x - window.x)];
}

static inline order_range orders_at(const bar_draft *draft, int at) {
    return (order_range){draft->lows[at], draft->highs[at]};
}

static inline void set_orders(const bar_draft *draft, int at, order_range orders) {
    draft->lows[at] = orders.low;
    draft->highs[at] = orders.high;
}

// An orb's glow goes by the onsets, even where its front does not.
static inline bool needs_onsets(const bar_source *source) {
    return fills_by_onsets(source) || source->liquid;
}

static inline bool needs_orders_beyond_gradients(const bar_draft *draft) {
    const bar_source *source = draft->source;
    return draft->keeps_orders || needs_onsets(source) || source->texture || needs_slopes(source) ||
           source->measures_shown;
}

static inline bool draft_needs_orders(const bar_draft *draft) {
    return needs_orders_beyond_gradients(draft) || zone_gradient(draft->source, ZONE_FILLED) ||
           zone_gradient(draft->source, ZONE_TRACK);
}

// Whether a gradient is opaque, and has room between its stops along a sweep.
static inline bool suits_estimates(const bar_source *source, const rbar_paint *gradient) {
    const double least_room = 160; // pixels, below which it is faster to measure them all
    const vec2 size = box_size(source->box);
    const double radius =
        abilities_of(&source->desc)->is_round ? source->desc.radius : mind(size.x, size.y) / 2;
    const double length = radius * source->ribbon.course.ahead * (PI / 180);
    return !gradient || (length >= least_room * ((double)gradient->stop_count - 1) &&
                         has_only_opaque_stops(gradient));
}

// Where only gradients need orders, most bars can do without measuring each pixel's. Along one of
// the screen's axes, every row or every column has the same. Opaque gradients along a sweep can be
// estimated, but for a few pixels.
static inline bool draft_measures_orders(const bar_draft *draft) {
    if (needs_orders_beyond_gradients(draft) || draft->context->plain_path)
        return draft_needs_orders(draft);
    const bar_source *source = draft->source;
    const bar_course *course = &source->ribbon.course;
    const vec2 axis = draft->placement->transform.x_axis;
    // A turning bar takes the same blocks at every angle.
    const bool follows_axis = course->type == COURSE_STRAIGHT && course->lean == 0 &&
                              (axis.x == 0 || axis.y == 0) && !draft->unturned;
    const bool is_estimated = course->type == COURSE_ANGULAR &&
                              course->stretch.x == course->stretch.y && !source->ends_short &&
                              suits_estimates(source, zone_gradient(source, ZONE_FILLED)) &&
                              suits_estimates(source, zone_gradient(source, ZONE_TRACK));
    return draft_needs_orders(draft) && !follows_axis && !is_estimated;
}

// Gives a block of scratch memory as one that lasts as long as the placement.
static inline void *draft_keep(const bar_draft *draft, void *block, size_t size) {
    return draft->kept == draft->scratch ? block : rbar_priv_take_copy(draft->kept, block, size);
}

static inline rbar_status draft_add_plane(const bar_draft *draft, plane_id plane) {
    bar_spans *spans = &draft->placement->spans;
    if (spans->planes[plane]) // it was taken together with others
        return RBAR_OK;
    spans->planes[plane] = take_plane(draft->kept, spans->pixel_count);
    return spans->planes[plane] ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

#endif
