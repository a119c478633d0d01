// Surveys the levels that a mask has where it is visible.
#include "bars/mask/kernels/rows.h"

typedef struct {
    ints low, high, least_alpha, most_alpha;
    ints fine; // has bits in its low byte if a level needs more than 8
} lane_surveys;

// Returns the sum of the row's alpha.
INLINE int survey_row(mask_row row, rbar_channel channel, lane_surveys *so_far) {
    ints all_alpha = {0};
    for (int x = 0; x < row.width; x += LANES) {
        const mask_pixels here = read_pixels(row, x, channel);
        const ints hidden = here.alphas == 0, value = here.levels & ~hidden;
        so_far->least_alpha = imin(so_far->least_alpha, here.alphas);
        so_far->most_alpha = imax(so_far->most_alpha, here.alphas);
        so_far->low = imin(so_far->low, value | (hidden & WIDE_MAX));
        so_far->high = imax(so_far->high, value);
        if (row.format == RBAR_RGBA16)
            so_far->fine |= value ^ value >> 8;
        all_alpha += x + LANES <= row.width ? here.alphas : here.alphas & in_row(row, x);
    }
    return sum_of_lanes(all_alpha);
}

static mask_survey survey(const rbar_image *mask, rbar_channel channel) {
    lane_surveys lanes = {.low = isplat(WIDE_MAX), .least_alpha = isplat(WIDE_MAX)};
    int64_t all_alpha = 0;
    for (int y = 0; y < mask->height; y++)
        all_alpha += FOR_ITS_FORMAT(survey_row, row_of(mask, y), channel, &lanes);
    return (mask_survey){channel,
                         .low = mini(least_lane(lanes.low), greatest_lane(lanes.high)),
                         .high = greatest_lane(lanes.high),
                         .least_alpha = least_lane(lanes.least_alpha),
                         .most_alpha = greatest_lane(lanes.most_alpha),
                         .all_alpha = all_alpha,
                         .coarse = in_all_lanes((lanes.fine & 255) == 0)};
}

// Between them, the vectors one to the left and one to the right hold every neighbour.
INLINE bool has_visible_neighbours(const mask_row rows[3], int x) {
    ints alpha = {0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        alpha |= alphas_at(rows[i], x - 1) | alphas_at(rows[i], x + 1);
    return !in_all_lanes(alpha == 0);
}

// Each transparent pixel along the outline repeats a visible neighbour. So it does where a soft
// outline fades into a backdrop, but that has only one level.
static bool is_bled(const rbar_image *mask, rbar_channel channel) {
    ints low = isplat(WIDE_MAX), high = {0};
    for (int y = 0; y < mask->height; y++) {
        const mask_row rows[3] = {row_of(mask, y - 1), row_of(mask, y), row_of(mask, y + 1)};
        for (int x = 0; x < mask->width; x += LANES) {
            const ints hidden = (alphas_at(rows[1], x) == 0) & in_row(rows[1], x);
            if (!lane_bits(hidden) || !has_visible_neighbours(rows, x))
                continue;
            const ints value = levels_at(rows[1], x, channel);
            ints on_outline = {0}, repeats = {0};
            for (int i = 0; i < 9; i++) {
                const ints visible = alphas_at(rows[i / 3], x + i % 3 - 1) > 0;
                on_outline |= hidden & visible;
                repeats |= visible & (levels_at(rows[i / 3], x + i % 3 - 1, channel) == value);
            }
            if (lane_bits(on_outline & ~repeats))
                return false;
            low = imin(low, ichoose(on_outline, value, low));
            high = imax(high, on_outline & value);
        }
    }
    return greatest_lane(high) - least_lane(low) > FLAT_TOLERANCE;
}

static bool spreads_beyond(const rbar_image *mask, const mask_survey *survey, int low, int high,
                           int64_t count) {
    const int rows_apart = 5;
    ints below = {0}, above = {0};
    for (int y = 0; y < mask->height; y += rows_apart) {
        const mask_row row = row_of(mask, y);
        for (int x = 0; x < row.width; x += LANES) {
            const ints solid = (alphas_at(row, x) == survey->most_alpha) & in_row(row, x);
            const ints value = levels_at(row, x, survey->channel);
            below -= solid & (value < low);
            above -= solid & (value > high);
        }
    }
    return mini(sum_of_lanes(below), sum_of_lanes(above)) > count;
}

static void weigh_levels(const rbar_image *mask, rbar_channel channel, int64_t weights[256]) {
    for (int y = 0; y < mask->height; y++) {
        const mask_row row = row_of(mask, y);
        for (int x = 0; x < row.width; x += LANES) {
            const pixels alpha = (pixels)(alphas_at(row, x) & in_row(row, x));
            const pixels weight = alpha * alpha;
            const ints level = levels_at(row, x, channel) >> 8;
            if (in_all_lanes((alpha == alpha[0]) & ((level == level[0]) | (alpha == 0)))) {
                weights[level[0]] += (int64_t)weight[0] * LANES;
                continue;
            }
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++)
                weights[level[lane]] += weight[lane];
        }
    }
}

INLINE ints near_outline(const rbar_image *mask, int x, int y, int most_alpha) {
    ints least = isplat(WIDE_MAX);
    for (int i = 0; i < 9; i++)
        least = imin(least, alphas_at(row_of(mask, y + i / 3 * 3 - 3), x + i % 3 * 3 - 3));
    return least * 2 < most_alpha;
}

// Paint programs blend an outline's colour with a backdrop, by as much as it is transparent, and
// resizing makes it ring. `excess` is how far the pixels are off, beyond the tolerance.
INLINE ints off_level(const rbar_image *mask, const mask_survey *survey, int x, int y, ints alpha,
                      ints excess) {
    const bool is_alpha = survey->channel == RBAR_CHANNEL_A;
    // Alpha itself may be anything on an outline. Bled levels have no edge there at which to ring.
    const double ringing = is_alpha ? 1 : survey->bled ? 0 : MOST_RINGING;
    longs off[2], far_off[2];
#pragma GCC unroll 2
    for (int h = 0; h < 2; h++) {
        const doubles backdrop =
            is_alpha ? dsplat(0) : 1 - widen_ints(alpha, h) / (double)survey->most_alpha;
        const doubles unexplained = widen_ints(excess, h) / (double)WIDE_MAX - backdrop;
        off[h] = unexplained > 0;
        far_off[h] = unexplained > ringing;
    }
    const ints certain = join_conditions(far_off), doubtful = join_conditions(off) & ~certain;
    if (!lane_bits(doubtful))
        return certain;
    return certain | (doubtful & ~near_outline(mask, x, y, survey->most_alpha));
}

static int64_t weigh_off_level(const rbar_image *mask, const mask_survey *survey, int level,
                               int64_t enough) {
    int64_t weight = 0;
    for (int y = 0; y < mask->height && weight < enough; y++) {
        const mask_row row = row_of(mask, y);
        ints row_weight = {0};
        for (int x = 0; x < row.width; x += LANES) {
            const ints alpha = alphas_at(row, x) & in_row(row, x);
            const ints excess =
                idistance(levels_at(row, x, survey->channel), isplat(level)) - FLAT_TOLERANCE;
            if (lane_bits((excess > 0) & (alpha > 0)))
                row_weight += alpha & off_level(mask, survey, x, y, alpha, excess);
        }
        weight += sum_of_lanes(row_weight);
    }
    return weight;
}
