#include "bars/mask/survey.h"

#include <limits.h>
#include <stdlib.h>

#include "core/image.h"

// How near to a tone, as a share of the way to the other, still counts as that tone.
#define TONE_TOLERANCE 0.1

static int clamped_channel(const rbar_image *mask, int x, int y, rbar_channel channel) {
    return read_channel(mask, clampi(x, 0, mask->width - 1), clampi(y, 0, mask->height - 1),
                        (int)channel);
}

// The least difference from a visible neighbour, or INT_MAX if there is none.
static int step_to_visible(const rbar_image *mask, int x, int y, rbar_channel channel) {
    int least = INT_MAX;
    for (int i = 0; i < 9; i++) {
        const int u = x + i % 3 - 1, v = y + i / 3 - 1;
        if (clamped_channel(mask, u, v, RBAR_CHANNEL_A))
            least = mini(least, abs(clamped_channel(mask, u, v, channel) -
                                    read_channel(mask, x, y, (int)channel)));
    }
    return least;
}

// Each transparent pixel along the outline repeats a visible neighbour. So it does where a soft
// outline fades into a backdrop, but that has only one level.
static bool is_bled(const rbar_image *mask, rbar_channel channel) {
    int low = WIDE_MAX, high = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int step =
                read_alpha(mask, x, y) ? INT_MAX : step_to_visible(mask, x, y, channel);
            if (step == INT_MAX)
                continue;
            if (step > 0)
                return false;
            low = mini(low, read_channel(mask, x, y, (int)channel));
            high = maxi(high, read_channel(mask, x, y, (int)channel));
        }
    }
    return high - low > FLAT_TOLERANCE;
}

mask_survey rbar_priv_mask_survey(const rbar_image *mask, rbar_channel channel) {
    mask_survey survey = {channel, .low = WIDE_MAX, .least_alpha = WIDE_MAX, .coarse = true};
    int64_t weights[256] = {0};
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)channel),
                      alpha = read_alpha(mask, x, y);
            survey.least_alpha = mini(survey.least_alpha, alpha);
            if (alpha == 0)
                continue;
            survey.most_alpha = maxi(survey.most_alpha, alpha);
            survey.low = mini(survey.low, value);
            survey.high = maxi(survey.high, value);
            survey.coarse &= value % WIDE_LEVEL == 0;
            weights[value >> 8] += (int64_t)alpha * alpha;
        }
    }
    for (int level = 0; level < 256; level++)
        if (weights[level] > weights[survey.commonest >> 8])
            survey.commonest = level * WIDE_LEVEL;
    survey.low = mini(survey.low, survey.high);
    survey.bled = survey.least_alpha == 0 && survey.high - survey.low > FLAT_TOLERANCE &&
                  is_bled(mask, channel);
    return survey;
}

static bool is_near_outline(const rbar_image *mask, int x, int y, int most_alpha) {
    for (int i = 0; i < 9; i++)
        if (clamped_channel(mask, x + i % 3 * 3 - 3, y + i / 3 * 3 - 3, RBAR_CHANNEL_A) * 2 <
            most_alpha)
            return true;
    return false;
}

// Paint programs blend an outline's colour with a backdrop, by as much as it is transparent, and
// resizing makes it ring.
static bool is_off_level(const rbar_image *mask, const mask_survey *survey, int x, int y,
                         int alpha) {
    const int error = abs(read_channel(mask, x, y, (int)survey->channel) - survey->commonest);
    if (error <= FLAT_TOLERANCE)
        return false;
    const double backdrop =
        survey->channel == RBAR_CHANNEL_A ? 0 : 1 - (double)alpha / survey->most_alpha;
    const double unexplained = (double)(error - FLAT_TOLERANCE) / WIDE_MAX - backdrop;
    // Alpha itself may be anything on an outline. Bled levels have no edge there at which to ring.
    const double ringing = survey->channel == RBAR_CHANNEL_A ? 1 : survey->bled ? 0 : 0.1;
    return unexplained > ringing ||
           (unexplained > 0 && !is_near_outline(mask, x, y, survey->most_alpha));
}

