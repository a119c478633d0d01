// Which fills may have moved out from under a border, by a generous bound on what that hides.
#ifndef TESTS_RELEASED_HIDDEN_ENDS_H
#define TESTS_RELEASED_HIDDEN_ENDS_H

#include <math.h>

#include "radialbar.h"

static inline double hidden_in_sweep(const rbar_bar_desc *desc, double inset) {
    if (desc->kind == RBAR_KIND_ORB || (desc->span == 360 && !desc->segments))
        return 0;
    const double radius =
        desc->radius - fmax((double)fminf(desc->thickness, desc->radius) / 2, desc->border);
    const double span = desc->direction == RBAR_DIRECTION_SPLIT ? desc->span / 2 : desc->span;
    return inset < radius ? asin(inset / radius) * 57.3 / span : 1;
}

static inline double hidden_in_bar(const rbar_bar_desc *desc, double inset) {
    const rbar_direction way = desc->direction;
    const bool is_split = way >= RBAR_DIRECTION_SPLIT_X;
    const bool is_upright =
        way == RBAR_DIRECTION_UP || way == RBAR_DIRECTION_DOWN || way == RBAR_DIRECTION_SPLIT_Y;
    const double length = is_upright ? desc->box.height : desc->box.width;
    if (is_split && desc->center)
        return 1;
    const double lean = fabs(tan(desc->slant / 57.29));
    return (inset + (lean > 0 ? desc->corner : 0)) * (1 + lean) / (is_split ? length / 2 : length);
}

// As a share of the order, at either end. It is 1 where only the pixels can tell.
static inline double most_hidden(const rbar_bar_desc *desc) {
    const bool is_sweep = desc->direction <= RBAR_DIRECTION_SPLIT;
    const bool is_radial = desc->direction >= RBAR_DIRECTION_OUTWARD;
    const double inset = desc->border + (desc->segments ? desc->gap / 2.0 : 0);
    if (desc->border == 0 || desc->border_color.a < 0.75F)
        return 0;
    if (desc->kind == RBAR_KIND_IMAGE || desc->noise > 0 || desc->by_area)
        return 1;
    if (desc->kind == RBAR_KIND_BAR)
        return is_sweep || is_radial ? 1 : hidden_in_bar(desc, inset);
    if (is_sweep)
        return hidden_in_sweep(desc, inset);
    if (is_radial && desc->kind != RBAR_KIND_ORB)
        return inset / (double)fminf(desc->thickness, desc->radius);
    return inset / desc->radius / (desc->direction >= RBAR_DIRECTION_SPLIT_X ? 1 : 2);
}

static inline bool is_near_hidden_end(const rbar_bar_desc *desc, double share) {
    return share > 0 && share < 1 && fmin(share, 1 - share) < 2.001 * most_hidden(desc);
}

// Steps and life bars can bring any fill to an end.
static inline bool may_come_into_view(const rbar_bar_desc *desc, double fill) {
    const double share = (fill - desc->range_from) / (desc->range_to - desc->range_from);
    if (desc->snap || desc->life_count)
        return share > 0 && most_hidden(desc) > 0;
    return is_near_hidden_end(desc, share);
}

#endif
