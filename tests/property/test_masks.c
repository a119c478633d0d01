// Image bars with masks, sprites and an empty look.
#include <string.h>

#include "property/area.h"
#include "property/drawings.h"

static rbar_format random_depth(void) {
    return one_in(2) ? RBAR_RGBA8 : RBAR_RGBA16;
}

static void set_grey(rbar_image image, int x, int y, double grey, double alpha) {
    const int level = (int)lround(grey * full_level(image));
    set_levels(image, x, y, (int[]){level, level, level, (int)lround(alpha * full_level(image))});
}

static rbar_image ramp(int width, int height, rbar_format format) {
    const rbar_image mask = blank_picture(width, height, format);
    FOR_EACH_PIXEL(mask) {
        set_grey(mask, x, y, (x + 0.5) / width, 1);
    }
    return mask;
}

static rbar_bar_desc masked_by(rbar_image mask) {
    rbar_bar_desc desc = measuring_bar(RBAR_KIND_IMAGE, mask.width, mask.height);
    desc.mask = mask;
    return desc;
}

TEST(paint_follows_the_two_formulas) {
    FOR_EACH_CASE(200) {
        const int width = random_int(40, 80), height = 6;
        rbar_bar_desc desc = masked_by(ramp(width, height, RBAR_RGBA16));
        FOR_EACH_PIXEL(desc.mask) {
            set_grey(desc.mask, x, y, (x + 0.5) / width, one_in(9) ? 0 : random_float(0.01, 1));
        }
        desc.feather = random_float(0.2, 0.5);
        desc.filled.color = random_color();
        desc.track.color = random_color();
        if (!one_in(3))
            desc.sprite = noise_picture(width, height, RBAR_RGBA8);
        if (one_in(2))
            desc.empty = noise_picture(width, height, RBAR_RGBA8);
        const double fill = one_in(4) ? random_int(0, 1) : random_fill();
        const rbar_image picture = picture_of_bar(&desc, fill);
        FOR_EACH_PIXEL(picture) {
            const double w = feathered_share((x + 0.5) / width, fill, desc.feather);
            const double m = shade_at(desc.mask, x, y).a;
            const shade sprite = desc.sprite.pixels ? shade_at(desc.sprite, x, y) : shade_of(WHITE);
            const shade filled = shade_multiply(shade_of(desc.filled.color), sprite);
            const shade track = shade_multiply(shade_of(desc.track.color), sprite);
            const shade expected = desc.empty.pixels
                                       ? shade_mix(shade_at(desc.empty, x, y), filled, w * m)
                                       : shade_scale(shade_mix(track, filled, w), m);
            EXPECT_SHADE(picture, x, y, expected, 2);
        }
    }
}

TEST(a_full_sprite_keeps_its_own_bytes) {
    FOR_EACH_CASE(150) {
        const int width = (int)random_magnitude(1, 600), height = random_int(1, 30);
        rbar_bar_desc desc = measuring_bar(RBAR_KIND_IMAGE, width, height);
        desc.sprite = noise_picture(width, height, random_depth());
        desc.filled.color = WHITE;
        desc.direction = (rbar_direction)random_int(0, RBAR_DIRECTION_INWARD);
        desc.start = random_angle();
        desc.no_aa = one_in(4);
        desc.filter = one_in(4) ? RBAR_FILTER_NEAREST : RBAR_FILTER_LINEAR;
        const rbar_image picture = picture_of_bar(&desc, 1);
        FOR_EACH_PIXEL(picture) {
            uint8_t own[4];
            for (rbar_channel c = RBAR_CHANNEL_R; c <= RBAR_CHANNEL_A; c++)
                own[c] = (uint8_t)lround(level_at(desc.sprite, x, y, c) * 255.0 /
                                         full_level(desc.sprite));
            const uint8_t *found = bytes_of_pixel(picture, x, y);
            EXPECT(own[3] ? memcmp(found, own, 4) == 0 : found[3] == 0, "pixel %d,%d changed", x,
                   y);
        }
    }
}

// Noise in which the chosen channel spans `low` to `high`, with many pixels beside `front`.
static rbar_image levels_around(rbar_format format, rbar_channel channel, int low, int front,
                                int high) {
    const rbar_image mask = blank_picture(33, 9, format);
    const int full = full_level(mask);
    FOR_EACH_PIXEL(mask) {
        int levels[4] = {random_int(0, full), random_int(0, full), random_int(0, full), full};
        levels[channel] = one_in(2) ? front + random_int(-1, 1) : random_int(low, high);
        if (y == 0)
            levels[channel] = x % 2 ? low : high;
        set_levels(mask, x, y, levels);
    }
    return mask;
}

