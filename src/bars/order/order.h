// Finds when each pixel of a bar fills: its order, from 0 to 1.
//
// A plain front is an edge, whose coverage is exact, and then only each run's range of orders is
// kept. With a mask's ramp, a feather, noise, ripples or filling by area, each pixel instead gets
// an onset, at which it starts to fill, and a rate. follow/ makes an order from a silhouette.
#ifndef RBAR_BARS_ORDER_ORDER_H
#define RBAR_BARS_ORDER_ORDER_H

#include "bars/shape/shape.h"

// ---- From a level, which is a share of the order, to the front that the kernels draw.

// A feathered front is twice the feather wide, and has to get all the way out of the bar.
static inline float front_threshold(const bar_source *source, double level) {
    return (float)(level * (1 + 2.0 * source->desc.feather));
}

// The order that is half filled at a threshold.
static inline float half_filled_order(const bar_source *source, float threshold) {
    return threshold - source->desc.feather;
}

// Ripples flatten toward either end, slowly enough that no pixel empties as the level rises.
static inline float front_wave(const bar_source *source, double level) {
    return clampf((float)mind(level, 1 - level) / 2, 0, source->wave);
}

// ---- The steps of a placement

// Sets the draft's lows and highs, if it needs them.
rbar_status rbar_priv_measure_order(bar_draft *draft);

// The lows and highs of up to WIDEST_VECTOR pixels, for a draft that does not measure them all.
void rbar_priv_measure_few(const bar_draft *draft, const bar_seam *seam, pixel_span span,
                           float lows[WIDEST_VECTOR], float highs[WIDEST_VECTOR]);

// These two change them, so that equal steps of the fill take equal shares of the area.
rbar_status rbar_priv_order_by_area(const bar_draft *draft);
rbar_status rbar_priv_break_ties(const bar_draft *draft); // for hard pixels

// Sets each run's range, and the onsets and rates if the bar needs them. This uses up the lows and
// highs, unless the draft keeps them.
void rbar_priv_bake_fronts(const bar_draft *draft);

// A slope asks for each pixel's order three times, so the last three rows of them are kept.
typedef struct {
    const bar_draft *draft;
    bar_seam seam;
    bool is_in_place; // each pixel is one of the field's texels, with no noise on top
    int stride;       // of the rows, which start one pixel left of the window
    float *orders;    // at the pixels' centres; NaN where there is none
    int32_t *rows;    // for each vector of those, the row that it is from, counted from 1
} order_memory;

// A search for the pixels that can change as a front moves.
typedef struct {
    order_range filling; // the thresholds that the front passes
    order_range hot;     // the orders that a hot edge passes
    float hot_width;     // in pixels, or 0
    bool by_onsets;      // or else only the runs' ranges tell what fills
} pixel_search;

enum {
    SEARCHED_ROWS = 8, // at a time
    MOST_FOUND = 8,    // rectangles in those
};

typedef struct {
    // Bounds what the search finds in the rows from `top` on, and gives the number of rectangles.
    int (*find_changing)(const bar_spans *spans, const pixel_search *search, int top,
                         rbar_rect found[MOST_FOUND]);
    void (*measure)(const order_memory *memory);
    void (*measure_few)(const bar_draft *draft, const bar_seam *seam, pixel_span span, float *lows,
                        float *highs);
    void (*bake_onsets)(const bar_draft *draft);
    void (*bound_runs)(const bar_placement *placement);
} order_kernels;

extern const order_kernels rbar_priv_order_portable, rbar_priv_order_avx2, rbar_priv_order_avx512;

// Finds the level at which the kernels fill a given share of a bar's area.
//
// Remapped orders get near that. A feather, ripples, a seam and the few pixels of a tiny bar all
// move the area away again, so it is counted once more, from the onsets and rates that are drawn.

// A still front has a table. The share is above 0 and below 1. The level can pass 1, where the late
// side of a seam does.
rbar_status rbar_priv_tabulate_levels(const bar_draft *draft);
double rbar_priv_tabulated_level(const bar_placement *placement, double share);
double rbar_priv_tabulated_share(const bar_placement *placement, double level); // the inverse

// A rippling one has parcels, in which each draw searches.
rbar_status rbar_priv_gather_parcels(const bar_draft *draft);
double rbar_priv_rippling_level(const bar_placement *placement, double share, float time);

// ---- Where the filled part, or the trail, ends in one draw.

typedef struct {
    float threshold;   // compared with runs' ranges and pixels' onsets; infinite for none and all
    float wave;        // the height of its ripples
    bar_region region; // all that is behind it, for a front that is an edge
    region_piece pieces[2 * MAX_STRETCH_PIECES];
} bar_front;

// `share` is how much is behind the front, from 0 to 1: of the order, or by area of the area.
void rbar_priv_front_place(bar_front *front, const bar_placement *placement, double share,
                           float time);

// Makes a placed front hold only what lies between two orders, with a round cap at each end.
void rbar_priv_front_between(bar_front *front, const bar_placement *placement, double from,
                             double to);

// Where the front meets the shape's edge in a pixel, their shares are not independent. This turns
// the front's share of such pixels of a span into its share of their coverage.
void rbar_priv_front_meet_edge(const bar_front *front, const bar_placement *placement,
                               covered_span span, const float *coverage, float *shares);

// The first and the last of the order can lie wholly under a border or a rim, or outside a shape. A
// fill there would look empty or full, so the fills near each end are moved into view.

// The orders that show inside the border, from the draft's pixels. The window must be the whole
// area, and the onsets not yet baked.
order_range rbar_priv_measure_shown(const bar_draft *draft);

// Moves a reading's fill and trail. Those further from an end than twice what is hidden there stay
// as they are, and so do 0 and 1.
void rbar_priv_bring_into_view(const bar_placement *placement, gauge_reading *reading);

// The fill that is moved to this order, in a bar that has no feather and does not fill by area.
double rbar_priv_fill_at_order(const bar_placement *placement, double order);

#endif
