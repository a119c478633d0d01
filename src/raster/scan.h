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

// A level edge limits rows, not columns: it is a side of the bounding box, so the caller has
// accounted for it.
static inline edge_walk walk_begin(const edge_function *edge, int y) {
    if (edge->a == 0)
        return (edge_walk){.now = {INT32_MAX, 0}, .divisor = 1};
    const int64_t divisor = (edge->a > 0 ? edge->a : -edge->a) * SUBPIXELS;
    return (edge_walk){
        .now = floor_divide(edge_at_pixel(edge, 0, y), divisor),
        .step = floor_divide(edge->b * SUBPIXELS, divisor),
        .divisor = divisor,
        .is_left = edge->a > 0,
    };
}

// Gives this row's quotient. A left edge has the pixels from its negation on, and a right edge
// those up to and with it.
static inline int64_t walk_next(edge_walk *walk) {
    const int64_t quotient = walk->now.quotient;
    const int64_t remainder = walk->now.remainder + walk->step.remainder;
    const int64_t carry = remainder >= walk->divisor;
    walk->now.quotient += walk->step.quotient + carry;
    walk->now.remainder = remainder - (-carry & walk->divisor);
    return quotient;
}

// It is empty if `from` is not below `to`.
static inline row_span span_within(row_span columns, int64_t from, int64_t to) {
    return (row_span){(int)min64(max64(from, columns.from), columns.to),
                      (int)max64(min64(to, columns.to), columns.from)};
}

// Starts at the top of `area`, with up to three edges.
static inline span_scan scan_begin(const edge_function *edges, int count, rbar_rect area) {
    span_scan scan = {.columns = {area.x, area.x + area.width}};
    for (int i = 0; i < 3; i++)
        scan.walks[i] = walk_begin(i < count ? &edges[i] : &(edge_function){0}, area.y);
    return scan;
}

static inline __attribute__((always_inline)) row_span scan_next(span_scan *scan) {
    int64_t from = INT64_MIN, to = INT64_MAX;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int64_t quotient = walk_next(&scan->walks[i]);
        if (scan->walks[i].is_left)
            from = max64(from, -quotient);
        else
            to = min64(to, quotient + 1);
    }
    return span_within(scan->columns, from, to);
}

#endif
