// Filling by area, and leaning or roughening the front.
#include "property/silhouettes.h"

#define AREA_TOLERANCE 0.004

static rbar_direction direction_between(rbar_direction first, rbar_direction last) {
    return (rbar_direction)random_int((int)first, (int)last);
}

static rbar_bar_desc plain_orb(int side) {
    rbar_bar_desc desc = measuring_bar(RBAR_KIND_ORB, side, side);
    desc.plain = true;
    desc.border = desc.gloss = desc.glow = desc.wave = 0;
    return desc;
}

// An uneven ramp, with a plateau at its end, under a soft shape.
static rbar_image uneven_ramp(int side) {
    const rbar_image mask = blank_picture(side, side, one_in(2) ? RBAR_RGBA8 : RBAR_RGBA16);
    const double power = random_magnitude(0.4, 3), gain = random_float(0.5, 1.3);
    FOR_EACH_PIXEL(mask) {
        const double out = hypot(x - side / 2.0, y - side / 2.0) / side;
        paint_grey(mask, x, y, gain * pow((x + 0.3 * y) / (1.3 * side), power), (0.5 - out) * 8);
    }
    return mask;
}

static rbar_bar_desc shaped_bar(int side) {
    const figure which = (figure)random_int(0, FIGURE_COUNT - 1);
    const stroke line = random_stroke(which, side, random_float(0.5, 1));
    rbar_bar_desc desc =
        bar_with_mask(one_in(3) ? random_blobs(side, side) : silhouette_of(&line).image);
    if (one_in(3)) {
        desc.sprite = desc.mask;
        desc.mask = (rbar_image){0};
    }
    if (one_in(3))
        desc.box.width *= random_float(0.7, 2);
    return desc;
}

// Measures by alpha alone, since an orb's shading changes its colours.
static double check_share(rbar_bar_desc desc) {
    desc.by_area = true;
    desc.track.color = NO_COLOR;
    desc.start = random_angle();
    const double whole = total_of(picture_of_bar(&desc, 1)).a;
    double worst = 0;
    for (int n = 0; n < 4; n++) {
        const double fill = random_fill(), share = total_of(picture_of_bar(&desc, fill)).a / whole;
        EXPECT(fabs(share - fill) <= AREA_TOLERANCE,
               "kind %d in direction %d from %g degrees fills %.4f of %.0f pixels at %.4f",
               desc.kind, desc.direction, desc.start, share, whole, fill);
        worst = fmax(worst, fabs(share - fill));
    }
    return worst;
}

TEST(by_area_a_shape_is_as_full_as_its_fill_in_every_direction) {
    double worst = 0;
    for (rbar_direction way = RBAR_DIRECTION_CW; way <= RBAR_DIRECTION_FOLLOW; way++) {
        FOR_EACH_CASE(12) {
            rbar_bar_desc desc = shaped_bar(random_int(48, 110));
            desc.direction = way;
            desc.noise = one_in(4) ? random_float(0, 1) : 0;
            worst = fmax(worst, check_share(desc));
        }
    }
    print_message("the largest error is %.5f\n", worst);
}

// A small bar has over a hundredth of its area in the pixels that its seam runs through.
TEST(by_area_the_seam_fills_evenly_at_both_ends) {
    double worst = 0;
    FOR_EACH_CASE(100) {
        const int side = random_int(32, 64);
        const stroke line = random_stroke(FIGURE_RING, side, 1);
        rbar_bar_desc desc = bar_with_mask(silhouette_of(&line).image);
        desc.by_area = true;
        desc.track.color = NO_COLOR;
        desc.start = one_in(2) ? random_angle() : 45 + random_float(-2, 2);
        const double whole = total_of(picture_of_bar(&desc, 1)).a;
        for (int step = -8; step <= 8; step++) {
            const double fill = (step < 0) + step * 0.001;
            worst = fmax(worst, fabs(total_of(picture_of_bar(&desc, fill)).a / whole - fill));
        }
        EXPECT(worst <= AREA_TOLERANCE, "from %g degrees it is off by %.4f", desc.start, worst);
    }
    print_message("the largest error is %.5f\n", worst);
}

