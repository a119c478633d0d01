// The ring: the part of an annulus that lies in the span.
#include "bars/techniques/wheel.h"
#include "core/context.h"

static void outline(const bar_draft *draft, double inset, bar_region *region) {
    const bar_band *band = &draft->bar->band;
    const double outer = band->middle + band->half_width, inner = band->middle - band->half_width;
    const bool angular = band->course.type == COURSE_ANGULAR;
    const bool whole_disc =
        inner <= 0 && band->segments == 0 && (!angular || course_is_closed(&band->course));
    const region_piece disc = {1, {disc_edge((vec2){0, 0}, outer - inset)}};
    const region_edge hole = other_side(disc_edge((vec2){0, 0}, whole_disc ? 0 : inner + inset));
    rbar_priv_band_shape(band, cut_piece(disc, hole), inset, region);
}

static double across(const bar_draft *draft, vec2 point) {
    const bar_band *band = &draft->bar->band;
    return 0.5 - (vec2_length(point) - band->middle) / (2 * band->half_width);
}

rbar_status rbar_priv_draft_annulus(bar_draft *draft, double thickness) {
    const rbar_bar_desc *desc = &draft->desc;
    const double outer = desc->radius, inner = maxd(outer - thickness, 0);
    rbar_priv_draft_pivot(draft, (vec2){desc->box.width / 2, desc->box.height / 2});
    const local_box bounds = box_around_pivot(outer);
    const bar_course course =
        rbar_priv_course(desc, &(course_ground){bounds, inner, outer, false, true});
    rbar_priv_draft_band(draft, course, (outer + inner) / 2, (outer - inner) / 2);
    draft->outline = outline;
    draft->across = across;
    const vec2 pivot = draft->bar->frame.pivot;
    return rbar_priv_draft_area(
        draft, (vec2[2]){vec2_add(pivot, bounds.low), vec2_add(pivot, bounds.high)}, 2);
}

rbar_status rbar_priv_sketch_ring(bar_draft *draft) {
    TRY(rbar_priv_draft_annulus(draft, draft->desc.thickness));
    return draft->desc.sides ? rbar_priv_sketch_strip(draft) : RBAR_OK;
}
