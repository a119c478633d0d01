#include "bars/front.h"

#include "bars/techniques/orb.h"

void rbar_priv_front_place(bar_front *front, const rbar_bar *bar, double level) {
    front->region = (bar_region){bar->shape.frame, bar->shape.hard, front->pieces, 0};
    // Ripples flatten toward either end, slowly enough that no pixel empties as the level rises.
    front->wave = bar->liquid ? minf(bar->liquid->wave, (float)mind(level, 1 - level) / 2) : 0;
    // Infinity, rather than arithmetic, is what keeps an empty and a full bar clean.
    if (level <= 0 || (level >= 1 && bar->fills_whole)) {
        front->threshold = level <= 0 ? -INFINITY : INFINITY;
        return;
    }
    // A feathered front is 2R wide, and has to get all the way out of the bar.
    front->threshold = (float)(level * (1 + 2.0 * bar->feather));
    if (!bar->by_onsets)
        rbar_priv_band_front(&bar->band, level, &front->region);
}

static bool is_partial(float share) {
    return share > 0 && share < 1;
}

void rbar_priv_front_shares(const bar_front *front, const rbar_bar *bar, pixel_run run,
                            const float *cover, float *shares) {
    rbar_priv_region_cover(&front->region, run.y, (row_span){run.x, run.x + run.count}, shares);
    if (!bar->shape_is_exact || ((const stencil_run *)run.tag)->rim_at == SOLID)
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
