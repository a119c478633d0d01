// Turns a draft's outline and images into the runs and rim planes of its spans.
#include <stdlib.h>

#include "bars/parts/draft.h"
#include "core/context.h"
#include "core/image.h"

typedef struct {
    const bar_draft *draft;
    bar_region fillable;
    bar_region inside_border;
    bar_seam seam;
} shape_tracer;

static void multiply_by_alpha(const bar_draft *draft, const rbar_image *image, int y, float *row) {
    const uint8_t *alpha = image_row(image, y - draft->bar->area.y) + 3;
    for (int i = 0; i < image->width; i++)
        row[i] *= (float)alpha[(ptrdiff_t)4 * i] / 255;
}

// The sprite multiplies every paint, so only an empty look can show where it is transparent.
static void drop_transparent(const bar_draft *draft, int y, float *row) {
    const rbar_image *other = draft->empty.pixels ? &draft->empty : &draft->sprite;
    const uint8_t *sprite = image_row(&draft->sprite, y - draft->bar->area.y) + 3;
    const uint8_t *empty = image_row(other, y - draft->bar->area.y) + 3;
    for (ptrdiff_t i = 0; i < draft->sprite.width; i++)
        row[i] = sprite[4 * i] | empty[4 * i] ? row[i] : 0;
}

static void trace_border(const shape_tracer *tracer, int y, row_span span, const float *cover,
                         float *border) {
    const bar_draft *draft = tracer->draft;
    const int width = span.to - span.from;
    if (!draft->depths) {
        rbar_priv_region_cover(&tracer->inside_border, y, span, border);
        for (int i = 0; i < width; i++)
            border[i] = cover[i] > border[i] ? 1 - border[i] / cover[i] : 0;
        return;
    }
    const float *depths = draft->depths + (ptrdiff_t)(y - draft->bar->area.y) * width;
    for (int i = 0; i < width; i++) {
        const float share = clampf(draft->desc.border + 0.5F - depths[i], 0, 1);
        // Out where the shape fades, a border thinner than a pixel still only tints it.
        border[i] =
            draft->desc.no_aa ? (float)(share >= 0.5F) : minf(share, 2 * draft->desc.border);
    }
}

static void trace_row(void *source, int y, float *const rows[EDGE_PLANES]) {
    const shape_tracer *tracer = source;
    const bar_draft *draft = tracer->draft;
    const row_span span = {draft->bar->area.x, draft->bar->area.x + draft->bar->area.width};
    rbar_priv_region_cover(&draft->bar->shape, y, span, rows[PLANE_COVER]);
    if (rows[PLANE_BORDER])
        trace_border(tracer, y, span, rows[PLANE_COVER], rows[PLANE_BORDER]);
    if (rows[PLANE_REACH])
        rbar_priv_region_cover(&tracer->fillable, y, span, rows[PLANE_REACH]);
    // With an empty look, the mask says where the bar fills rather than where it is.
    if (draft->silhouette.pixels)
        multiply_by_alpha(draft, &draft->silhouette, y,
                          draft->empty.pixels && rows[PLANE_REACH] ? rows[PLANE_REACH]
                                                                   : rows[PLANE_COVER]);
    if (draft->sprite.pixels)
        drop_transparent(draft, y, rows[PLANE_COVER]);
    for (int x = span.from; rows[PLANE_LATE] && x < span.to; x++)
        rows[PLANE_LATE][x - span.from] = rbar_priv_seam_share(&tracer->seam, x, y);
}

static rbar_status outline_region(const bar_draft *draft, double inset, bar_region *region) {
    *region = (bar_region){draft->bar->frame, draft->desc.no_aa,
                           malloc((size_t)draft->outline_pieces * sizeof(region_piece)), 0};
    if (!region->pieces)
        return OUT_OF_MEMORY(draft->context);
    draft->outline(draft, inset, region);
    return RBAR_OK;
}

rbar_status rbar_priv_trace_shape(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    region_piece pieces[MAX_STRETCH_PIECES];
    shape_tracer tracer = {
        draft, {bar->frame, bar->no_aa, pieces, 0}, .seam = rbar_priv_draft_seam(draft)};
    TRY(outline_region(draft, 0, &bar->shape));
    bar->shape_is_exact = !draft->silhouette.pixels || draft->empty.pixels;
    unsigned planes = 0;

    // Onsets know nothing of where a span ends, so it goes into the reach.
    if (bar->by_onsets && !bar->fills_whole) {
        rbar_priv_course_front(&bar->ribbon.course, 1, &tracer.fillable);
        planes |= 1U << PLANE_REACH;
        bar->fills_whole = true;
    } else {
        rbar_priv_region_add(&tracer.fillable, (region_piece){0});
    }
    if (draft->silhouette.pixels && draft->empty.pixels)
        planes |= 1U << PLANE_REACH;
    if (draft_needs_orders(draft) && tracer.seam.exists)
        planes |= 1U << PLANE_LATE;
    if (draft->desc.border > 0) {
        planes |= 1U << PLANE_BORDER;
        TRY(outline_region(draft, draft->desc.border, &tracer.inside_border));
    }
    const rbar_status status =
        rbar_priv_spans_trace(&bar->spans, draft->context, bar->area, planes, trace_row, &tracer);
    free(tracer.inside_border.pieces);
    return status;
}
