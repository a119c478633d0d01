// Finds, row by row, the span of pixels that lie inside some edges.
//
// On one row an edge function is linear in x, so one exact division gives the pixel at which it
// changes sign. Quotient and remainder then step from row to row by addition, as in Bresenham's
// lines, and stay exact.
#ifndef RBAR_RASTER_SCAN_H
#define RBAR_RASTER_SCAN_H

#include "core/maths.h"
#include "raster/triangle.h"

// The pixels from `from` up to, but without, `to`.
typedef struct {
    int from, to;
} row_span;

typedef struct {
    int64_t quotient, remainder;
} quotient_remainder;

typedef struct {
    quotient_remainder now, step;
    int64_t divisor;
    bool is_left;
} edge_walk;

typedef struct {
    edge_walk walks[3];
    row_span columns;
} span_scan;

// Rounds down. The divisor is positive.
static inline quotient_remainder floor_divide(int64_t dividend, int64_t divisor) {
    const int64_t quotient = dividend / divisor, remainder = dividend % divisor;
    return remainder < 0 ? (quotient_remainder){quotient - 1, remainder + divisor}
                         : (quotient_remainder){quotient, remainder};
}

// Starts at the top of `area`, with up to three edges. A level edge limits rows, not columns: it is
// a side of the bounding box, so the caller has accounted for it.
static inline span_scan scan_begin(const edge_function *edges, int count, rbar_rect area) {
    span_scan scan = {.columns = {area.x, area.x + area.width}};
    for (int i = 0; i < 3; i++) {
        if (i >= count || edges[i].a == 0) {
            scan.walks[i] = (edge_walk){.now = {INT32_MAX, 0}, .divisor = 1};
            continue;
        }
        const edge_function *edge = &edges[i];
        const int64_t divisor = (edge->a > 0 ? edge->a : -edge->a) * SUBPIXELS;
        scan.walks[i] = (edge_walk){
            .now = floor_divide(edge_at_pixel(edge, 0, area.y), divisor),
            .step = floor_divide(edge->b * SUBPIXELS, divisor),
            .divisor = divisor,
            .is_left = edge->a > 0,
        };
    }
    return scan;
}

// The next row's span, which is empty if `from` is not below `to`.
static inline __attribute__((always_inline)) row_span scan_next(span_scan *scan) {
    int64_t from = scan->columns.from, to = scan->columns.to;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        edge_walk *walk = &scan->walks[i];
        if (walk->is_left)
            from = max64(from, -walk->now.quotient);
        else
            to = min64(to, walk->now.quotient + 1);
        const int64_t remainder = walk->now.remainder + walk->step.remainder;
        const int64_t carry = remainder >= walk->divisor;
        walk->now.quotient += walk->step.quotient + carry;
        walk->now.remainder = remainder - (-carry & walk->divisor);
    }
    return (row_span){(int)min64(from, scan->columns.to), (int)max64(to, scan->columns.from)};
}

#endif
