// From the orders within each pixel to the threshold at which it starts to fill, and how fast.
#ifndef RBAR_BARS_ORDER_KERNELS_ONSETS_H
#define RBAR_BARS_ORDER_KERNELS_ONSETS_H

#include "bars/order/order.h"
#include "raster/simd.h"

// The rate of a pixel that fills all at once.
#define AT_ONCE 1e30F

typedef struct {
    floats low, high;
} threshold_ranges;

// The thresholds at which pixels start and end filling. Keeping them within 0..1 lets a bar leave
// empty and reach full without a jump.
INLINE threshold_ranges filling_of(floats low, floats high, float feather) {
    if (feather == 0)
        return (threshold_ranges){saturate(low), saturate(high)};
    // A smoothstep is half again as steep as a ramp, and must not be steeper than a pixel is wide.
    const floats middle = saturate((low + high) * 0.5F);
    const floats extra = vmax(0.75F * (high - low) - feather, splat(0));
    return (threshold_ranges){vmax(middle - extra, splat(0)),
                              vmin(middle + 2 * feather + extra, splat(1 + 2 * feather))};
}

// The lanes beyond a run keep their values, which may be the next run's lows and highs.
INLINE void bake_run_onsets(const bar_draft *draft, bar_run *run) {
    float *const *planes = draft->placement->spans.planes;
    const float *late = run->edge_at == SOLID ? NULL : planes[PLANE_LATE];
    const float feather = draft->source->desc.feather, jump = seam_jump(draft->source);
    threshold_ranges all = {splat(INFINITY), splat(0)};
    for (int i = 0, at = run->at; i < run->count; i += LANES, at += LANES) {
        const floats low = load(draft->lows + at), high = load(draft->highs + at);
        const ints inside = first_lanes(run->count - i);
        threshold_ranges own = filling_of(low, high, feather);
        const floats width = own.high - own.low;
        store(planes[PLANE_ONSET] + at, choose(inside, own.low, low));
        store(planes[PLANE_RATE] + at,
              choose(inside, choose(width > 1e-9F, 1 / width, splat(AT_ONCE)), high));
        if (late)
            own.high += choose(load(late + run->edge_at + i) > 0, splat(jump), splat(0));
        all.low = choose(inside, vmin(all.low, own.low), all.low);
        all.high = choose(inside, vmax(all.high, own.high), all.high);
    }
    run->order = (order_range){INFINITY, 0};
    for (int lane = 0; lane < LANES; lane++)
        run->order = (order_range){minf(run->order.low, all.low[lane]),
                                   maxf(run->order.high, all.high[lane])};
    // The margin outweighs rounding, so a run that counts as filled is filled in every pixel.
    run->order.high = run->order.high * 1.00001F + 1e-6F;
}

static void bake_onsets(const bar_draft *draft) {
    const bar_spans *spans = &draft->placement->spans;
    for (int32_t n = 0; n < spans->run_count; n++)
        bake_run_onsets(draft, &spans->runs[n]);
}

#endif