TEST(without_antialiasing_a_pixel_is_filled_exactly_where_its_order_is_below_the_fill) {
    FOR_EACH_CASE(600) {
        const rbar_format format = random_depth();
        const rbar_channel channel = (rbar_channel)random_int(RBAR_CHANNEL_R, RBAR_CHANNEL_B);
        const int full = format == RBAR_RGBA16 ? 65535 : 255;
        const int low = one_in(2) ? 0 : random_int(0, full / 3);
        const int high = one_in(2) ? full : random_int(full / 2, full);
        const int front = random_int(low + 1, high - 1);
        rbar_bar_desc desc = masked_by(levels_around(format, channel, low, front, high));
        desc.no_aa = true;
        desc.mask_mode = RBAR_MASK_ORDER;
        desc.channel = channel;
        desc.invert = one_in(2);
        desc.normalize = one_in(3);
        const int black = desc.normalize ? low : 0, white = desc.normalize ? high : full;
        // A fill that equals a level leaves that level unfilled, and a little more fills it.
        const double steps = (desc.invert ? white - front : front - black) + 0.25 * one_in(2);
        const rbar_image picture = picture_of_bar(&desc, steps / (white - black));
        FOR_EACH_PIXEL(picture) {
            const int level = level_at(desc.mask, x, y, channel);
            const bool filled = (desc.invert ? white - level : level - black) < steps;
            EXPECT_SHADE(picture, x, y, measured(filled, !filled), 0);
        }
        const rbar_mask_info info = rbar_bar_mask_info(case_bar(&desc));
        EXPECT_NEAR(info.low, (double)low / full, 1e-6);
        EXPECT_NEAR(info.high, (double)high / full, 1e-6);
    }
}

TEST(alpha_can_be_the_order) {
    FOR_EACH_CASE(20) {
        rbar_bar_desc desc = masked_by(blank_picture(51, 4, random_depth()));
        FOR_EACH_PIXEL(desc.mask) {
            set_grey(desc.mask, x, y, 1, (x + 1) / 51.0);
        }
        desc.channel = RBAR_CHANNEL_A;
        desc.no_aa = true;
        const int columns = random_int(1, 50);
        const rbar_image picture = picture_of_bar(&desc, (columns + 0.5) / 51);
        FOR_EACH_PIXEL(picture) {
            const shade found = shade_at(picture, x, y);
            EXPECT((found.r > 0) == (x < columns) && (found.b > 0) == (x >= columns),
                   "pixel %d,%d has the wrong paint", x, y);
        }
    }
}

TEST(normalizing_ignores_transparent_pixels) {
    FOR_EACH_CASE(20) {
        rbar_bar_desc desc = masked_by(blank_picture(41, 3, random_depth()));
        FOR_EACH_PIXEL(desc.mask) {
            set_grey(desc.mask, x, y, y == 1 ? (100 + x) / 255.0 : y / 2.0, y == 1);
        }
        desc.normalize = true;
        desc.no_aa = true;
        const int columns = random_int(1, 40);
        const rbar_image picture = picture_of_bar(&desc, (columns - 0.5) / 40);
        for (int x = 0; x < picture.width; x++)
            EXPECT_SHADE(picture, x, 1, measured(x < columns, x >= columns), 0);
    }
}

TEST(fill_0_shows_no_fill_and_fill_1_no_track) {
    FOR_EACH_CASE(100) {
        rbar_bar_desc desc = measuring_bar(RBAR_KIND_IMAGE, random_int(20, 90), 12);
        desc.mask = one_in(2) ? ramp(40, 12, RBAR_RGBA8) : levels_around(RBAR_RGBA8, 0, 0, 1, 255);
        desc.mask_mode = RBAR_MASK_ORDER;
        desc.invert = one_in(2);
        desc.normalize = one_in(2);
        desc.no_aa = one_in(3);
        desc.feather = one_in(3) ? random_magnitude(0.001, 1) : 0;
        const rbar_image empty = picture_of_bar(&desc, 0), full = picture_of_bar(&desc, 1);
        FOR_EACH_PIXEL(full) {
            EXPECT_SHADE(empty, x, y, measured(0, 1), 0);
            EXPECT_SHADE(full, x, y, measured(1, 0), 0);
        }
    }
}

