#include "bars/order/front.h"

#include "bars/order/by_area/levels.h"

static double level_of(const rbar_bar *bar, double share, float time) {
    if (share <= 0 || share >= 1)
        return share;
    if (bar->parcels)
        return rbar_priv_rippling_level(bar, share, time);
    return bar->area_levels ? rbar_priv_tabulated_level(bar, share) : share;
}

void rbar_priv_front_place(bar_front *front, const rbar_bar *bar, double share, float time) {
    const double level = level_of(bar, share, time);
    front->region = (bar_region){bar->shape.frame, bar->shape.hard, front->pieces, 0};
    front->wave = front_wave(bar, level);
    // Infinity, rather than arithmetic, is what keeps an empty and a full bar clean.
    if (share <= 0 || (share >= 1 && bar->fills_whole)) {
        front->threshold = share <= 0 ? -INFINITY : INFINITY;
        return;
    }
    front->threshold = front_threshold(bar, level);
    if (!bar->by_onsets)
        rbar_priv_ribbon_front(&bar->ribbon, level, &front->region);
}

static bool is_partial(float share) {
    return share > 0 && share < 1;
}

void rbar_priv_front_shares(const bar_front *front, const rbar_bar *bar, pixel_run run,
                            const float *cover, float *shares) {
    rbar_priv_region_cover(&front->region, run.y, (row_span){run.x, run.x + run.count}, shares);
    if (!bar->shape_is_exact || ((const bar_run *)run.tag)->edge_at == SOLID)
        return;
    // Where the front meets the shape's edge, they are not independent.
    for (int i = 0; i < run.count; i++) {
        if (is_partial(shares[i]) && is_partial(cover[i])) {
            const double both =
                rbar_priv_region_overlap(&bar->shape, &front->region, run.x + i, run.y);
            shares[i] = minf((float)both / cover[i], 1);
        }
    }
}
