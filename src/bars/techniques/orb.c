// The orb: a disc, with the lighting of a glass sphere baked into it.
#include "bars/paint/orb/glass.h"
#include "bars/paint/orb/liquid.h"
#include "bars/parts/draft.h"
#include "core/context.h"

static rbar_status bake_lighting(bar_draft *draft) {
    static const plane_id planes[] = {PLANE_GLOBE, PLANE_ACROSS, PLANE_SPRITE, PLANE_GLASS};
    rbar_bar *bar = draft->bar;
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        TRY(rbar_priv_spans_add_plane(&bar->spans, draft->context, planes[i]));
    rbar_priv_light_glass(draft->context, &bar->spans, &bar->frame, &draft->desc,
                          bar->ribbon.course.axis, bar->liquid->rim);
    return RBAR_OK;
}

// The glass is whole, whatever the span.
static void outline(const bar_draft *draft, double inset, bar_region *region) {
    rbar_priv_region_add(region,
                         (region_piece){1, {disc_edge((vec2){0, 0}, draft->desc.radius - inset)}});
}

rbar_status rbar_priv_sketch_orb(bar_draft *draft) {
    rbar_bar_desc *desc = &draft->desc;
    TRY(rbar_priv_draft_annulus(draft, desc->radius));
    TRY(rbar_priv_liquid_create(draft->context, desc,
                                draft->bar->ribbon.course.type == COURSE_STRAIGHT,
                                &draft->bar->liquid));
    // The orb has its own use for these, so the shared steps must not see them.
    desc->border = 0;
    desc->texture = (rbar_image){0};
    draft->outline = outline;
    draft->bar->fills_whole = course_covers_all(&draft->bar->ribbon.course);
    draft->finish = bake_lighting;
    return RBAR_OK;
}
