// A mask's pixels in vectors. Beyond its edges, a mask repeats them.
#ifndef RBAR_BARS_MASK_KERNELS_READ_H
#define RBAR_BARS_MASK_KERNELS_READ_H

#include <stdlib.h>

#include "bars/mask/kernels.h"
#include "raster/doubles.h"
#include "raster/kernels/formats.h"

typedef struct {
    const uint8_t *bytes;
    int width;
    rbar_format format;
} mask_row;

// Calls a function whose first argument is a row with the row's format as a constant, so that each
// format gets a loop of its own.
#define FOR_ITS_FORMAT(function, row, ...)                                                         \
    ((row).format == RBAR_RGBA8                                                                    \
         ? function((mask_row){(row).bytes, (row).width, RBAR_RGBA8}, __VA_ARGS__)                 \
     : (row).format == RBAR_RGBA16                                                                 \
         ? function((mask_row){(row).bytes, (row).width, RBAR_RGBA16}, __VA_ARGS__)                \
         : function((mask_row){(row).bytes, (row).width, RBAR_RGBA8_PREMUL}, __VA_ARGS__))

// Runs a statement for each vector of a row. The whole ones get a loop of their own, in which the
// compiler leaves out all checks for the row's end.
// NOLINTBEGIN(bugprone-macro-parentheses): `x` is declared here
#define ALONG_ROW(row, x, statement)                                                               \
    do {                                                                                           \
        int x = 0;                                                                                 \
        for (; (x) <= (row).width - LANES; (x) += LANES)                                           \
            statement;                                                                             \
        if ((x) < (row).width)                                                                     \
            statement;                                                                             \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

INLINE mask_row row_of(const rbar_image *mask, int y) {
    return (mask_row){image_row(mask, clampi(y, 0, mask->height - 1)), mask->width, mask->format};
}

static __attribute__((noinline)) void copy_across_edge(const uint8_t *row, int width,
                                                       rbar_format format, int x, uint8_t *to) {
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        const ptrdiff_t from = clampi(x + (int)lane, 0, width - 1);
        if (format == RBAR_RGBA16)
            memcpy(to + 8 * lane, row + 8 * from, 8);
        else
            memcpy(to + 4 * lane, row + 4 * from, 4);
    }
}

// Room for a vector of pixels in any format.
typedef struct {
    uint8_t bytes[2 * sizeof(pixels)];
} spare_pixels;

// Where the pixels from `x` on are: in the row, or else in a copy.
INLINE const uint8_t *pixels_at(mask_row row, int x, spare_pixels *spare) {
    if (__builtin_expect(x >= 0 && x <= row.width - LANES, 1))
        return row.bytes + (ptrdiff_t)x * pixel_size(row.format);
    copy_across_edge(row.bytes, row.width, row.format, x, spare->bytes);
    return spare->bytes;
}

// A channel of the pixels from `x` on, at 16 bits with straight alpha.
INLINE ints levels_at(mask_row row, int x, rbar_channel channel) {
    spare_pixels spare;
    return load_channel(pixels_at(row, x, &spare), row.format, (int)channel);
}

typedef struct {
    ints levels, alphas;
} mask_pixels;

INLINE mask_pixels read_pixels(mask_row row, int x, rbar_channel channel) {
    spare_pixels spare;
    const uint8_t *from = pixels_at(row, x, &spare);
    return (mask_pixels){load_channel(from, row.format, (int)channel),
                         load_channel(from, row.format, RBAR_CHANNEL_A)};
}

INLINE ints alphas_at(mask_row row, int x) {
    return levels_at(row, x, RBAR_CHANNEL_A);
}

// True in the lanes whose pixels are in the row.
INLINE ints in_row(mask_row row, int x) {
    return first_lanes(row.width - x);
}

// Joins the conditions on the two halves of a vector.
INLINE ints join_conditions(const longs halves[2]) {
    return lanes_of_bits(dlane_bits(halves[0]) | dlane_bits(halves[1]) << HALF_LANES);
}

// ---- Surveys the levels that a mask has where it is visible.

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

// The same for a row of 8 bits, if it is opaque.
INLINE bool survey_opaque_row(mask_row row, rbar_channel channel, lane_surveys *so_far) {
    ints low = isplat(255), high = {0};
    pixels in_all = ~(pixels){0};
    for (int x = 0; x < row.width; x += LANES) {
        spare_pixels spare;
        const pixels here =
            load_pixels(pixels_at((mask_row){row.bytes, row.width, RBAR_RGBA8}, x, &spare));
        in_all &= here;
        low = imin(low, byte_of(here, (int)channel));
        high = imax(high, byte_of(here, (int)channel));
    }
    if (!all_opaque(in_all))
        return false;
    so_far->low = imin(so_far->low, low * WIDE_LEVEL);
    so_far->high = imax(so_far->high, high * WIDE_LEVEL);
    so_far->most_alpha = isplat(WIDE_MAX);
    return true;
}

