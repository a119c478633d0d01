// Reads a mask: first whether it is a shape or a ramp, and then its pixels.
#include "bars/mask/mask.h"

#include <stdlib.h>
#include <string.h>

#include "bars/mask/kernels.h"
#include "core/context.h"
#include "core/image.h"
#include "raster/texture.h"

// ---- Judges a mask by how much of it is flat and how much slopes. The mask must be RGBA.

// A ramp is mostly gentle slopes. An icon is mostly a few flat tones with sharp edges between them.
// A grid of samples gives rough shares of each, for far less than reading the mask costs.

enum {
    SAMPLES_A_SIDE = 64,
    SMALLEST_ICON = 8, // in a smaller picture, every step of a ramp is a sharp edge
    LEVELS = 256,
    NO_BACKDROP = -LEVELS,
    NEAR_BACKDROP = 6,
    // These divide a channel's range. A tone reaches the first either way, and an edge jumps by
    // the second from one pixel to the next.
    TONE_PARTS = 24,
    EDGE_PARTS = 8,
};

typedef struct sampled_pixel {
    uint8_t level, jump, weight;
} sampled_pixel;

// A channel's visible pixels on a grid, without those of an opaque picture's backdrop.
typedef struct channel_sample {
    const rbar_image *mask;
    int channel, backdrop;
    int count, low, high;
    sampled_pixel pixels[SAMPLES_A_SIDE * SAMPLES_A_SIDE];
} channel_sample;

// Shares of the visible weight. What is in neither lies on sharp edges.
typedef struct channel_makeup {
    double range;   // of all levels
    double flat;    // in the two commonest tones
    double still;   // among neighbours of its own tone
    double sloping; // in any other tone
} channel_makeup;

static int level_at(const rbar_image *mask, int channel, int x, int y) {
    return read_channel(mask, mini(x, mask->width - 1), mini(y, mask->height - 1), channel) >> 8;
}

// The level that four opaque corners share.
static int backdrop_of(const rbar_image *mask, int channel) {
    const int first = level_at(mask, channel, 0, 0);
    for (int corner = 0; corner < 4; corner++) {
        const int x = corner % 2 * mask->width, y = corner / 2 * mask->height;
        if (level_at(mask, RBAR_CHANNEL_A, x, y) < LEVELS - 1 ||
            abs(level_at(mask, channel, x, y) - first) > NEAR_BACKDROP)
            return NO_BACKDROP;
    }
    return first;
}

static void sample_pixel(channel_sample *sample, int x, int y) {
    const rbar_image *mask = sample->mask;
    const int alpha = level_at(mask, RBAR_CHANNEL_A, x, y);
    const int level = level_at(mask, sample->channel, x, y);
    if (alpha == 0)
        return;
    sample->low = mini(sample->low, level);
    sample->high = maxi(sample->high, level);
    if (abs(level - sample->backdrop) <= NEAR_BACKDROP)
        return;
    const int across = level_at(mask, sample->channel, maxi(x - 1, 0), y) -
                       level_at(mask, sample->channel, x + 1, y);
    const int down = level_at(mask, sample->channel, x, maxi(y - 1, 0)) -
                     level_at(mask, sample->channel, x, y + 1);
    sample->pixels[sample->count++] =
        (sampled_pixel){(uint8_t)level, (uint8_t)(maxi(abs(across), abs(down)) / 2),
                        (uint8_t)(sample->channel == RBAR_CHANNEL_A ? 1 : alpha)};
}

static void take_sample(const rbar_image *mask, int channel, channel_sample *sample) {
    sample->mask = mask;
    sample->channel = channel;
    sample->backdrop = backdrop_of(mask, channel);
    sample->count = sample->high = 0;
    sample->low = LEVELS;
    const int columns = mini(mask->width, SAMPLES_A_SIDE),
              rows = mini(mask->height, SAMPLES_A_SIDE);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            sample_pixel(sample, (2 * column + 1) * mask->width / (2 * columns),
                         (2 * row + 1) * mask->height / (2 * rows));
}

// Takes the heaviest level and those near it out of both counts, and gives their weight.
static int take_tone(int all[LEVELS], int gentle[LEVELS], int reach) {
    int tone = 0, weight = 0;
    for (int level = 1; level < LEVELS; level++)
        tone = all[level] > all[tone] ? level : tone;
    for (int level = maxi(tone - reach, 0); level <= mini(tone + reach, LEVELS - 1); level++) {
        weight += all[level];
        all[level] = gentle[level] = 0;
    }
    return weight;
}

