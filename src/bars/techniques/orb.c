// The orb: a disc of liquid, behind glass.
#include "bars/paint/orb/liquid.h"
#include "bars/techniques/sketch.h"

// The glass is whole, whatever the span.
static void outline(const bar_source *source, double inset, bar_region *region) {
    rbar_priv_region_add(region,
                         (region_piece){1, {disc_edge((vec2){0, 0}, source->desc.radius - inset)}});
}

rbar_status rbar_priv_sketch_orb(const bar_sketch *sketch) {
    bar_source *source = sketch->source;
    rbar_bar_desc *desc = &source->desc;
    const bar_course *course = &source->ribbon.course;
    rbar_priv_sketch_annulus(source, desc->radius);
    TRY(rbar_priv_liquid_create(sketch->context, desc, course->type == COURSE_STRAIGHT,
                                &source->liquid));
    // The orb has its own use for these, so the shared steps must not see them.
    desc->border = 0;
    desc->texture = (rbar_image){0};
    source->wave = source->liquid->wave;
    source->outline = outline;
    source->ends_short = !course_covers_all(course);
    return RBAR_OK;
}
