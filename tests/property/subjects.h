// Random bars of every sort whose order can be changed, in a square of a given side.
#ifndef TESTS_PROPERTY_SUBJECTS_H
#define TESTS_PROPERTY_SUBJECTS_H

#include "property/silhouettes.h"

rbar_direction direction_between(rbar_direction first, rbar_direction last);

rbar_bar_desc plain_orb(int side);
rbar_bar_desc shaped_bar(int side); // by a mask or a sprite, and sometimes stretched

// An uneven ramp, with a plateau at its end, under a soft shape.
rbar_image uneven_ramp(int side);

#endif
