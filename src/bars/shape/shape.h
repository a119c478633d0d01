// The steps that find which pixels belong to a bar, in their order.
#ifndef RBAR_BARS_SHAPE_H
#define RBAR_BARS_SHAPE_H

#include "bars/parts/draft.h"

// Stretches the source's images to the box, and gives the draft the window's pixels of them.
rbar_status rbar_priv_place_images(bar_draft *draft);

// Sets the depths from the box and those images. The window must be the whole area.
rbar_status rbar_priv_measure_depths(bar_draft *draft);

// Turns the outline and the images into runs, and the edge planes.
rbar_status rbar_priv_scan_shape(bar_draft *draft);

// Whether an image of this size, stretched to the box, has its texels exactly on the area's pixels.
bool rbar_priv_is_in_place(const bar_placement *placement, int width, int height);

// The block for the rows of a scan, if the window is no larger than this each way.
size_t rbar_priv_most_scan_bytes(int side);

#endif
