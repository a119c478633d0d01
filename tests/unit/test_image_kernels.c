// The kernels that make textures and smooth masks, against their formulas, to the bit.
#include "bars/mask/kernels.h"
#include "core/image.h"
#include "raster/texture.h"
#include "support/random.h"
#include "support/test.h"

// Mostly opaque, mostly clear or anything, since the kernels have a way for each.
static rbar_image random_image(rbar_format format) {
    rbar_image image = {NULL, random_int(1, 70), random_int(1, 20), 0, format};
    const int size = pixel_size(format), count = image.width * image.height * size;
    const int usual_alpha = 255 * random_int(-1, 1);
    uint8_t *bytes = image.pixels = case_memory((size_t)count);
    for (int i = 0; i < count; i++) {
        const bool is_usual = i % size >= size * 3 / 4 && usual_alpha >= 0 && !one_in(100);
        bytes[i] = (uint8_t)(is_usual ? usual_alpha : random_int(0, 255));
    }
    return image;
}

static int texel_byte(const texture_level *level, int x, int y, int channel) {
    return ((const uint8_t *)(level_row(level, y) + x))[channel];
}

TEST(texels_are_the_pixels_in_8_straight_bits) {
    FOR_EACH_CASE(300) {
        const rbar_image image = random_image((rbar_format)random_int(RBAR_RGBA8, RBAR_RGBA16));
        const texture_level *level = case_texture((rbar_texture_desc){.image = image})->levels;
        for (int i = 0; i < 4 * image.width * image.height; i++) {
            const int x = i / 4 % image.width, y = i / 4 / image.width;
            EXPECT_NEAR(texel_byte(level, x, y, i % 4),
                        round(read_channel(&image, x, y, i % 4) / 257.0), 0);
        }
    }
}

// How much of a texel lies under one of the halved line.
static int64_t overlap(int index, int size, int half_index, int half_size) {
    return maxi(mini((index + 1) * half_size, (half_index + 1) * size) -
                    maxi(index * half_size, half_index * size),
                0);
}

static int covered_mean(const texture_level *half, int x, int y, int channel) {
    const texture_level *full = half - 1;
    int64_t sum = 0, total = 0;
    for (int v = 2 * y; v < mini(2 * y + 3, full->height); v++) {
        for (int u = 2 * x; u < mini(2 * x + 3, full->width); u++) {
            const int64_t weight = overlap(u, full->width, x, half->width) *
                                   overlap(v, full->height, y, half->height) *
                                   (channel < 3 ? texel_byte(full, u, v, 3) : 1);
            sum += weight * texel_byte(full, u, v, channel);
            total += weight;
        }
    }
    return total ? (int)((sum + total / 2) / total) : 0;
}

TEST(a_level_is_the_mean_of_the_one_before_by_area_and_alpha) {
    FOR_EACH_CASE(300) {
        const rbar_texture *texture =
            case_texture((rbar_texture_desc){.image = random_image(RBAR_RGBA8)});
        for (int n = 1; n < texture->level_count; n++) {
            const texture_level *half = &texture->levels[n];
            for (int i = 0; i < 4 * half->width * half->height; i++) {
                const int x = i / 4 % half->width, y = i / 4 / half->width;
                EXPECT_NEAR(texel_byte(half, x, y, i % 4), covered_mean(half, x, y, i % 4), 0);
            }
        }
    }
}

enum {
    LONGEST_LINE = 400
};

static void plain_blur(float *values, int count, int radius, double amount) {
    double sums[LONGEST_LINE + 1] = {0};
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i];
    for (int i = 0; i < count; i++) {
        const int reach = mini(radius, mini(i, count - 1 - i));
        const double mean = (sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1);
        values[i] = (float)lerp(values[i], mean, amount);
    }
}

static void smooth_field(const order_field *field) {
    const size_t line = (size_t)maxi(field->width, field->height) + LINE_PADDING;
    double *sums = case_memory((LINE_PADDING + line) * sizeof *sums);
    WIDE_KERNELS_FOR(test_context()->isa, rbar_priv_smoothing)
        ->smooth(field, &(smoothing_memory){case_memory(LINES_AT_ONCE * line * sizeof(float)),
                                            sums + LINE_PADDING});
}

