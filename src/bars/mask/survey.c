#include "bars/mask/survey.h"

#include <stdlib.h>

#include "core/image.h"

enum {
    FLAT_TOLERANCE = 2 * WIDE_LEVEL
}; // resizing and dithering leave this much

// How near to a tone, as a share of the way to the other, still counts as that tone.
#define TONE_TOLERANCE 0.1

mask_survey rbar_priv_mask_survey(const rbar_image *mask, rbar_channel channel) {
    mask_survey survey = {channel, WIDE_MAX, 0, .opaque = true, .coarse = true};
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int value = read_channel(mask, x, y, (int)channel),
                      alpha = read_alpha(mask, x, y);
            survey.opaque &= alpha == WIDE_MAX;
            if (alpha == 0)
                continue;
            survey.low = mini(survey.low, value);
            survey.high = maxi(survey.high, value);
            survey.coarse &= value % WIDE_LEVEL == 0;
            if (alpha > survey.most_alpha) {
                survey.most_alpha = alpha;
                survey.at_most_alpha = value;
            }
        }
    }
    survey.low = mini(survey.low, survey.high);
    return survey;
}

static int clamped_channel(const rbar_image *mask, int x, int y, rbar_channel channel) {
    return read_channel(mask, clampi(x, 0, mask->width - 1), clampi(y, 0, mask->height - 1),
                        (int)channel);
}

// Whether the alpha falls steeply nearby, as at an outline and not along a ramp.
static bool is_on_outline(const rbar_image *mask, int x, int y, int most_alpha) {
    int low = WIDE_MAX, high = 0;
    for (int i = 0; i < 25; i++) {
        const int alpha = clamped_channel(mask, x + i % 5 - 2, y + i / 5 - 2, RBAR_CHANNEL_A);
        low = mini(low, alpha);
        high = maxi(high, alpha);
    }
    return low == 0 || high == most_alpha || high - low > most_alpha / 2;
}

// Paint programs often blend the outline's colour with a backdrop, by as much as it is transparent.
static bool is_matted(const rbar_image *mask, const mask_survey *survey, int x, int y) {
    const int error = abs(read_channel(mask, x, y, (int)survey->channel) - survey->at_most_alpha) -
                      FLAT_TOLERANCE;
    if (error <= 0 || read_alpha(mask, x, y) == 0)
        return true;
    const double backdrop = 1 - (double)read_alpha(mask, x, y) / survey->most_alpha;
    return error <= backdrop * WIDE_MAX && is_on_outline(mask, x, y, survey->most_alpha);
}

bool rbar_priv_mask_is_flat(const rbar_image *mask, const mask_survey *survey) {
    if (survey->high - survey->low <= FLAT_TOLERANCE)
        return true;
    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            if (!is_matted(mask, survey, x, y))
                return false;
    return true;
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

static double steepness_at(const rbar_image *mask, int x, int y, rbar_channel channel) {
    const int across =
        clamped_channel(mask, x + 1, y, channel) - clamped_channel(mask, x - 1, y, channel);
    const int down =
        clamped_channel(mask, x, y + 1, channel) - clamped_channel(mask, x, y - 1, channel);
    return vec2_length((vec2){across, down}) / 2;
}

bool rbar_priv_mask_has_two_tones(const rbar_image *mask, mask_tones tones) {
    const int range = abs(tones.inside - tones.outside);
    const double widest_edge = maxd(8, mini(mask->width, mask->height) / 10.0);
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
    return between == 0 ||
           (gentle * 4 < between && inside * 5 > between && corners >= (inside < between ? 3 : 2) &&
            between * 2 < (int64_t)mask->width * mask->height);
}
