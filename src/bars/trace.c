// Turns a draft's shape and images into the runs and rim planes of its stencil.
#include "bars/draft.h"
#include "core/context.h"
#include "core/image.h"

typedef struct {
    const bar_draft *draft;
    bar_region fillable;
    bar_seam seam;
} shape_tracer;

static void multiply_by_alpha(const bar_draft *draft, const rbar_image *image, int y, float *row) {
    const uint8_t *alpha = image_row(image, y - draft->area.y) + 3;
    for (int i = 0; i < draft->area.width; i++)
        row[i] *= (float)alpha[(ptrdiff_t)4 * i] / 255;
}

// The sprite multiplies every paint, so nothing needs drawing where it is transparent.
static void drop_transparent(const bar_draft *draft, int y, float *row) {
    const uint8_t *alpha = image_row(&draft->sprite, y - draft->area.y) + 3;
    for (int i = 0; i < draft->area.width; i++)
        row[i] = alpha[(ptrdiff_t)4 * i] ? row[i] : 0;
}

static void trace_row(void *source, int y, float *const rows[RIM_PLANES]) {
    const shape_tracer *tracer = source;
    const bar_draft *draft = tracer->draft;
    const row_span span = {draft->area.x, draft->area.x + draft->area.width};
    rbar_priv_region_cover(&draft->bar->shape, y, span, rows[PLANE_COVER]);
    if (rows[PLANE_REACH])
        rbar_priv_region_cover(&tracer->fillable, y, span, rows[PLANE_REACH]);
    // With an empty look, the mask says where the bar fills rather than where it is.
    float *masked = rows[draft->empty.pixels ? PLANE_REACH : PLANE_COVER];
    if (draft->silhouette.pixels && masked)
        multiply_by_alpha(draft, &draft->silhouette, y, masked);
    if (draft->sprite.pixels && !draft->empty.pixels)
        drop_transparent(draft, y, rows[PLANE_COVER]);
    for (int x = span.from; rows[PLANE_LATE] && x < span.to; x++)
        rows[PLANE_LATE][x - span.from] = rbar_priv_seam_share(&tracer->seam, x, y);
}

rbar_status rbar_priv_trace_shape(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    region_piece pieces[MAX_STRETCH_PIECES];
    shape_tracer tracer = {
        draft, {draft->frame, draft->desc->no_aa, pieces, 0}, rbar_priv_draft_seam(draft)};
    unsigned planes = 0;

    // Onsets know nothing of where a span ends, so it goes into the reach.
    if (draft_needs_onsets(draft) && !bar->fills_whole) {
        rbar_priv_course_front(&bar->course, 1, &tracer.fillable);
        planes |= 1U << PLANE_REACH;
        bar->fills_whole = true;
    } else {
        rbar_priv_region_add(&tracer.fillable, (region_piece){0});
    }
    if (draft->silhouette.pixels && draft->empty.pixels)
        planes |= 1U << PLANE_REACH;
    if (draft_needs_onsets(draft) && draft_has_seam(draft))
        planes |= 1U << PLANE_LATE;
    bar->shape_is_exact = !draft->silhouette.pixels || draft->empty.pixels;
    return rbar_priv_stencil_trace(&bar->stencil, draft->context, draft->area, planes, trace_row,
                                   &tracer);
}