TEST(by_area_a_ramp_is_as_full_as_its_fill) {
    double worst = 0;
    FOR_EACH_CASE(40) {
        rbar_bar_desc desc = bar_with_mask(uneven_ramp(random_int(32, 110)));
        desc.invert = one_in(2);
        worst = fmax(worst, check_share(desc));
    }
    print_message("the largest error is %.5f\n", worst);
}

TEST(by_area_an_orb_is_as_full_as_its_fill) {
    double worst = 0;
    FOR_EACH_CASE(80) {
        rbar_bar_desc desc = plain_orb(random_int(32, 110));
        desc.direction = direction_between(RBAR_DIRECTION_CW, RBAR_DIRECTION_INWARD);
        worst = fmax(worst, check_share(desc));
    }
    print_message("the largest error is %.5f\n", worst);
}

TEST(by_area_rings_and_bars_are_as_full_as_their_fill) {
    double worst = 0;
    FOR_EACH_CASE(60) {
        rbar_bar_desc desc = one_in(2) ? measuring_ring(16, 50) : measuring_straight_bar();
        desc.segments = one_in(2) ? random_int(2, 6) : 0;
        desc.gap = random_float(1, 4);
        if (desc.kind == RBAR_KIND_BAR) {
            desc.corner = random_float(0, 12);
            desc.slant = one_in(2) ? random_float(-60, 60) : 0;
        }
        worst = fmax(worst, check_share(desc));
    }
    print_message("the largest error is %.5f\n", worst);
}

// A circular segment with a quarter of the area is 0.298 of the diameter high.
TEST(by_area_a_quarter_of_an_orb_has_a_level_surface_at_the_known_height) {
    FOR_EACH_CASE(10) {
        rbar_bar_desc desc = plain_orb(2 * random_int(30, 60));
        desc.by_area = true;
        desc.track.color = NO_COLOR;
        const rbar_image picture = picture_of_bar(&desc, 0.25);
        const double level = middle_of(&desc).y + desc.radius * (1 - 2 * 0.29801);
        FOR_EACH_PIXEL(picture) {
            if (fabs(y + 0.5 - level) < 3 && fabs(x - middle_of(&desc).x) < desc.radius / 2)
                EXPECT_NEAR(opacity_at(picture, x, y), fmin(fmax(y + 1 - level, 0), 1), 0.05);
        }
    }
}

// The front leans clockwise, and travels from the first corner that it touches to the last.
TEST(a_slanted_front_is_a_straight_line_at_its_angle) {
    double worst = 0;
    FOR_EACH_CASE(100) {
        const int width = random_int(20, 90), height = random_int(10, 50);
        rbar_bar_desc desc =
            measuring_bar(one_in(2) ? RBAR_KIND_BAR : RBAR_KIND_IMAGE, width, height);
        static const double headings[] = {90, 270, 0, 180};
        desc.direction = direction_between(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_DOWN);
        desc.slant = random_float(-80, 80);
        const double angle = headings[desc.direction - RBAR_DIRECTION_RIGHT] + desc.slant;
        const spot normal = spot_at_angle((spot){0, 0}, angle, 1);
        const double travel = fabs(normal.x) * width + fabs(normal.y) * height;
        const double fill = random_fill();
        const rbar_image picture = picture_of_bar(&desc, fill);
        const spot front = spot_at_angle(middle_of(&desc), angle, (fill - 0.5) * travel);
        rbar_vertex behind[3];
        for (int i = 0; i < 3; i++) {
            const spot corner = spot_at_angle(front, angle + 90 * (i + 1), 400);
            behind[i] = (rbar_vertex){.x = (float)corner.x, .y = (float)corner.y};
        }
        FOR_EACH_PIXEL(picture) {
            const double share = area_in_triangle(x, y, behind);
            worst = fmax(worst,
                         EXPECT_SHADE(picture, x, y, measured(share, 1 - share), CURVE_TOLERANCE));
        }
    }
    print_message("the largest error is %.1f of 255\n", worst);
}

