#include "scene/picture/mask_notes.h"

#include <stdlib.h>

#include "core/image.h"

enum {
    SAMPLES_A_SIDE =
        64, // a note needs only rough shares, and must not cost what reading a mask does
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
    int all[LEVELS] = {0}, gentle[LEVELS] = {0}, total = 0, flat = 0, sloping = 0;
    for (const sampled_pixel *pixel = sample.pixels; pixel < sample.pixels + sample.count;
         pixel++) {
        total += pixel->weight;
        all[pixel->level] += pixel->weight;
        gentle[pixel->level] += pixel->jump * EDGE_PARTS < range ? pixel->weight : 0;
    }
    for (int tone = 0; tone < 2; tone++)
        flat += take_tone(all, gentle, range / TONE_PARTS);
    for (int level = 0; level < LEVELS; level++)
        sloping += gentle[level];
    const double whole = maxi(total, 1);
    return (channel_makeup){range / (LEVELS - 1.0), flat / whole, sloping / whole};
}

// Three even steps are an order already, and have a third of their weight in a third tone.
static bool is_flat_art(channel_makeup makeup) {
    return makeup.flat > 0.5 && makeup.sloping < 0.2;
}

// Names the channel with the widest ramp, if it is not the one that was read. Alpha comes last,
// since a ramp there is often only a soft edge.
static phrase channel_advice(const rbar_image *mask, const settings *values) {
    const int read = values->of[OPT_CHANNEL].choice;
    int best = read;
    double widest = 0.5;
    for (int channel = 0; channel < RBAR_CHANNEL_A + (best == read); channel++) {
        const channel_makeup makeup = makeup_of(mask, channel);
        if (makeup.range > widest && makeup.sloping > 0.6) {
            best = channel;
            widest = makeup.range;
        }
    }
    phrase advice = {0};
    if (best != read)
        rbar_priv_phrase_add(&advice, "; --channel %s reads the ramp in that channel",
                             rbar_priv_options[OPT_CHANNEL].choices[best]);
    return advice;
}

bool rbar_priv_note_mask(scene_maker *maker, const settings *values, rbar_mask_info reading) {
    const option_value *of = values->of;
    const char *path = of[OPT_MASK].image.path;
    const bool is_guessed = of[OPT_MASK_MODE].choice == RBAR_MASK_AUTO;
    rbar_image mask;
    NEED(rbar_priv_load_image_option(maker, values, OPT_MASK, &mask));
    if (reading.is_shape)
        return !is_guessed || rbar_priv_direction_of(values) == RBAR_DIRECTION_FOLLOW ||
               rbar_priv_pool_note(
                   maker->pool, path,
                   "has no ramp, so it is taken as a shape and filled by --direction %s%s",
                   rbar_priv_options[OPT_DIRECTION].choices[of[OPT_DIRECTION].choice],
                   channel_advice(&mask, values).text);
    if (is_guessed && is_flat_art(makeup_of(&mask, of[OPT_CHANNEL].choice)))
        return rbar_priv_pool_note(
            maker->pool, path,
            "is read as a ramp, but has mostly flat tones, like an icon with "
            "an outline or a shadow, so it fills in jumps; --mask-mode shape "
            "fills its shape evenly");
    return of[OPT_NORMALIZE].is_on || reading.high - reading.low >= 0.5F ||
           rbar_priv_pool_note(
               maker->pool, path,
               "its ramp spans only %.2f to %.2f; --normalize stretches it to 0..1%s",
               (double)reading.low, (double)reading.high, channel_advice(&mask, values).text);
}
