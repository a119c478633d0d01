// Between scan.c, which covers a strip of rows at a time, and the kernel that makes runs of them.
#ifndef RBAR_BARS_SCAN_H
#define RBAR_BARS_SCAN_H

#include "bars/geometry/coverage.h"
#include "bars/parts/draft.h"

enum {
    WORDS_AT_ONCE = 4
};

typedef struct {
    const bar_draft *draft;
    int words; // in a row of the window, as a multiple of WORDS_AT_ONCE, and one to spare

    // For each edge plane in use, the coverage of a strip by: the outline; what the sweep can
    // reach; the late side of the seam; and what lies inside the border.
    pixel_coverage strips[EDGE_PLANES];

    // One row at a time.
    float *values[EDGE_PLANES]; // NULL for a plane not in use; not set where a pixel is plain
    pixel_bits *plain;          // the bits alone show that it is solid
    pixel_bits *visible, *solid, *in_edge_run;
} shape_scan;

typedef struct {
    // Adds the runs of row y, which is at `row` in the strips, and clears it there. The spans must
    // have room for them.
    void (*add_row)(const shape_scan *scan, int y, int row);
} shape_kernels;

extern const shape_kernels rbar_priv_shape_portable, rbar_priv_shape_avx2;

#endif