static mask_survey survey(const rbar_image *mask, rbar_channel channel) {
    lane_surveys lanes = {.low = isplat(WIDE_MAX), .least_alpha = isplat(WIDE_MAX)};
    int y = 0;
    while (y < mask->height && mask->format != RBAR_RGBA16 &&
           survey_opaque_row(row_of(mask, y), channel, &lanes))
        y++;
    int64_t all_alpha = (int64_t)y * mask->width * WIDE_MAX;
    for (; y < mask->height; y++)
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

// ---- Counts how well an opaque mask keeps to two tones.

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

// ---- Takes the shape, the order and the core out of a mask.

INLINE void extract_shape_row(mask_row row, mask_tones tones, uint8_t *to) {
    const double scale = 255.0 / (tones.inside - tones.outside);
    for (int x = 0; x < row.width; x += LANES, to += sizeof(pixels)) {
        const ints way = levels_at(row, x, tones.channel) - tones.outside;
        const ints alpha = narrow_to_ints(dclamp(widen_ints(way, 0) * scale, 0, 255) + 0.5,
                                          dclamp(widen_ints(way, 1) * scale, 0, 255) + 0.5);
        store_first(to, (pixels)alpha << BYTE_SHIFT(3), row.width - x);
    }
}

static void extract_shape(const rbar_image *mask, mask_tones tones, const rbar_image *shape) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(extract_shape_row, row_of(mask, y), tones, image_row(shape, y));
}

// A visible level is never outside the two, so its distance from the first needs no sign.
INLINE floats orders_of(ints here, order_levels levels) {
    return vabs(to_floats(here - levels.first)) / (float)abs(levels.last - levels.first);
}

INLINE floats orders_at(mask_row row, int x, order_levels levels) {
    const mask_pixels here = read_pixels(row, x, levels.channel);
    return choose(here.alphas == 0, splat(NAN), orders_of(here.levels, levels));
}

INLINE void extract_order_row(mask_row row, order_levels levels, float *orders) {
    ALONG_ROW(row, x, store_first(orders + x, (pixels)orders_at(row, x, levels), row.width - x));
}

static void extract_order(const rbar_image *mask, order_levels levels, const order_field *field) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(extract_order_row, row_of(mask, y), levels, field_texel(field, 0, y));
}

// A texel that is NaN stays so, whatever `rough` is.
INLINE void keep_near(float *orders, int count, floats rough, float step) {
    const floats smooth = (floats)load_first(orders, count);
    store_first(orders, (pixels)vmin(rough + step, vmax(rough - step, smooth)), count);
}

static void keep_near_field(const order_field *field, const float *rough) {
    const int count = field->width * field->height;
    for (int i = 0; i < count; i += LANES)
        keep_near(field->order + i, count - i, (floats)load_first(rough + i, count - i),
                  field->step);
}

INLINE void keep_near_row(mask_row row, order_levels levels, float step, float *orders) {
    ALONG_ROW(row, x,
              keep_near(orders + x, row.width - x,
                        orders_of(levels_at(row, x, levels.channel), levels), step));
}

static void keep_near_mask(const order_field *field, const rbar_image *mask, order_levels levels) {
    for (int y = 0; y < mask->height; y++)
        FOR_ITS_FORMAT(keep_near_row, row_of(mask, y), levels, field->step,
                       field_texel(field, 0, y));
}

INLINE ints shape_at(const uint8_t *row, int width, int x) {
    spare_pixels spare;
    return byte_of(load_pixels(pixels_at((mask_row){row, width, RBAR_RGBA8}, x, &spare)), 3);
}

INLINE ints least_alpha_around(const uint8_t *const rows[3], int width, int x) {
    ints least = isplat(255);
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        least = imin(least, shape_at(rows[i % 3], width, x + (i / 3 - 1) * CORE_MARGIN));
    return least;
}

static void find_core(const rbar_image *shape, int least_alpha, int32_t *seeds, uint8_t *on_rim) {
    const int width = shape->width;
    for (int y = 0; y < shape->height; y++, seeds += width, on_rim += width) {
        const uint8_t *const rows[3] = {row_of(shape, y - CORE_MARGIN).bytes, image_row(shape, y),
                                        row_of(shape, y + CORE_MARGIN).bytes};
        memset(on_rim, 0, (size_t)width);
        for (int x = 0; x < width; x += LANES) {
            const ints alpha = shape_at(rows[1], width, x);
            if (in_all_lanes(alpha == 0)) {
                store_first(seeds + x, (pixels)isplat(NO_SEED), width - x);
                continue;
            }
            const ints core = least_alpha_around(rows, width, x) >= least_alpha;
            const ints seed = ichoose(core, lane_numbers() + pixel_seed(x, y), isplat(NO_SEED));
            store_first(seeds + x, (pixels)seed, width - x);
            const ints rim = ~core & (alpha > 0) & first_lanes(width - x);
            for (unsigned lanes = lane_bits(rim); lanes; lanes &= lanes - 1)
                on_rim[x + __builtin_ctz(lanes)] = 1;
        }
    }
}

#endif