bool rbar_priv_mask_is_flat(const rbar_image *mask, const mask_survey *survey) {
    if (survey->high - survey->low <= FLAT_TOLERANCE)
        return true;
    int64_t all = 0, off_level = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int alpha = read_alpha(mask, x, y);
            all += alpha;
            off_level += alpha && is_off_level(mask, survey, x, y, alpha) ? alpha : 0;
        }
    }
    return off_level * 50 < all;
}

static int corner_value(const rbar_image *mask, int corner, rbar_channel channel) {
    return clamped_channel(mask, corner % 2 * mask->width, corner / 2 * mask->height, channel);
}

static int corners_near(const rbar_image *mask, rbar_channel channel, int value, int range) {
    int count = 0;
    for (int corner = 0; corner < 4; corner++)
        count += abs(corner_value(mask, corner, channel) - value) <= range * TONE_TOLERANCE;
    return count;
}

static int corner_tone(const rbar_image *mask, const mask_survey *survey) {
    int tone = 0, most = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int value = corner_value(mask, corner, survey->channel);
        const int count = corners_near(mask, survey->channel, value, survey->high - survey->low);
        if (count > most) {
            most = count;
            tone = value;
        }
    }
    return tone;
}

mask_tones rbar_priv_mask_tones(const rbar_image *mask, const mask_survey *survey) {
    const int outside = corner_tone(mask, survey);
    const int farthest =
        outside - survey->low > survey->high - outside ? survey->low : survey->high;
    int32_t counts[256] = {0};
    mask_tones tones = {survey->channel, outside, farthest};
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)survey->channel);
            if (abs(value - farthest) * 4 <= abs(outside - farthest) &&
                ++counts[value >> 8] > counts[tones.inside >> 8])
                tones.inside = value;
        }
    }
    return tones;
}

mask_tones rbar_priv_mask_denoised(const rbar_image *mask, mask_tones tones) {
    const int margin = (int)((tones.inside - tones.outside) * TONE_TOLERANCE * 1.5);
    int specks = 0;
    for (int y = 1; y + 1 < mask->height; y++) {
        for (int x = 1; x + 1 < mask->width; x++) {
            const int off = abs(read_channel(mask, x, y, (int)tones.channel) - tones.outside);
            bool is_peak = off > FLAT_TOLERANCE && off < abs(margin);
            for (int side = 1; side < 9 && is_peak; side += 2)
                is_peak =
                    abs(read_channel(mask, x + side % 3 - 1, y + side / 3 - 1, (int)tones.channel) -
                        tones.outside) < off;
            specks += is_peak;
        }
    }
    return specks < 8 ? tones
                      : (mask_tones){tones.channel, tones.outside + margin, tones.inside - margin};
}

static double steepness_at(const rbar_image *mask, int x, int y, rbar_channel channel) {
    const int across =
        clamped_channel(mask, x + 1, y, channel) - clamped_channel(mask, x - 1, y, channel);
    const int down =
        clamped_channel(mask, x, y + 1, channel) - clamped_channel(mask, x, y - 1, channel);
    return vec2_length((vec2){across, down}) / 2;
}

bool rbar_priv_mask_has_two_tones(const rbar_image *mask, mask_tones tones) {
    const int range = abs(tones.inside - tones.outside);
    const double widest_edge = maxd(8, mini(mask->width, mask->height) / 5.0);
    int64_t inside = 0, between = 0, gentle = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)tones.channel);
            if (abs(value - tones.inside) <= range * TONE_TOLERANCE) {
                inside++;
            } else if (abs(value - tones.outside) > range * TONE_TOLERANCE) {
                between++;
                gentle += steepness_at(mask, x, y, tones.channel) * widest_edge < range;
            }
        }
    }
    // A ramp is mostly gentle, and has only about a tenth of its pixels near its top. Unless it is
    // set on a backdrop, it differs between the corners, and like noise it is mostly of neither
    // tone.
    const int corners = corners_near(mask, tones.channel, tones.outside, range);
    const bool has_room = maxi(mask->width, mask->height) >= 8;
    return between == 0 || (has_room && gentle * 4 < between && inside * 5 > between &&
                            corners >= (inside < between ? 3 : 2) &&
                            between * 2 < (int64_t)mask->width * mask->height);
}
