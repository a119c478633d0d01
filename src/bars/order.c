// Bakes when each run, and where needed each pixel, fills.
#include <stdlib.h>

#include "bars/draft.h"
#include "core/context.h"

// The rate of a pixel that fills all at once.
#define AT_ONCE 1e30F

typedef struct {
    int y;
    float order;
} remembered_order;

typedef struct {
    const bar_draft *draft;
    bar_seam seam;
    int search; // how far a visible pixel's centre can be from a visible texel of the mask
    // Slopes ask for each pixel five times, so the last three rows are kept.
    remembered_order *memory;
} order_source;

static float mask_order(const order_source *source, int x, int y, vec2 point) {
    const bar_draft *draft = source->draft;
    const rbar_rect area = draft->area;
    if (x < area.x || y < area.y || x >= area.x + area.width || y >= area.y + area.height ||
        alpha_in_area(draft, &draft->silhouette, x, y) == 0)
        return NAN;
    return rbar_priv_field_sample(&draft->mask.field, box_uv(draft->box, point),
                                  draft->desc->filter, source->search);
}

// At a pixel's centre; NaN where it has none. A pixel on the seam has the order of its early side.
static float compute_order(const order_source *source, int x, int y) {
    const bar_draft *draft = source->draft;
    const vec2 point = frame_to_local(&draft->frame, pixel_centre(x, y));
    if (draft->mask.field.order)
        return mask_order(source, x, y, point);
    const double order = rbar_priv_course_order(&draft->bar->course, point);
    const bool on_seam = draft_has_seam(draft) && rbar_priv_seam_share(&source->seam, x, y) > 0;
    return (float)(on_seam ? mind(order, 1 - order) : order);
}

static float order_at(const order_source *source, int x, int y) {
    const rbar_rect area = source->draft->area;
    const int row = y - area.y + 2; // from 1, since 0 stands for nothing remembered
    remembered_order *slot = &source->memory[row % 3 * (area.width + 2) + x - area.x + 1];
    if (slot->y != row)
        *slot = (remembered_order){row, compute_order(source, x, y)};
    return slot->order;
}

// The orders that the front has on entering and on leaving a pixel.
static order_range pixel_range(const order_source *source, int x, int y) {
    const float order = clampf(order_at(source, x, y), 0, 1);
    if (source->draft->desc->no_aa || source->draft->desc->feather > 0)
        return (order_range){order, order};
    const float across =
        gentler_slope(order_at(source, x - 1, y), order, order_at(source, x + 1, y));
    const float down = gentler_slope(order_at(source, x, y - 1), order, order_at(source, x, y + 1));
    const float half = sqrtf(across * across + down * down) / 2;
    return (order_range){maxf(order - half, 0), minf(order + half, 1)};
}

static void bake_onsets(const order_source *source, stencil_run *run, int y) {
    const rbar_bar *bar = source->draft->bar;
    float *const *planes = bar->stencil.planes;
    const float *late = run->rim_at == SOLID ? NULL : planes[PLANE_LATE];
    run->order = (order_range){INFINITY, 0};
    for (int i = 0; i < run->count; i++) {
        const order_range pixel = pixel_range(source, run->x + i, y);
        planes[PLANE_ONSET][run->at + i] = pixel.low;
        if (planes[PLANE_RATE])
            planes[PLANE_RATE][run->at + i] =
                pixel.high - pixel.low > 1e-9F ? 1 / (pixel.high - pixel.low) : AT_ONCE;
        const float delay = late && late[run->rim_at + i] > 0 ? bar->seam_jump : 0;
        run->order.low = minf(run->order.low, pixel.low);
        run->order.high = maxf(run->order.high, pixel.high + delay);
    }
    // The margin outweighs rounding, so a run that counts as filled is filled in every pixel.
    run->order.high = (run->order.high + 2 * bar->feather) * 1.00001F + 1e-6F;
}

static rbar_status bake_field(bar_draft *draft) {
    bar_stencil *stencil = &draft->bar->stencil;
    TRY(rbar_priv_stencil_add_plane(stencil, draft->context, PLANE_ONSET));
    if (draft->bar->feather == 0)
        TRY(rbar_priv_stencil_add_plane(stencil, draft->context, PLANE_RATE));
    const vec2 size = box_size(draft->box);
    const order_field *field = &draft->mask.field;
    const double shrink = maxd(field->width / size.x, field->height / size.y);
    const order_source source = {
        draft, rbar_priv_draft_seam(draft),
        2 + (int)mind(2 * shrink, maxi(field->width, field->height)),
        calloc(3 * ((size_t)draft->area.width + 2), sizeof(remembered_order))};
    if (!source.memory)
        return OUT_OF_MEMORY(draft->context);
    FOR_EACH_RUN (stencil, y, run)
        bake_onsets(&source, run, y);
    free(source.memory);
    return RBAR_OK;
}

static order_range course_range(const bar_draft *draft, const stencil_run *run, int y) {
    // Kept just inside the pixels, so that a run which only borders the seam does not cross it.
    const double inset = 1e-6;
    const local_box patch = {{run->x + inset, y + inset},
                             {run->x + run->count - inset, y + 1 - inset}};
    vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = frame_to_local(&draft->frame, box_corner(patch, i));
    return rbar_priv_course_range(&draft->bar->course, corners);
}

rbar_status rbar_priv_bake_order(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    bar->feather = draft->desc->feather;
    bar->seam_jump = 1;
    if (draft_needs_onsets(draft))
        return bake_field(draft);
    FOR_EACH_RUN (&bar->stencil, y, run)
        run->order = course_range(draft, run, y);
    return RBAR_OK;
}
