// Bakes what each zone looks like.
#include "bars/draft.h"
#include "core/context.h"

static void set_ink(float ink[4], rbar_color color) {
    const float alpha = clampf(color.a, 0, 1);
    ink[0] = clampf(color.r, 0, 1) * alpha;
    ink[1] = clampf(color.g, 0, 1) * alpha;
    ink[2] = clampf(color.b, 0, 1) * alpha;
    ink[3] = alpha;
}

rbar_status rbar_priv_bake_paint(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    set_ink(bar->inks[ZONE_FILLED], draft->desc->filled.color);
    if (draft->empty.pixels)
        TRY(rbar_priv_stencil_add_image(&bar->stencil, draft->context, PLANE_EMPTY, &draft->empty));
    else
        set_ink(bar->inks[ZONE_TRACK], draft->desc->track.color);
    if (draft->sprite.pixels)
        TRY(rbar_priv_stencil_add_image(&bar->stencil, draft->context, PLANE_SPRITE,
                                        &draft->sprite));
    return RBAR_OK;
}
