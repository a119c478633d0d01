#include "reduce/histogram.h"

#include "core/image.h"
#include "io/bytes.h"
#include "reduce/nearest.h"

void color_sum_add(color_sum *sum, const color_sum *more) {
    sum->pixel_count += more->pixel_count;
    for (int i = 0; i < 4; i++)
        sum->of[i] += more->of[i];
}

uint32_t color_sum_mean(const color_sum *sum) {
    uint32_t color = 0;
    for (int i = 0; i < 4; i++) {
        const uint64_t divisor = i < 3 ? sum->of[3] : sum->pixel_count;
        color |= (uint32_t)((sum->of[i] + divisor / 2) / divisor) << 8 * i;
    }
    return color;
}

// The channels lose a bit in turn, and green last. An opaque colour keeps its alpha, so that it
// never shares a bin with a translucent one.
static uint32_t key_of(uint32_t color, int dropped_bits) {
    const uint32_t alpha = 0xffU << (dropped_bits + 3) / 4 & 0xff;
    const uint32_t blue = 0xffU << (dropped_bits + 2) / 4 & 0xff;
    const uint32_t red = 0xffU << (dropped_bits + 1) / 4 & 0xff;
    const uint32_t green = 0xffU << dropped_bits / 4 & 0xff;
    return color & ((alpha_of(color) == 255 ? 0xff : alpha) << 24 | blue << 16 | green << 8 | red);
}

// Gives NULL if it would be one too many.
static color_sum *bin_for(histogram *counts, uint32_t color) {
    const uint32_t key = key_of(color, counts->dropped_bits);
    uint32_t at = color_hash(key, HISTOGRAM_SLOT_BITS);
    for (; counts->slots[at]; at = (at + 1) % COUNT_OF(counts->slots)) {
        if (counts->keys[counts->slots[at] - 1] == key)
            return &counts->bins[counts->slots[at] - 1];
    }
    if (counts->bin_count == HISTOGRAM_MAX_BINS)
        return NULL;
    const int bin = counts->bin_count++;
    counts->slots[at] = (uint16_t)(bin + 1);
    counts->keys[bin] = key;
    counts->bins[bin] = (color_sum){0};
    return &counts->bins[bin];
}

// In place: a bin moves to no later place than its own.
static void drop_bit(histogram *counts) {
    const int old_count = counts->bin_count;
    counts->dropped_bits++;
    counts->bin_count = 0;
    memset(counts->slots, 0, sizeof counts->slots);
    for (int i = 0; i < old_count; i++) {
        const color_sum moved = counts->bins[i];
        color_sum_add(bin_for(counts, counts->keys[i]), &moved);
    }
}

static void add_sum(histogram *counts, uint32_t color, const color_sum *sum) {
    color_sum *bin;
    while (!(bin = bin_for(counts, color)))
        drop_bit(counts);
    color_sum_add(bin, sum);
}

static void add_run(histogram *counts, uint32_t color, uint64_t length) {
    const uint64_t weight = length * alpha_of(color);
    const color_sum sum = {length,
                           {weight * channel_of(color, 0), weight * channel_of(color, 1),
                            weight * channel_of(color, 2), weight}};
    if (weight == 0)
        counts->has_clear = true;
    else
        add_sum(counts, color, &sum);
}

void histogram_add_image(histogram *counts, const rbar_image *image) {
    for (int y = 0; y < image->height; y++) {
        const uint8_t *pixel = image_row(image, y), *end = pixel + (ptrdiff_t)4 * image->width;
        while (pixel < end) {
            const uint32_t color = load_le32(pixel);
            uint64_t length = 0;
            for (; pixel < end && load_le32(pixel) == color; pixel += 4)
                length++;
            add_run(counts, color, length);
        }
    }
}

void histogram_merge(histogram *counts, const histogram *other) {
    counts->has_clear |= other->has_clear;
    while (counts->dropped_bits < other->dropped_bits)
        drop_bit(counts);
    for (int i = 0; i < other->bin_count; i++)
        add_sum(counts, other->keys[i], &other->bins[i]);
}
