// Counts how well an opaque mask keeps to two tones.
#include <stdlib.h>

#include "bars/mask/kernels/rows.h"

// The result is the very level with which its 8-bit level last took the lead.
static int commonest_inside(const rbar_image *mask, mask_tones tones) {
    const int reach = abs(tones.outside - tones.inside) / 4;
    int32_t counts[256] = {0};
    int leader = tones.inside, most = 0;
    for (int y = 0; y < mask->height; y++) {
        const mask_row row = row_of(mask, y);
        for (int x = 0; x < row.width; x += LANES) {
            const ints value = levels_at(row, x, tones.channel);
            const ints counted = (idistance(value, isplat(tones.inside)) <= reach) & in_row(row, x);
            if (!lane_bits(counted))
                continue;
            if (in_all_lanes(counted & (value >> 8 == leader >> 8))) {
                most = counts[leader >> 8] += LANES;
                continue;
            }
            for (unsigned lanes = lane_bits(counted); lanes; lanes &= lanes - 1) {
                const int level = value[__builtin_ctz(lanes)];
                if (++counts[level >> 8] <= most)
                    continue;
                most++;
                leader = level >> 8 == leader >> 8 ? leader : level;
            }
        }
    }
    return leader;
}

INLINE ints off_outside(mask_row row, int x, mask_tones tones) {
    return idistance(levels_at(row, x, tones.channel), isplat(tones.outside));
}

static int64_t count_specks(const rbar_image *mask, mask_tones tones, int margin, int64_t enough) {
    int64_t count = 0;
    for (int y = 1; y + 1 < mask->height && count < enough; y++) {
        const mask_row above = row_of(mask, y - 1), row = row_of(mask, y),
                       below = row_of(mask, y + 1);
        for (int x = 1; x + 1 < row.width; x += LANES) {
            const ints off = off_outside(row, x, tones);
            const ints faint = (off > FLAT_TOLERANCE) & (off < margin) & in_row(row, x + 1);
            if (!lane_bits(faint))
                continue;
            const ints beside =
                imax(off_outside(row, x - 1, tones), off_outside(row, x + 1, tones));
            const ints across = imax(off_outside(above, x, tones), off_outside(below, x, tones));
            count -= sum_of_lanes(faint & (imax(beside, across) < off));
        }
    }
    return count;
}

INLINE ints is_off_tone(ints value, int tone, int tolerance) {
    return idistance(value, isplat(tone)) > tolerance;
}

INLINE ints is_between(ints value, mask_tones tones, int tolerance) {
    return is_off_tone(value, tones.inside, tolerance) &
           is_off_tone(value, tones.outside, tolerance);
}

static tone_counts count_tones(const rbar_image *mask, mask_tones tones, int tolerance,
                               int64_t enough_between) {
    tone_counts counts = {0, 0};
    for (int y = 0; y < mask->height && counts.between < enough_between; y++) {
        const mask_row row = row_of(mask, y);
        ints inside = {0}, between = {0};
        for (int x = 0; x < row.width; x += LANES) {
            const ints value = levels_at(row, x, tones.channel);
            inside -= ~is_off_tone(value, tones.inside, tolerance) & in_row(row, x);
            between -= is_between(value, tones, tolerance) & in_row(row, x);
        }
        counts.inside += sum_of_lanes(inside);
        counts.between += sum_of_lanes(between);
    }
    return counts;
}

static int64_t count_gentle(const rbar_image *mask, mask_tones tones, int tolerance,
                            double widest_edge, int64_t enough) {
    const rbar_channel channel = tones.channel;
    const double range = abs(tones.inside - tones.outside);
    int64_t count = 0;
    for (int y = 0; y < mask->height && count < enough; y++) {
        const mask_row above = row_of(mask, y - 1), row = row_of(mask, y),
                       below = row_of(mask, y + 1);
        ints row_count = {0};
        for (int x = 0; x < row.width; x += LANES) {
            const ints between =
                is_between(levels_at(row, x, channel), tones, tolerance) & in_row(row, x);
            if (!lane_bits(between))
                continue;
            const ints across = levels_at(row, x + 1, channel) - levels_at(row, x - 1, channel);
            const ints down = levels_at(below, x, channel) - levels_at(above, x, channel);
            longs gentle[2];
#pragma GCC unroll 2
            for (int h = 0; h < 2; h++) {
                const vec2s change = {widen_ints(across, h), widen_ints(down, h)};
                gentle[h] = vec2s_length(change) / 2 * widest_edge < range;
            }
            row_count -= between & join_conditions(gentle);
        }
        count += sum_of_lanes(row_count);
    }
    return count;
}