static rbar_bar_desc any_bar(void) {
    rbar_bar_desc desc = shaped_bar(48);
    desc.direction = direction_between(RBAR_DIRECTION_CW, RBAR_DIRECTION_FOLLOW);
    const rbar_bar_desc bars[] = {desc, bar_with_mask(uneven_ramp(48)), plain_orb(48),
                                  measuring_ring(16, 24), measuring_straight_bar()};
    return bars[random_int(0, 4)];
}

TEST(slant_and_noise_are_clean_at_0_and_1) {
    FOR_EACH_CASE(150) {
        const rbar_bar_desc plain = any_bar();
        rbar_bar_desc desc = plain;
        if (desc.direction >= RBAR_DIRECTION_RIGHT && desc.direction <= RBAR_DIRECTION_SPLIT_Y)
            desc.slant = random_float(-80, 80);
        desc.noise = desc.slant != 0 && one_in(2) ? 0 : random_magnitude(0.01, 1);
        desc.seed = (uint32_t)random_int(0, 1000);
        desc.feather = one_in(4) ? random_float(0, 0.5) : 0;
        for (int fill = 0; fill <= 1; fill++)
            EXPECT_SAME_BYTES(picture_of_bar(&desc, fill), picture_of_bar(&plain, fill));
    }
}

static double largest_difference(rbar_image a, rbar_image b) {
    double largest = 0;
    FOR_EACH_PIXEL(a) {
        if (opacity_at(a, x, y) > 0)
            largest = fmax(largest, fabs(order_at(a, x, y) - order_at(b, x, y)));
    }
    return largest;
}

TEST(noise_moves_the_order_by_up_to_its_amount_as_its_seed_says) {
    double most = 0;
    FOR_EACH_CASE(100) {
        rbar_bar_desc desc = any_bar();
        const rbar_image smooth = written_mask(&desc, RBAR_RGBA16);
        desc.noise = random_magnitude(0.02, 1);
        desc.seed = (uint32_t)random_int(0, 1 << 30);
        const rbar_image rough = written_mask(&desc, RBAR_RGBA16);
        const double moved = largest_difference(rough, smooth) / desc.noise;
        EXPECT(moved > 0.25 && moved <= 1, "noise of %g moves the order by %g of that", desc.noise,
               moved);
        most = fmax(most, moved);
        EXPECT_SAME_BYTES(written_mask(&desc, RBAR_RGBA16), rough);
        desc.seed++;
        EXPECT(largest_difference(written_mask(&desc, RBAR_RGBA16), rough) > desc.noise / 4,
               "the next seed changes little");
    }
    print_message("the largest move is %.3f of the amount\n", most);
}

TEST(a_rough_front_stays_within_its_amount_of_the_fill) {
    FOR_EACH_CASE(40) {
        rbar_bar_desc desc = measuring_bar(RBAR_KIND_BAR, 120, 40);
        desc.noise = random_float(0.05, 0.4);
        desc.seed = (uint32_t)random_int(0, 1000);
        const double fill = random_float(0.1, 0.9);
        const rbar_image picture = picture_of_bar(&desc, fill);
        FOR_EACH_PIXEL(picture) {
            const double ahead = (x + 0.5) / 120 - fill;
            if (fabs(ahead) > desc.noise + 1.0 / 120)
                EXPECT_SHADE(picture, x, y, measured(ahead<0, ahead> 0), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_area_a_shape_is_as_full_as_its_fill_in_every_direction),
        cmocka_unit_test(by_area_the_seam_fills_evenly_at_both_ends),
        cmocka_unit_test(by_area_a_ramp_is_as_full_as_its_fill),
        cmocka_unit_test(by_area_an_orb_is_as_full_as_its_fill),
        cmocka_unit_test(by_area_rings_and_bars_are_as_full_as_their_fill),
        cmocka_unit_test(by_area_a_quarter_of_an_orb_has_a_level_surface_at_the_known_height),
        cmocka_unit_test(a_slanted_front_is_a_straight_line_at_its_angle),
        cmocka_unit_test(slant_and_noise_are_clean_at_0_and_1),
        cmocka_unit_test(noise_moves_the_order_by_up_to_its_amount_as_its_seed_says),
        cmocka_unit_test(a_rough_front_stays_within_its_amount_of_the_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
