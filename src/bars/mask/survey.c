#include "bars/mask/survey.h"

#include <stdlib.h>

#include "core/image.h"

// How near to a tone, as a share of the way to the other, still counts as that tone.
#define TONE_TOLERANCE 0.1

enum {
    FEWEST_SPECKS = 8, // of a picture that counts as noisy
};

mask_survey rbar_priv_mask_survey(const mask_kernels *kernels, const rbar_image *mask,
                                  rbar_channel channel) {
    mask_survey survey = kernels->survey(mask, channel);
    survey.bled = survey.least_alpha == 0 && survey.high - survey.low > FLAT_TOLERANCE &&
                  kernels->is_bled(mask, channel);
    return survey;
}

static int commonest_level(const mask_kernels *kernels, const rbar_image *mask,
                           rbar_channel channel) {
    int64_t weights[256] = {0};
    kernels->weigh_levels(mask, channel, weights);
    int commonest = 0;
    for (int level = 1; level < 256; level++)
        if (weights[level] > weights[commonest])
            commonest = level;
    return commonest * WIDE_LEVEL;
}

// Whichever level is the commonest, either the low pixels or the high ones are too far from it for
// any excuse. So a ramp is known without counting its levels.
static bool is_plainly_a_ramp(const mask_kernels *kernels, const rbar_image *mask,
                              const mask_survey *survey, int64_t too_much) {
    const int middle = (survey->low + survey->high) / 2;
    const int reach = FLAT_TOLERANCE + (int)(MOST_RINGING * WIDE_MAX) + 1;
    return middle - reach > survey->low &&
           kernels->spreads_beyond(mask, survey, middle - reach, middle + reach,
                                   too_much / survey->most_alpha);
}

bool rbar_priv_mask_is_flat(const mask_kernels *kernels, const rbar_image *mask,
                            const mask_survey *survey) {
    if (survey->high - survey->low <= FLAT_TOLERANCE)
        return true;
    const int64_t fiftieth = (survey->all_alpha + 49) / 50;
    if (is_plainly_a_ramp(kernels, mask, survey, fiftieth))
        return false;
    const int level = commonest_level(kernels, mask, survey->channel);
    return kernels->weigh_off_level(mask, survey, level, fiftieth) < fiftieth;
}

static int corner_value(const rbar_image *mask, int corner, rbar_channel channel) {
    return read_channel(mask, corner % 2 * (mask->width - 1), corner / 2 * (mask->height - 1),
                        (int)channel);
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

mask_tones rbar_priv_mask_tones(const mask_kernels *kernels, const rbar_image *mask,
                                const mask_survey *survey) {
    const int outside = corner_tone(mask, survey);
    const int farthest =
        outside - survey->low > survey->high - outside ? survey->low : survey->high;
    mask_tones tones = {survey->channel, outside, farthest};
    tones.inside = kernels->commonest_inside(mask, tones);
    return tones;
}

mask_tones rbar_priv_mask_denoised(const mask_kernels *kernels, const rbar_image *mask,
                                   mask_tones tones) {
    const int margin = (int)((tones.inside - tones.outside) * TONE_TOLERANCE * 1.5);
    if (kernels->count_specks(mask, tones, abs(margin), FEWEST_SPECKS) < FEWEST_SPECKS)
        return tones;
    return (mask_tones){tones.channel, tones.outside + margin, tones.inside - margin};
}

// A ramp is mostly gentle, and has only about a tenth of its pixels near its top. Unless it is set
// on a backdrop, it differs between the corners, and like noise it is mostly of neither tone.
bool rbar_priv_mask_has_two_tones(const mask_kernels *kernels, const rbar_image *mask,
                                  mask_tones tones) {
    const int range = abs(tones.inside - tones.outside), tolerance = (int)(range * TONE_TOLERANCE);
    const int corners = corners_near(mask, tones.channel, tones.outside, range);
    const bool may_have_edge = maxi(mask->width, mask->height) >= 8 && corners >= 2;
    const int64_t too_many = may_have_edge ? ((int64_t)mask->width * mask->height + 1) / 2 : 1;
    const tone_counts counts = kernels->count_tones(mask, tones, tolerance, too_many);
    if (counts.between == 0)
        return true;
    if (counts.between >= too_many || counts.inside * 5 <= counts.between ||
        (counts.inside < counts.between && corners < 3))
        return false;
    const double widest_edge = maxd(8, mini(mask->width, mask->height) / 5.0);
    const int64_t quarter = (counts.between + 3) / 4;
    return kernels->count_gentle(mask, tones, tolerance, widest_edge, quarter) < quarter;
}
