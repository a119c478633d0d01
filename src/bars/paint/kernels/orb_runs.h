// The inside of an orb, where no pixel is flat but most lie well to one side of the level.
#ifndef RBAR_BARS_KERNELS_ORB_RUNS_H
#define RBAR_BARS_KERNELS_ORB_RUNS_H

#include "bars/paint/kernels/short_cuts.h"

enum {
    ORB_FEATURES = 1 << PLANE_SPRITE | 1 << PLANE_GLASS | 1 << PLANE_GLOBE | 1 << PLANE_ACROSS
};

INLINE void blend_zone_with(const bar_shader *shader, feature_set features, bar_zone zone,
                            direct_run run) {
    const float *planes[PLANE_COUNT]; // a store to the surface could alias the originals
    memcpy((void *)planes, (const void *)shader->placement->spans.planes, sizeof planes);
    const floats all = splat(1), none = splat(0);
    const pixel_shares shares = {all, zone == ZONE_FILLED ? all : none,
                                 zone == ZONE_TRACK ? none : all};
    FOR_EACH_VECTOR (run, i, done)
        blend_vector(run, i, done, paint_pixels(shader, planes, features, shares, run.at + i));
}

// A solid run whose orders all lie in one zone.
static void blend_orb_run(const bar_shader *shader, bar_zone zone, direct_run run) {
    const feature_set features = solid_features(shader);
    if (shader->fill.wave > 0 || (shader->has_trail && shader->trail.wave > 0))
        blend_onsets(shader, run); // ripples may reach it all the same
    else if (features != ORB_FEATURES)
        blend_zone_with(shader, features, zone, run);
    else if (zone == ZONE_FILLED)
        blend_zone_with(shader, ORB_FEATURES, ZONE_FILLED, run);
    else
        blend_zone_with(shader, ORB_FEATURES, ZONE_TRACK, run);
}

#endif
