// The ring: the part of an annulus that lies in the span.
#include "bars/draft.h"
#include "core/context.h"

rbar_status rbar_priv_sketch_ring(bar_draft *draft) {
    const rbar_bar_desc *desc = draft->desc;
    rbar_bar *bar = draft->bar;
    const double outer = desc->radius, inner = maxd(outer - desc->thickness, 0);
    rbar_priv_draft_pivot(draft, (vec2){desc->box.width / 2, desc->box.height / 2});
    const local_box bounds = box_around_pivot(outer);
    const vec2 corners[2] = {vec2_add(draft->frame.pivot, bounds.low),
                             vec2_add(draft->frame.pivot, bounds.high)};
    TRY(rbar_priv_draft_area(draft, corners, 2));
    TRY(rbar_priv_draft_shape(draft, MAX_STRETCH_PIECES));
    bar->course = rbar_priv_course(desc, &(course_ground){bounds, inner, outer, false});

    const region_piece disc = {1, {disc_edge((vec2){0, 0}, outer)}};
    const region_piece annulus = cut_piece(disc, other_side(disc_edge((vec2){0, 0}, inner)));
    if (bar->course.type == COURSE_ANGULAR)
        rbar_priv_course_cut(&bar->course, course_filled(&bar->course, 1), annulus, &bar->shape);
    else
        rbar_priv_region_add(&bar->shape, annulus);
    return RBAR_OK;
}
