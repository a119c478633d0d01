// A front by onsets between an opaque sprite and an opaque empty picture. Their shares add up to
// exactly 1, so neither an alpha nor what lies behind is needed.
#ifndef RBAR_BARS_KERNELS_CROSS_FADE_H
#define RBAR_BARS_KERNELS_CROSS_FADE_H

#include "bars/paint/kernels/short_cuts.h"

// `opaque` is that of a solid run.
INLINE bool can_cross_fade(const bar_shader *shader, unsigned opaque) {
    const unsigned copies = shader->zones[ZONE_FILLED].copies | shader->zones[ZONE_TRACK].copies;
    return solid_features(shader) == TWO_LOOKS && (copies & opaque) == TWO_LOOKS;
}

// What paint_pixels() and replace() make of one channel.
INLINE pixels mix_channel(pixels sprite, pixels empty, floats share, int channel) {
    const floats mixed = channel_of(sprite, channel) * (1.0F / 255) * share +
                         channel_of(empty, channel) * (1.0F / 255) * (1 - share);
    return round_to_channel(mixed * 255, channel);
}

INLINE pixels mix_opaque(pixels sprite, pixels empty, floats share) {
    return mix_channel(sprite, empty, share, 0) | mix_channel(sprite, empty, share, 1) |
           mix_channel(sprite, empty, share, 2) | 255U << BYTE_SHIFT(3);
}

// Inside the loop that sorts the runs, this one would be short of registers.
__attribute__((noinline)) static void cross_fade(const bar_shader *shader, direct_run run) {
    const bar_spans *spans = &shader->placement->spans;
    float *const *planes = spans->planes;
    const float *onsets = planes[PLANE_ONSET] + run.at, *rates = planes[PLANE_RATE] + run.at;
    const float *sprite = planes[PLANE_SPRITE] + run.at, *empty = planes[PLANE_EMPTY] + run.at;
    const float threshold = shader->fill.threshold, feather = shader->source->desc.feather;
    const ptrdiff_t ahead = rows_ahead(spans, run) - run.at;
    FOR_EACH_VECTOR (run, i, done) {
        (void)done; // what is written twice is the same both times
        __builtin_prefetch(onsets + ahead + i);
        __builtin_prefetch(rates + ahead + i);
        __builtin_prefetch(sprite + ahead + i);
        __builtin_prefetch(empty + ahead + i);
        const floats lead = threshold - load(onsets + i), rate = load(rates + i);
        if (in_all_lanes(lead * rate >= 1))
            store_at(run, i, load_pixels(sprite + i));
        else if (in_all_lanes(lead * rate <= 0))
            store_at(run, i, load_pixels(empty + i));
        else
            store_at(run, i,
                     mix_opaque(load_pixels(sprite + i), load_pixels(empty + i),
                                filled_share(feather, lead, rate)));
    }
}

#endif
