// The orders within each pixel: that at its centre, plus and minus half its slope.
#ifndef RBAR_BARS_ORDER_KERNELS_MEASURE_H
#define RBAR_BARS_ORDER_KERNELS_MEASURE_H

#include "bars/order/kernels/centres.h"

// One of the memory's rows. Pixel x is at x - left.
typedef struct {
    int y, left;
    row_span near_seam;
    float *orders;
    int32_t *rows;
} order_row;

INLINE order_row open_row(const order_memory *memory, int y) {
    const rbar_rect window = memory->draft->window;
    const int at = (y - window.y + 1) % 3 * memory->stride, left = window.x - 1;
    return (order_row){
        y, left, rbar_priv_seam_crossing(&memory->seam, y, (row_span){left, left + memory->stride}),
        memory->orders + at, memory->rows + at};
}

// Works out those of a span's vectors that the row does not hold yet.
INLINE void recall(const order_memory *memory, const order_row *row, row_span span) {
    const int32_t number = row->y - memory->draft->window.y + 2;
    for (int at = (span.from - row->left) & -LANES, end = span.to - row->left; at < end;) {
        const int first = at;
        for (; at < mini(end, first + MOST_CENTRES) && row->rows[at / LANES] != number; at += LANES)
            row->rows[at / LANES] = number;
        if (at == first)
            at += LANES;
        else
            centre_orders(memory, (pixel_span){row->y, row->left + first, row->left + at},
                          row->near_seam, row->orders + first);
    }
}

// gentler_slope(). A comparison with NaN is false, and vmin() then gives its second argument.
INLINE floats gentler_slopes(floats before, floats here, floats after, bool has_holes) {
    const floats back = vabs(here - before), ahead = vabs(after - here);
    if (!has_holes)
        return vmin(back, ahead);
    const ints has_back = back >= 0, has_ahead = ahead >= 0;
    const floats least = choose(has_ahead, vmin(back, ahead), back);
    return (floats)((ints)least & ((has_back & has_ahead) | (least < 0.5F)));
}

// Writes whole vectors, and the next run overwrites what spills. Only a field has holes, where
// the order is NaN.
INLINE void measure_run(const bar_draft *draft, const order_row rows[3], const bar_run *run,
                        bool has_holes) {
    const int first = run->x - rows[1].left, count = run->count;
    const float *above = rows[0].orders + first, *here = rows[1].orders + first,
                *below = rows[2].orders + first;
    float *lows = draft->lows + run->at, *highs = draft->highs + run->at;
    float *const orders = draft->placement->spans.planes[PLANE_ORDER], *const slopes =
                                                                           draft->placement->spans
                                                                               .planes[PLANE_SLOPE];
    const float share = draft->source->desc.no_aa || draft->source->field.is_speckled ? 0 : 0.5F;
    for (int i = 0; i < count; i += LANES) {
        floats order = load(here + i);
        if (has_holes)
            order = choose(vabs(order) >= 0, order, splat(0));
        const floats across =
                         gentler_slopes(load(here + i - 1), order, load(here + i + 1), has_holes),
                     down = gentler_slopes(load(above + i), order, load(below + i), has_holes);
        const floats slope = vsqrt(across * across + down * down);
        store(lows + i, order - slope * share);
        store(highs + i, order + slope * share);
        if (slopes) {
            store(orders + run->at + i, order);
            store(slopes + run->at + i, slope);
        }
    }
}

// Runs that touch are recalled together.
INLINE void recall_around(const order_memory *memory, const order_row rows[3], const bar_run *run,
                          const bar_run *end) {
    while (run < end) {
        row_span span = {run->x, run->x};
        for (; run < end && run->x == span.to; run++)
            span.to += run->count;
        recall(memory, &rows[0], span);
        recall(memory, &rows[1], (row_span){span.from - 1, span.to + 1});
        recall(memory, &rows[2], span);
    }
}

static void measure(const order_memory *memory) {
    const bar_spans *spans = &memory->draft->placement->spans;
    const int top = spans->area.y;
    order_row rows[3] = {{0}, open_row(memory, top - 1), open_row(memory, top)};
    for (int y = top; y < top + spans->area.height; y++) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = open_row(memory, y + 1);
        const bar_run *run = row_begin(spans, y), *end = row_begin(spans, y + 1);
        recall_around(memory, rows, run, end);
        for (; run < end; run++)
            if (memory->draft->source->field.order)
                measure_run(memory->draft, rows, run, true);
            else
                measure_run(memory->draft, rows, run, false);
    }
}

#endif
