// Remaps the orders so that equal steps of the fill take equal shares of the area.
//
// Each pixel's area is spread evenly over the orders within it. The share of all area that lies
// before an order is then its new order.
#include <string.h>

#include "bars/order/by_area/tally.h"
#include "bars/order/order.h"

static void add_pixel(const bar_draft *draft, double *changes, const bar_run *run, int i, int y) {
    const bar_spans *spans = &draft->placement->spans;
    const double area = pixel_area(draft, run, i, y);
    const order_range orders = orders_at(draft, run->at + i);
    const double late = edge_value(spans, PLANE_LATE, run, i);
    const float jump = seam_jump(draft->source), start = maxf(orders.low, 0),
                width = orders.high - start;
    spread(changes, orders, area * (1 - late));
    if (late > 0)
        spread(changes, (order_range){start + jump - width, start + jump}, area * late);
}

static order_range remapped(const double *shares, order_range orders) {
    const row_span bins = bins_of(orders);
    return (order_range){(float)shares[bins.from], (float)shares[bins.to]};
}

static void remap_slope(const double *shares, float *order, float *slope) {
    const order_range now =
        remapped(shares, (order_range){*order - *slope / 2, *order + *slope / 2});
    *order = (now.low + now.high) / 2;
    *slope = now.high - now.low;
}

static void remap(const bar_draft *draft, double *shares) {
    const bar_spans *spans = &draft->placement->spans;
    memset(shares, 0, (BINS + 1) * sizeof *shares);
    FOR_EACH_RUN (spans, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(draft, shares, run, i, y);
    const int32_t count = accumulate(shares) ? spans->pixel_count : 0;
    for (int32_t at = 0; at < count; at++) {
        const order_range now = remapped(shares, orders_at(draft, at));
        const float middle = (now.low + now.high) / 2;
        set_orders(draft, at, draft->source->desc.no_aa ? (order_range){middle, middle} : now);
        if (spans->planes[PLANE_SLOPE])
            remap_slope(shares, &spans->planes[PLANE_ORDER][at], &spans->planes[PLANE_SLOPE][at]);
    }
}

// A pixel on the seam fills its two sides at one rate, which must suit the larger side.
static void widen_seam(const bar_draft *draft) {
    const bar_spans *spans = &draft->placement->spans;
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0; i < run->count; i++) {
            const int at = run->at + i;
            if (edge_value(spans, PLANE_LATE, run, i) > 0)
                draft->highs[at] = maxf(draft->highs[at], -draft->lows[at]);
        }
    }
}

rbar_status rbar_priv_order_by_area(const bar_draft *draft) {
    double *shares = rbar_priv_take(draft->scratch, (BINS + 1) * sizeof *shares);
    if (!shares)
        return OUT_OF_MEMORY(draft->context);
    widen_seam(draft);
    // A pixel fills evenly between its new ends, which is only nearly what was counted. Counting
    // again mends that.
    for (int round = 0; round < 2; round++)
        remap(draft, shares);
    return RBAR_OK;
}
