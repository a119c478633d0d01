// Where options reach the library: complete settings become descriptions, in the picture's pixels.
#ifndef CLI_PICTURE_DESCRIBE_H
#define CLI_PICTURE_DESCRIBE_H

#include "label/label.h"
#include "options/scene.h"
#include "picture/placing.h"

// All but the flips and the rotation. What it points to lasts until the run ends.
bool describe_bar(run_state *run, const settings *values, const scaling *scale,
                  rbar_bar_desc *desc);

// A bar of the layer's mask alone, to learn how the library reads that.
bool describe_mask(run_state *run, const settings *values, rbar_bar_desc *desc);

layer_pose describe_pose(const settings *values, const scaling *scale);

// Gives NULL if the settings have no label. `box` is the room for it, from before the scaling.
bool prepare_label(run_state *run, const settings *values, const double *box, const scaling *scale,
                   const label **prepared);

#endif
