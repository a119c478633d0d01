// Remaps the orders so that equal steps of the fill take equal shares of the area.
//
// Each pixel's area is spread evenly over the orders within it. The share of all area that lies
// before an order is then its new order.
#include <stdlib.h>
#include <string.h>

#include "bars/draft.h"
#include "core/context.h"

enum {
    BINS = 8192
};

// Whole bins, and at least one. A plateau thus has a range of its own, over which it fades in.
static row_span bins_of(order_range orders) {
    const int from = mini((int)(clampf(orders.low, 0, 1) * BINS + 0.5F), BINS - 1);
    return (row_span){from, maxi((int)(clampf(orders.high, 0, 1) * BINS + 0.5F), from + 1)};
}

static double rim_value(const bar_stencil *stencil, plane_id plane, const stencil_run *run, int i) {
    return run->rim_at == SOLID || !stencil->planes[plane]
               ? solid_value(plane)
               : stencil->planes[plane][run->rim_at + i];
}

// Notes where the density of area rises, and where it falls again.
static void spread(double *changes, order_range orders, double area) {
    const row_span bins = bins_of(orders);
    changes[bins.from] += area / (bins.to - bins.from);
    changes[bins.to] -= area / (bins.to - bins.from);
}

static void add_pixel(const bar_draft *draft, double *changes, const stencil_run *run, int i,
                      int y) {
    const bar_stencil *stencil = &draft->bar->stencil;
    double area = rim_value(stencil, PLANE_COVER, run, i) * rim_value(stencil, PLANE_REACH, run, i);
    if (draft->sprite.pixels)
        area *= alpha_in_area(draft, &draft->sprite, run->x + i, y) / 255.0;
    const order_range orders = draft->orders[run->at + i];
    const double late = rim_value(stencil, PLANE_LATE, run, i);
    const float jump = draft->bar->seam_jump, start = maxf(orders.low, 0),
                width = orders.high - start;
    spread(changes, orders, area * (1 - late));
    if (late > 0)
        spread(changes, (order_range){start + jump - width, start + jump}, area * late);
}

// From changes of density to the share of the area before each bin. False if there is no area.
static bool accumulate(double *bins) {
    double density = 0, total = 0;
    for (int bin = 0; bin <= BINS; bin++) {
        density += bins[bin];
        bins[bin] = total;
        total += maxd(density, 0);
    }
    for (int bin = 0; bin <= BINS && bins[BINS] > 0; bin++)
        bins[bin] /= bins[BINS];
    return bins[BINS] > 0;
}

static void remap(const bar_draft *draft, double *shares) {
    const bar_stencil *stencil = &draft->bar->stencil;
    memset(shares, 0, (BINS + 1) * sizeof *shares);
    FOR_EACH_RUN (stencil, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(draft, shares, run, i, y);
    const int32_t count = accumulate(shares) ? stencil->pixel_count : 0;
    for (int32_t at = 0; at < count; at++) {
        const row_span bins = bins_of(draft->orders[at]);
        const float low = (float)shares[bins.from], high = (float)shares[bins.to],
                    middle = (low + high) / 2;
        draft->orders[at] =
            draft->desc.no_aa ? (order_range){middle, middle} : (order_range){low, high};
    }
}

// A pixel on the seam fills its two sides at one rate, which must suit the larger side.
static void widen_seam(const bar_draft *draft) {
    const bar_stencil *stencil = &draft->bar->stencil;
    FOR_EACH_RUN (stencil, y, run) {
        for (int i = 0; i < run->count; i++) {
            order_range *orders = &draft->orders[run->at + i];
            if (rim_value(stencil, PLANE_LATE, run, i) > 0)
                orders->high = maxf(orders->high, -orders->low);
        }
    }
}

rbar_status rbar_priv_order_by_area(bar_draft *draft) {
    double *shares = malloc((BINS + 1) * sizeof *shares);
    if (!shares)
        return OUT_OF_MEMORY(draft->context);
    widen_seam(draft);
    // A pixel fills evenly between its new ends, which is only nearly what was counted. Counting
    // again mends that.
    for (int round = 0; round < 2; round++)
        remap(draft, shares);
    free(shares);
    return RBAR_OK;
}
