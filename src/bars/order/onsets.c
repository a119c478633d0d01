// Bakes when each run, and where the front needs it each pixel, fills.
#include "bars/parts/draft.h"
#include "core/context.h"

// The rate of a pixel that fills all at once.
#define AT_ONCE 1e30F

// The thresholds at which a pixel starts and ends filling. Keeping them within 0..1 lets a bar
// leave empty and reach full without a jump.
static order_range filling_of(const rbar_bar *bar, order_range orders) {
    if (bar->feather == 0)
        return (order_range){clampf(orders.low, 0, 1), clampf(orders.high, 0, 1)};
    // A smoothstep is half again as steep as a ramp, and must not be steeper than a pixel is wide.
    const float middle = clampf((orders.low + orders.high) / 2, 0, 1), end = 1 + 2 * bar->feather;
    const float extra = maxf(0.75F * (orders.high - orders.low) - bar->feather, 0);
    return (order_range){maxf(middle - extra, 0), minf(middle + 2 * bar->feather + extra, end)};
}

static void bake_onsets(const bar_draft *draft, bar_run *run) {
    const rbar_bar *bar = draft->bar;
    float *const *planes = bar->spans.planes;
    const float *late = run->edge_at == SOLID ? NULL : planes[PLANE_LATE];
    run->order = (order_range){INFINITY, 0};
    for (int i = 0; i < run->count; i++) {
        const order_range pixel = filling_of(bar, draft->orders[run->at + i]);
        planes[PLANE_ONSET][run->at + i] = pixel.low;
        planes[PLANE_RATE][run->at + i] =
            pixel.high - pixel.low > 1e-9F ? 1 / (pixel.high - pixel.low) : AT_ONCE;
        const float delay = late && late[run->edge_at + i] > 0 ? bar->seam_jump : 0;
        run->order.low = minf(run->order.low, pixel.low);
        run->order.high = maxf(run->order.high, pixel.high + delay);
    }
    // The margin outweighs rounding, so a run that counts as filled is filled in every pixel.
    run->order.high = run->order.high * 1.00001F + 1e-6F;
}

static order_range geometric_range(const rbar_bar *bar, const bar_run *run, int y) {
    // Kept just inside the pixels, so that a run which only borders the seam does not cross it.
    const local_box patch = box_inset((local_box){{run->x, y}, {run->x + run->count, y + 1}}, 1e-6);
    vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = frame_to_local(&bar->frame, box_corner(patch, i));
    return rbar_priv_ribbon_range(&bar->ribbon, corners);
}

rbar_status rbar_priv_bake_fronts(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    // An orb's glow goes by the onsets, even where its front does not.
    if (bar->by_onsets || bar->liquid) {
        TRY(rbar_priv_spans_add_plane(&bar->spans, draft->context, PLANE_ONSET));
        TRY(rbar_priv_spans_add_plane(&bar->spans, draft->context, PLANE_RATE));
        FOR_EACH_RUN (&bar->spans, y, run)
            bake_onsets(draft, run);
    }
    if (!bar->by_onsets) {
        FOR_EACH_RUN (&bar->spans, y, run)
            run->order = geometric_range(bar, run, y);
    }
    return RBAR_OK;
}