TEST(the_front_of_a_ramp_is_one_pixel_wide) {
    FOR_EACH_CASE(100) {
        const int width = random_int(20, 200);
        const rbar_bar_desc desc = masked_by(ramp(width, 3, RBAR_RGBA16));
        const double fill = random_float(0.1, 0.9);
        const rbar_image picture = picture_of_bar(&desc, fill);
        FOR_EACH_PIXEL(picture) {
            const double share = fmin(fmax(fill * width - x, 0), 1);
            EXPECT_SHADE(picture, x, y, measured(share, 1 - share), 2);
        }
    }
}

static const arc test_ring = {.centre = {32, 32}, .inner = 17, .outer = 29, .sweep = 360};

static double ring_order(int x, int y, double start) {
    return wrap_angle(angle_of(x - 31.5, y - 31.5) - start) / 360;
}

TEST(the_seam_of_a_ring_ramp_draws_no_line) {
    FOR_EACH_CASE(60) {
        rbar_bar_desc desc = masked_by(blank_picture(64, 64, random_depth()));
        const double start = random_angle(), fill = random_float(0.05, 0.95);
        FOR_EACH_PIXEL(desc.mask) {
            const double cover = area_in_arc(x, y, test_ring);
            set_grey(desc.mask, x, y, cover > 0 ? ring_order(x, y, start) : 0, cover);
        }
        const rbar_image picture = picture_of_bar(&desc, fill);
        FOR_EACH_PIXEL(picture) {
            const double order = level_at(desc.mask, x, y, 0) / (double)full_level(desc.mask);
            const double m = shade_at(desc.mask, x, y).a;
            // On the inner edge, this much of the order is two pixels.
            if (fabs(order - fill) > 0.02)
                EXPECT_SHADE(picture, x, y, order < fill ? measured(m, 0) : measured(0, m), 1);
        }
    }
}

static double filled_length(const rbar_bar_desc *desc, double fill) {
    const rbar_image picture = picture_of_bar(desc, fill);
    double length = 0;
    for (int x = 0; x < picture.width; x++)
        length += shade_at(picture, x, 1).r;
    return length;
}

// Each level is several pixels wide, either in the file or once it is stretched. A front that
// followed the levels would stand still and then jump.
TEST(a_long_8_bit_ramp_moves_smoothly) {
    FOR_EACH_CASE(16) {
        const int width = random_int(600, 2000);
        rbar_bar_desc desc = measuring_bar(RBAR_KIND_IMAGE, width, 3);
        desc.mask = ramp(one_in(2) ? width : 256, 3, RBAR_RGBA8);
        const double first = random_float(0.1, 0.8);
        double previous = filled_length(&desc, first);
        EXPECT_NEAR(previous, first * width, width / 255.0 / 2);
        for (int pixels = 1; pixels <= 20; pixels++) {
            const double length = filled_length(&desc, first + (double)pixels / width);
            EXPECT_NEAR(length - previous, 1, 0.5);
            previous = length;
        }
    }
}

static void expect_ring_filled_to_the_right(rbar_bar_desc desc, bool hard_edged) {
    desc.direction = RBAR_DIRECTION_RIGHT;
    EXPECT(rbar_bar_mask_info(case_bar(&desc)).is_shape, "the ring was taken for an order");
    const int columns = random_int(16, 48); // nearer an end, the fill skips the ring's margin
    const rbar_image picture = picture_of_bar(&desc, columns / 64.0);
    FOR_EACH_PIXEL(picture) {
        const double area = area_in_arc(x, y, test_ring), m = hard_edged ? round(area) : area;
        EXPECT_SHADE(picture, x, y, x < columns ? measured(m, 0) : measured(0, m), 2);
    }
}

TEST(one_flat_level_is_a_shape) {
    FOR_EACH_CASE(20) {
        const rbar_image mask = blank_picture(64, 64, random_depth());
        const double level = one_in(2) ? random_int(0, 1) : (double)random_float(0, 1);
        FOR_EACH_PIXEL(mask) {
            const double cover = area_in_arc(x, y, test_ring);
            set_grey(mask, x, y, cover > 0 ? level : random_float(0, 1), cover);
        }
        expect_ring_filled_to_the_right(masked_by(mask), false);
    }
}

TEST(two_opaque_tones_are_a_shape_with_the_corner_outside) {
    FOR_EACH_CASE(30) {
        const rbar_image mask = blank_picture(64, 64, random_depth());
        const double tones[2] = {random_int(0, 60) / 255.0, random_int(200, 255) / 255.0};
        const int corner = random_int(0, 1);
        const bool hard_edged = one_in(2);
        FOR_EACH_PIXEL(mask) {
            const double area = area_in_arc(x, y, test_ring), m = hard_edged ? round(area) : area;
            set_grey(mask, x, y, tones[corner] + m * (tones[1 - corner] - tones[corner]), 1);
        }
        expect_ring_filled_to_the_right(masked_by(mask), hard_edged);
    }
}

