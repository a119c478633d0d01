// Preparing a bar.
#include <stdlib.h>

#include "bars/draft.h"
#include "core/context.h"

static rbar_status prepare(bar_draft *draft) {
    static rbar_status (*const techniques[])(bar_draft *) = {
        [RBAR_KIND_RING] = rbar_priv_sketch_ring,
        [RBAR_KIND_IMAGE] = rbar_priv_sketch_image,
    };
    TRY(techniques[draft->desc->kind](draft));
    TRY(rbar_priv_trace_shape(draft));
    TRY(rbar_priv_bake_order(draft));
    return rbar_priv_bake_paint(draft);
}

static void discard(bar_draft *draft) {
    rbar_priv_mask_destroy(&draft->mask);
    rbar_image_destroy(&draft->sprite);
    rbar_image_destroy(&draft->empty);
    rbar_image_destroy(&draft->silhouette);
}

rbar_status rbar_bar_create(rbar_context *context, const rbar_bar_desc *desc, rbar_bar **bar) {
    *bar = NULL;
    TRY(rbar_priv_check_bar(context, desc));
    bar_draft draft = {.context = context, .desc = desc, .bar = malloc(sizeof(rbar_bar))};
    if (!draft.bar)
        return OUT_OF_MEMORY(context);
    *draft.bar = (rbar_bar){.fills_whole = true};
    const rbar_status status = prepare(&draft);
    discard(&draft);
    if (status == RBAR_OK)
        *bar = draft.bar;
    else
        rbar_bar_destroy(draft.bar);
    return status;
}

void rbar_bar_destroy(rbar_bar *bar) {
    if (!bar)
        return;
    rbar_priv_stencil_destroy(&bar->stencil);
    free(bar->shape.pieces);
    free(bar);
}

rbar_mask_info rbar_bar_mask_info(const rbar_bar *bar) {
    return bar->mask_info;
}