// The values fall from 1, some of them so low that their sums round, which shows in what order
// they were added.
TEST(smoothing_gives_the_bits_of_adding_one_by_one) {
    FOR_EACH_CASE(400) {
        const int count = random_int(2, LONGEST_LINE), radius = random_int(4, 128);
        const double power = one_in(2) ? 1 : 12;
        float values[LONGEST_LINE], expected[LONGEST_LINE] = {0};
        for (int i = 0; i < count; i++)
            values[i] = expected[i] = (float)pow(1 - i / (count - 1.0), power);
        const float step = ((float)radius + 0.5F) / (float)count;
        if (expected[0] - expected[1] >= 2 * step) // that might be a jump
            continue;
        for (int pass = 0; pass < 3; pass++)
            plain_blur(expected, count, radius, pass < 2 ? 1 : -2);

        const bool is_row = one_in(2);
        const order_field field = {is_row ? count : 1, is_row ? 1 : count, values, .step = step};
        smooth_field(&field);
        for (int i = 0; i < count; i++)
            EXPECT_NEAR(values[i], expected[i], 0);
    }
}

// Neighbours in a row are a jump apart, so only the columns change.
TEST(columns_are_smoothed_together_as_they_are_alone) {
    FOR_EACH_CASE(40) {
        const int width = random_int(2, 2 * LINES_AT_ONCE + 9), height = random_int(2, 40);
        const size_t size = (size_t)(width * height) * sizeof(float);
        const order_field field = {width, height, case_memory(size), .step = 1.0F / 255};
        float *columns = case_memory(size);
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < height; y++)
                *field_texel(&field, x, y) = columns[x * height + y] =
                    (float)(x % 2 * 100 + y + random_int(0, 1)) / 255;
            smooth_field(
                &(order_field){1, height, columns + (ptrdiff_t)x * height, .step = field.step});
        }
        smooth_field(&field);
        for (int i = 0; i < width * height; i++)
            EXPECT_NEAR(field.order[i], columns[i % width * height + i / width], 0);
    }
}

// Opaque rows of 8 bits have a way of their own.
TEST(a_survey_finds_the_visible_levels_and_sums_the_alpha) {
    FOR_EACH_CASE(200) {
        const int width = random_int(1, 20), height = random_int(1, 6),
                  opaque_rows = random_int(0, height);
        const rbar_channel channel = (rbar_channel)random_int(RBAR_CHANNEL_R, RBAR_CHANNEL_A);
        uint8_t *bytes = case_memory((size_t)(width * height) * 4);
        mask_survey expected = {channel, .low = WIDE_MAX, .least_alpha = WIDE_MAX};
        for (int i = 0; i < width * height; i++) {
            uint8_t *pixel = bytes + (ptrdiff_t)4 * i;
            for (int c = 0; c < 4; c++)
                pixel[c] = (uint8_t)(c == 3 && i / width < opaque_rows ? 255 : random_int(1, 255));
            const int level = pixel[channel] * WIDE_LEVEL, alpha = pixel[3] * WIDE_LEVEL;
            expected = (mask_survey){channel,
                                     mini(expected.low, level),
                                     maxi(expected.high, level),
                                     mini(expected.least_alpha, alpha),
                                     maxi(expected.most_alpha, alpha),
                                     .all_alpha = expected.all_alpha + alpha};
        }
        const mask_survey found =
            mask_kernels_of(test_context())
                ->survey(&(rbar_image){bytes, width, height, 0, RBAR_RGBA8}, channel);
        assert_int_equal(found.low, expected.low);
        assert_int_equal(found.high, expected.high);
        assert_int_equal(found.least_alpha, expected.least_alpha);
        assert_int_equal(found.most_alpha, expected.most_alpha);
        assert_int_equal(found.all_alpha, expected.all_alpha);
    }
}