static channel_makeup makeup_of(const rbar_image *mask, int channel) {
    channel_sample sample;
    take_sample(mask, channel, &sample);
    const int range = maxi(sample.high - sample.low, 0);
    int all[LEVELS] = {0}, gentle[LEVELS] = {0}, total = 0, flat = 0, still = 0, sloping = 0;
    for (const sampled_pixel *pixel = sample.pixels; pixel < sample.pixels + sample.count;
         pixel++) {
        total += pixel->weight;
        still += pixel->jump * TONE_PARTS < range ? pixel->weight : 0;
        all[pixel->level] += pixel->weight;
        gentle[pixel->level] += pixel->jump * EDGE_PARTS < range ? pixel->weight : 0;
    }
    for (int tone = 0; tone < 2; tone++)
        flat += take_tone(all, gentle, range / TONE_PARTS);
    for (int level = 0; level < LEVELS; level++)
        sloping += gentle[level];
    const double whole = maxi(total, 1);
    return (channel_makeup){range / (LEVELS - 1.0), flat / whole, still / whole, sloping / whole};
}

// An opaque icon stands on a backdrop, whereas an opaque picture without one is a pattern. Three
// even steps are an order already, and have a third of their weight in a third tone. A steep
// ramp across a thin stroke has few tones too, but they form no areas.
// Whether its red is mostly two flat tones, like that of an icon with an outline or a shadow.
static bool mask_is_icon(const rbar_image *mask, bool is_opaque) {
    if (mini(mask->width, mask->height) < SMALLEST_ICON ||
        (is_opaque && backdrop_of(mask, RBAR_CHANNEL_R) == NO_BACKDROP))
        return false;
    const channel_makeup makeup = makeup_of(mask, RBAR_CHANNEL_R);
    return makeup.flat > 0.5 && makeup.sloping < 0.2 && makeup.still > 0.25;
}

static bool is_outside(const rbar_image *mask, int x, int y) {
    return x < 0 || y < 0 || x >= mask->width || y >= mask->height || read_alpha(mask, x, y) == 0;
}

// A glow fades out on every side. A ramp in alpha is cut off by the outline while it is still high.
static bool fades_out_all_round(const rbar_image *mask) {
    const int step_x = mask->width / SAMPLES_A_SIDE + 1, step_y = mask->height / SAMPLES_A_SIDE + 1;
    const int reach_x = maxi(step_x, 2), reach_y = maxi(step_y, 2);
    for (int y = 0; y < mask->height; y += step_y)
        for (int x = 0; x < mask->width; x += step_x)
            if (level_at(mask, RBAR_CHANNEL_A, x, y) >= LEVELS / 2 &&
                (is_outside(mask, x - reach_x, y) || is_outside(mask, x + reach_x, y) ||
                 is_outside(mask, x, y - reach_y) || is_outside(mask, x, y + reach_y)))
                return false;
    return true;
}

// Gives 0 for a channel that holds no ramp, or one over less than half of all levels.
static double ramp_range(const rbar_image *mask, rbar_channel channel) {
    const channel_makeup makeup = makeup_of(mask, (int)channel);
    return makeup.range > 0.5 && makeup.sloping > 0.6 ? makeup.range : 0;
}

// Of green and blue, the channel with the wider ramp, or else alpha. It is red if none has a ramp.
static rbar_channel mask_other_ramp(const rbar_image *mask) {
    const double green = ramp_range(mask, RBAR_CHANNEL_G), blue = ramp_range(mask, RBAR_CHANNEL_B);
    if (green > 0 || blue > 0)
        return green >= blue ? RBAR_CHANNEL_G : RBAR_CHANNEL_B;
    return ramp_range(mask, RBAR_CHANNEL_A) > 0 && !fades_out_all_round(mask) ? RBAR_CHANNEL_A
                                                                              : RBAR_CHANNEL_R;
}

// ---- Tells a mask that is only a shape from one that holds an order.

// How near to a tone, as a share of the way to the other, still counts as that tone.
#define TONE_TOLERANCE 0.1

enum {
    ROWS_APART = 8,    // in a first look at a picture
    FEWEST_SPECKS = 8, // of a picture that counts as noisy
};

