// Finds which pixels belong to a bar.
//
// Its images are brought onto the screen, and their depths measured if a border needs them. Then
// the outline and the images are scanned into runs of pixels, which are either solid or carry a
// coverage for each pixel. Runs are cut at the seam, so that each has one range of orders.
#ifndef RBAR_BARS_SHAPE_SHAPE_H
#define RBAR_BARS_SHAPE_SHAPE_H

#include "bars/parts/draft.h"

// ---- The ray along which a closed sweep's order jumps from 1 back to 0.

// On the screen.
typedef struct {
    bool exists; // and may cross pixels that are anti-aliased
    vec2 origin, along;
    vec2 later; // points across it, up the order
} bar_seam;

bar_seam rbar_priv_seam_of(const bar_draft *draft);

// Holds all the pixels of a span that the seam may cross.
row_span rbar_priv_seam_crossing(const bar_seam *seam, int y, row_span span);

// The share of a pixel that lies before the seam, if that crosses it, or else 0.
float rbar_priv_seam_share(const bar_seam *seam, int x, int y);

// Between scan.c, which covers a strip of rows at a time, and the kernel that makes runs of them.

enum {
    WORDS_AT_ONCE = 4
};

typedef struct {
    const bar_draft *draft;
    int words;        // in a row of a strip, which has at least one pixel to spare
    bool has_cutouts; // an image takes away from the outline, since it is not opaque all over
    bool is_bare;     // the outline is all there is: no cutout and no other plane

    // For each edge plane in use, the coverage of a strip by: the outline; what the sweep can
    // reach; the late side of the seam; and what lies inside the border. Classifying turns the
    // shares into the planes' values, but for the plain pixels.
    pixel_coverage strips[EDGE_PLANES];

    // The classes of the strip's pixels.
    pixel_bits *plain; // the bits alone show that it is solid
    pixel_bits *open;  // they do not tell what it is
    pixel_bits *visible, *solid;
    pixel_bits *starts; // enough solid pixels for a run begin here
} shape_scan;

// A processor is slow to read as a vector what it has just written in pieces. So each of these
// steps goes through all of a strip before the next begins.
typedef struct {
    // Sets the classes of a strip of `count` rows, from row `top` of the screen on.
    void (*classify)(const shape_scan *scan, int top, int count);
    // Adds the runs of a row of the strip. The spans must have room for them.
    void (*add_row)(const shape_scan *scan, int row);
    // Leaves zeros in the strips.
    void (*clear)(const shape_scan *scan, int count);
} shape_kernels;

extern const shape_kernels rbar_priv_shape_portable, rbar_priv_shape_avx2;

// ---- The steps of a placement

// Stretches the source's images to the box, and gives the draft the window's pixels of them.
rbar_status rbar_priv_place_images(bar_draft *draft);

// Sets the depths from the box and those images. The window must be the whole area.
rbar_status rbar_priv_measure_depths(bar_draft *draft);

// Turns the outline and the images into runs, and the edge planes.
rbar_status rbar_priv_scan_shape(bar_draft *draft);

// Drops the runs that lie outside some columns, before anything is baked for them. Scanning only
// those columns would give other runs, and a pixel's last bit can depend on its run: one that is
// nearly solid counts as solid only in a solid run.
void rbar_priv_keep_columns(bar_spans *spans, row_span columns);

// Whether an image of this size, stretched to the box, has its texels exactly on the area's pixels.
bool rbar_priv_is_in_place(const bar_placement *placement, int width, int height);

// The block for the strips of a scan, if the window is no larger than this each way.
size_t rbar_priv_most_scan_bytes(const bar_source *source, int side);

#endif
