// The ring: the part of an annulus that lies in the span.
#include "bars/techniques/wheel.h"
#include "core/context.h"

static void outline(const bar_draft *draft, double inset, bar_region *region) {
    const bar_ribbon *ribbon = &draft->bar->ribbon;
    const double outer = ribbon->middle + ribbon->half_width,
                 inner = ribbon->middle - ribbon->half_width;
    const bool angular = ribbon->course.type == COURSE_ANGULAR;
    const bool whole_disc =
        inner <= 0 && ribbon->segments == 0 && (!angular || course_is_closed(&ribbon->course));
    const region_piece disc = {1, {disc_edge((vec2){0, 0}, outer - inset)}};
    const region_edge hole = other_side(disc_edge((vec2){0, 0}, whole_disc ? 0 : inner + inset));
    rbar_priv_ribbon_shape(ribbon, cut_piece(disc, hole), inset, region);
}

static double across(const bar_draft *draft, vec2 point) {
    const bar_ribbon *ribbon = &draft->bar->ribbon;
    return 0.5 - (vec2_length(point) - ribbon->middle) / (2 * ribbon->half_width);
}

// An arc reaches to its ends, and out to the circle's top, bottom and sides where it passes them.
static rbar_status set_area(bar_draft *draft, double inner, double outer) {
    const bar_frame *frame = &draft->bar->frame;
    const bar_course *course = &draft->bar->ribbon.course;
    // A strip's inner sides cut across its circle, and an orb's glass is whole.
    const bool whole =
        course_covers_all(course) || draft->desc.kind != RBAR_KIND_RING || draft->desc.sides;
    vec2 points[8];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const vec2 extreme = vec2_add(frame->pivot, vec2_scale(rbar_priv_heading(90 * i), outer));
        const double position = rbar_priv_course_position(course, frame_to_local(frame, extreme));
        if (whole || (position >= -course->back && position <= course->ahead))
            points[count++] = extreme;
        const vec2 end = rbar_priv_course_heading(course, i < 2 ? -course->back : course->ahead);
        if (!whole)
            points[count++] = frame_to_screen(frame, vec2_scale(end, i % 2 ? outer : inner));
    }
    return rbar_priv_draft_area(draft, points, count);
}

rbar_status rbar_priv_draft_annulus(bar_draft *draft, double thickness) {
    const rbar_bar_desc *desc = &draft->desc;
    const double outer = desc->radius, inner = maxd(outer - thickness, 0);
    rbar_priv_draft_pivot(draft, (vec2){desc->box.width / 2, desc->box.height / 2});
    const local_box bounds = box_around_pivot(outer);
    const bar_course course =
        rbar_priv_course(desc, &(course_ground){bounds, inner, outer, false, true});
    rbar_priv_draft_ribbon(draft, course, (outer + inner) / 2, (outer - inner) / 2);
    draft->outline = outline;
    draft->across = across;
    return set_area(draft, inner, outer);
}

rbar_status rbar_priv_sketch_ring(bar_draft *draft) {
    TRY(rbar_priv_draft_annulus(draft, draft->desc.thickness));
    return draft->desc.sides ? rbar_priv_sketch_strip(draft) : RBAR_OK;
}