static mask_survey survey_mask(const mask_kernels *kernels, const rbar_image *mask,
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

// Whether the channel has one level wherever the mask is visible.
static bool mask_is_flat(const mask_kernels *kernels, const rbar_image *mask,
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

// The corners' tone, and the level farthest from it.
static mask_tones widest_tones(const rbar_image *mask, const mask_survey *survey) {
    const int outside = corner_tone(mask, survey);
    const int farthest =
        outside - survey->low > survey->high - outside ? survey->low : survey->high;
    return (mask_tones){survey->channel, outside, farthest};
}

// If the picture has the specks of a JPEG, moves the tones together so that the specks lie beyond.
static mask_tones mask_denoised(const mask_kernels *kernels, const rbar_image *mask,
                                mask_tones tones) {
    const int margin = (int)((tones.inside - tones.outside) * TONE_TOLERANCE * 1.5);
    if (kernels->count_specks(mask, tones, abs(margin), FEWEST_SPECKS) < FEWEST_SPECKS)
        return tones;
    return (mask_tones){tones.channel, tones.outside + margin, tones.inside - margin};
}

static bool may_have_edge(const rbar_image *mask, mask_tones tones) {
    return maxi(mask->width, mask->height) >= 8 &&
           corners_near(mask, tones.channel, tones.outside, abs(tones.inside - tones.outside)) >= 2;
}

// A quick look that spares most ramps the slow search for the inside tone. That tone lies within a
// quarter of the range from the farthest level, so a level near the middle is of neither tone. One
// such pixel rules out two tones, in a picture that cannot have an edge between them.
static bool lacks_two_tones(const mask_kernels *kernels, const rbar_image *mask,
                            mask_tones widest) {
    const int tolerance = (int)(abs(widest.inside - widest.outside) * (0.25 + TONE_TOLERANCE)) + 1;
    rbar_image some_rows = *mask;
    some_rows.height = (mask->height + ROWS_APART - 1) / ROWS_APART;
    some_rows.stride = some_rows.height > 1 ? ROWS_APART * image_stride(mask) : mask->stride;
    return !may_have_edge(mask, widest) &&
           kernels->count_tones(&some_rows, widest, tolerance, 1).between > 0;
}

// A ramp is mostly gentle, and has only about a tenth of its pixels near its top. Unless it is set
// on a backdrop, it differs between the corners, and like noise it is mostly of neither tone.
// Whether all that is of neither tone is the edge between them.
static bool mask_has_two_tones(const mask_kernels *kernels, const rbar_image *mask,
                               mask_tones tones) {
    const int range = abs(tones.inside - tones.outside), tolerance = (int)(range * TONE_TOLERANCE);
    const int corners = corners_near(mask, tones.channel, tones.outside, range);
    const int64_t too_many =
        may_have_edge(mask, tones) ? ((int64_t)mask->width * mask->height + 1) / 2 : 1;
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

static rbar_status extract_shape(mask_reading *reading, rbar_context *context,
                                 const rbar_image *mask, mask_tones tones) {
    if (tones.channel == RBAR_CHANNEL_A && tones.inside - tones.outside == WIDE_MAX &&
        mask->format != RBAR_RGBA16) {
        // Only its alpha is read, which premultiplying leaves as it is.
        reading->shape = *mask;
        reading->shape.format = RBAR_RGBA8;
        return RBAR_OK;
    }
    TRY(rbar_image_create(context, mask->width, mask->height, RBAR_RGBA8, &reading->copy));
    reading->shape = reading->copy;
    mask_kernels_of(context)->extract_shape(mask, tones, &reading->copy);
    return RBAR_OK;
}

static int contrast(const mask_survey *survey) {
    return survey->high - survey->low;
}

// Whether an opaque mask is a shape. If it is one of two tones, they are put in `tones`.
static bool is_opaque_shape(const mask_kernels *kernels, const bar_desc *desc,
                            const mask_survey *chosen, mask_tones *tones) {
    // A blue ring on black has only noise in red, so a far clearer channel has its say.
    mask_survey clearest = *chosen;
    for (rbar_channel channel = 0; channel < RBAR_CHANNEL_A && contrast(chosen) < WIDE_MAX * 2 / 3;
         channel++) {
        if (channel == chosen->channel)
            continue;
        const mask_survey other = survey_mask(kernels, &desc->mask, channel);
        if (contrast(&other) > maxi(contrast(&clearest), contrast(chosen) * 3 / 2))
            clearest = other;
    }
    if (contrast(&clearest) <= FLAT_TOLERANCE)
        return true;
    const bool is_free = desc->mask_mode == RBAR_MASK_AUTO;
    mask_tones found = widest_tones(&desc->mask, &clearest);
    if (is_free && lacks_two_tones(kernels, &desc->mask, found))
        return mask_is_flat(kernels, &desc->mask, chosen);
    found.inside = kernels->commonest_inside(&desc->mask, found);
    if (is_free && !mask_has_two_tones(kernels, &desc->mask, found))
        return mask_is_flat(kernels, &desc->mask, chosen);
    *tones = mask_denoised(kernels, &desc->mask, found);
    return true;
}

static bool is_opaque(const mask_survey *survey) {
    return survey->least_alpha > WIDE_MAX * 0.95;
}

static bool is_shape(const mask_kernels *kernels, const bar_desc *desc, const mask_survey *survey,
                     mask_tones *tones) {
    if (desc->mask_mode == RBAR_MASK_ORDER)
        return false;
    if (is_opaque(survey))
        return is_opaque_shape(kernels, desc, survey, tones);
    return desc->mask_mode == RBAR_MASK_SHAPE || mask_is_flat(kernels, &desc->mask, survey);
}

// How a mask is to be read.
typedef struct {
    mask_survey survey; // of the channel that counts
    mask_tones tones;   // that give its shape
    bool is_shape;
} mask_verdict;

static mask_verdict judge_channel(const mask_kernels *kernels, const bar_desc *desc,
                                  rbar_channel channel) {
    mask_verdict verdict = {
        survey_mask(kernels, &desc->mask, channel), {RBAR_CHANNEL_A, 0, WIDE_MAX}, false};
    verdict.is_shape = is_shape(kernels, desc, &verdict.survey, &verdict.tones);
    return verdict;
}

// Levels finer than 8 bits come from a program that meant them as an order. So does a request to
// invert or stretch the ramp, or to look for it in another channel.
static bool may_be_icon(const bar_desc *desc, const mask_survey *survey) {
    return desc->mask_mode == RBAR_MASK_AUTO && !desc->invert && !desc->normalize &&
           survey->channel == RBAR_CHANNEL_R && survey->coarse;
}

static mask_verdict judge(const mask_kernels *kernels, const bar_desc *desc) {
    const bool is_free = desc->channel == RBAR_CHANNEL_AUTO;
    mask_verdict verdict = judge_channel(kernels, desc, is_free ? RBAR_CHANNEL_R : desc->channel);
    const int least_contrast = desc->normalize ? FLAT_TOLERANCE : WIDE_MAX / 2;
    if (is_free && desc->mask_mode != RBAR_MASK_SHAPE &&
        (verdict.is_shape || contrast(&verdict.survey) <= least_contrast)) {
        const rbar_channel other = mask_other_ramp(&desc->mask);
        if (other != RBAR_CHANNEL_R)
            return judge_channel(kernels, desc, other);
    }
    if (!verdict.is_shape && may_be_icon(desc, &verdict.survey) &&
        mask_is_icon(&desc->mask, is_opaque(&verdict.survey))) {
        const bar_desc as_shape = {.mask = desc->mask, .mask_mode = RBAR_MASK_SHAPE};
        verdict.is_shape = is_shape(kernels, &as_shape, &verdict.survey, &verdict.tones);
    }
    return verdict;
}

static order_levels levels_of(const bar_desc *desc, const mask_survey *survey) {
    const bool stretch = desc->normalize && survey->high > survey->low;
    const int low = stretch ? survey->low : 0, high = stretch ? survey->high : WIDE_MAX;
    return (order_levels){survey->channel, desc->invert ? high : low, desc->invert ? low : high};
}

// Turns the stairs and the dither of a gentle ramp back into a slope, never reaching across a jump.
static rbar_status smooth(const order_field *field, rbar_context *context) {
    const size_t line = (size_t)maxi(field->width, field->height) + LINE_PADDING;
    const int columns = mini(field->width, LINES_AT_ONCE) * (field->height + LINE_PADDING);
    float *lines = rbar_priv_allocate(context, (size_t)maxi(columns, field->width + LINE_PADDING) *
                                                   sizeof *lines);
    double *sums = rbar_priv_allocate_zeros(context, LINE_PADDING + line, sizeof *sums);
    const bool allocated = lines && sums;
    if (allocated) {
        const smoothing_memory memory = {lines, sums + LINE_PADDING};
        WIDE_KERNELS_FOR(context->isa, rbar_priv_smoothing)->smooth(field, &memory);
    }
    rbar_priv_release(lines);
    rbar_priv_release(sums);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(context);
}

// No texel may move by more than one step. A mask tells where each one was, but a mended field
// differs from its mask, and needs a copy.
static rbar_status smooth_mended(const order_field *field, rbar_context *context) {
    const size_t size = (size_t)field->width * (size_t)field->height * sizeof(float);
    float *rough = rbar_priv_allocate(context, size);
    if (!rough)
        return OUT_OF_MEMORY(context);
    memcpy(rough, field->order, size);
    const rbar_status status = smooth(field, context);
    mask_kernels_of(context)->keep_near_field(field, rough);
    rbar_priv_release(rough);
    return status;
}

static rbar_status read_order(mask_reading *reading, rbar_context *context, const bar_desc *desc,
                              const mask_survey *survey) {
    const rbar_image *mask = &desc->mask;
    const order_levels levels = levels_of(desc, survey);
    order_field *field = &reading->field;
    *field = (order_field){
        mask->width, mask->height,
        rbar_priv_allocate(context, (size_t)mask->width * (size_t)mask->height * sizeof(float)),
        .step = (survey->coarse ? (float)WIDE_LEVEL : 1) / (float)abs(levels.last - levels.first)};
    if (!field->order)
        return OUT_OF_MEMORY(context);
    mask_kernels_of(context)->extract_order(mask, levels, field);
    field->is_speckled = rbar_priv_field_is_speckled(field);
    // Hard edges and speckles go by the very values, and 16 bits come from a program that meant
    // them.
    if (desc->no_aa || field->is_speckled || !survey->coarse)
        return RBAR_OK;
    bool is_mended = false;
    // A bled mask has no backdrop to spoil its outline, so what seems off there is meant.
    if (survey->least_alpha < survey->most_alpha && !survey->bled) {
        const int most_alpha =
            survey->channel == RBAR_CHANNEL_A ? 255 : (survey->most_alpha + 128) / WIDE_LEVEL;
        TRY(rbar_priv_mend_outline(field, context, &reading->shape, most_alpha, &is_mended));
    }
    if (is_mended)
        return smooth_mended(field, context);
    TRY(smooth(field, context));
    mask_kernels_of(context)->keep_near_mask(field, mask, levels);
    return RBAR_OK;
}

// Makes the description's mask RGBA, with a copy if need be.
static rbar_status make_rgba(rbar_context *context, bar_desc *desc, rbar_image *copy) {
    if (is_rgba(desc->mask.format))
        return RBAR_OK;
    TRY(rbar_priv_copy_as_rgba(context, &desc->mask, copy));
    desc->mask = *copy;
    return RBAR_OK;
}

rbar_status rbar_priv_mask_read(mask_reading *reading, rbar_context *context,
                                const bar_desc *desc) {
    *reading = (mask_reading){0};
    bar_desc own = *desc;
    TRY(make_rgba(context, &own, &reading->as_rgba));
    mask_verdict verdict = judge(mask_kernels_of(context), &own);
    const mask_survey *survey = &verdict.survey;
    reading->info = (rbar_mask_info){verdict.is_shape, (float)survey->low / WIDE_MAX,
                                     (float)survey->high / WIDE_MAX};
    // Alpha that holds the order cannot also say how opaque the bar is, only where it is.
    if (!verdict.is_shape && survey->channel == RBAR_CHANNEL_A)
        verdict.tones.inside = 1;
    reading->is_solid = !verdict.is_shape && survey->least_alpha == WIDE_MAX;
    // Opaque pixels are the same either way, and straight ones are quicker to read.
    if (reading->is_solid && own.mask.format == RBAR_RGBA8_PREMUL)
        own.mask.format = RBAR_RGBA8;
    TRY(extract_shape(reading, context, &own.mask, verdict.tones));
    return verdict.is_shape ? RBAR_OK : read_order(reading, context, &own, survey);
}

rbar_status rbar_priv_mask_is_shape(rbar_context *context, const bar_desc *desc, bool *answer) {
    bar_desc own = *desc;
    rbar_image copy = {0};
    TRY(make_rgba(context, &own, &copy));
    *answer = judge(mask_kernels_of(context), &own).is_shape;
    rbar_image_destroy(&copy);
    return RBAR_OK;
}

void rbar_priv_mask_destroy(mask_reading *reading) {
    rbar_image_destroy(&reading->as_rgba);
    rbar_image_destroy(&reading->copy);
    rbar_priv_release(reading->field.order);
}