// So small a picture has no edge, and each level must be within a tenth of the way from a tone.
TEST(the_inside_tone_need_not_be_the_farthest_level) {
    for (int stray = 205; stray <= 215; stray += 10) {
        const rbar_image mask = blank_picture(7, 7, RBAR_RGBA8);
        FOR_EACH_PIXEL(mask) {
            const int inside = y > 0 ? 235 : x == 3 ? 255 : stray;
            set_grey(mask, x, y, x >= 2 && x <= 4 ? inside / 255.0 : 0, 1);
        }
        const rbar_bar_desc desc = masked_by(mask);
        assert_int_equal(rbar_bar_mask_info(case_bar(&desc)).is_shape, 235 - stray <= 23);
    }
}

TEST(opaque_ramps_and_noise_are_orders) {
    FOR_EACH_CASE(100) {
        const rbar_image ring = blank_picture(64, 64, random_depth());
        const rbar_image noise = blank_picture(64, 64, random_depth());
        const double start = random_angle(), backdrop = random_int(0, 1);
        FOR_EACH_PIXEL(ring) {
            const bool inside = area_in_arc(x, y, test_ring) > 0.5;
            set_grey(ring, x, y, inside ? ring_order(x, y, start) : backdrop, 1);
            set_grey(noise, x, y, random_float(0, 1), 1);
        }
        const rbar_image masks[] = {ring, noise, ramp(random_int(8, 300), 5, RBAR_RGBA8)};
        const char *names[] = {"a ring's ramp", "noise", "a straight ramp"};
        for (int i = 0; i < 3; i++) {
            const rbar_bar_desc desc = masked_by(masks[i]);
            EXPECT(!rbar_bar_mask_info(case_bar(&desc)).is_shape, "%s was taken for a shape",
                   names[i]);
        }
    }
}

TEST(either_reading_can_be_forced) {
    FOR_EACH_CASE(6) {
        rbar_bar_desc sloped = masked_by(blank_picture(64, 64, random_depth()));
        rbar_bar_desc flat = masked_by(blank_picture(64, 64, random_depth()));
        FOR_EACH_PIXEL(flat.mask) {
            set_grey(sloped.mask, x, y, y / 63.0, area_in_arc(x, y, test_ring));
            set_grey(flat.mask, x, y, 0.4, area_in_arc(x, y, test_ring));
        }
        EXPECT(!rbar_bar_mask_info(case_bar(&sloped)).is_shape, "a ramp was taken for a shape");
        sloped.mask_mode = RBAR_MASK_SHAPE;
        expect_ring_filled_to_the_right(sloped, false);

        flat.mask_mode = RBAR_MASK_ORDER;
        const rbar_image below = picture_of_bar(&flat, 0.39), above = picture_of_bar(&flat, 0.41);
        FOR_EACH_PIXEL(below) {
            EXPECT_SHADE(below, x, y, measured(0, shade_at(flat.mask, x, y).a), 1);
            EXPECT_SHADE(above, x, y, measured(shade_at(flat.mask, x, y).a, 0), 1);
        }
    }
}

TEST(white_noise_fills_the_share_of_its_texels_that_are_below_the_fill) {
    FOR_EACH_CASE(12) {
        rbar_bar_desc desc = masked_by(blank_picture(256, 256, random_depth()));
        const bool is_striped = one_in(4); // each row has one level
        double grey = 0;
        FOR_EACH_PIXEL(desc.mask) {
            grey = is_striped && x > 0 ? grey : random_float(0, 1);
            set_grey(desc.mask, x, y, grey, 1);
        }
        if (one_in(2))
            desc.box.width = desc.box.height = (float)random_int(256, 400);
        const double fill = one_in(2) ? 0.1 : random_float(0.02, 0.98);
        const rbar_image picture = picture_of_bar(&desc, fill);
        double below = 0, filled = 0;
        FOR_EACH_PIXEL(desc.mask) {
            below += shade_at(desc.mask, x, y).r < fill;
        }
        FOR_EACH_PIXEL(picture) {
            filled += shade_at(picture, x, y).r;
        }
        EXPECT_NEAR(filled / picture.width / picture.height, below / 256 / 256,
                    is_striped ? 0.03 : 0.01);
    }
}

TEST(a_short_steep_ramp_keeps_its_slope) {
    rbar_bar_desc desc = masked_by(ramp(5, 40, RBAR_RGBA16));
    EXPECT_NEAR(shade_at(picture_of_bar(&desc, 0.5), 2, 20).r, 0.5, 0.01);
}
