// Short cuts that need more room or more luck than random descriptions have, against the plain
// path.
#include "property/looks.h"

static rbar_image drawn_over(rbar_image ground, rbar_context *context, const rbar_bar_desc *desc,
                             rbar_state state) {
    const rbar_target target = {.image = copy_of_picture(ground)};
    rbar_bar *bar = NULL;
    const bool drawn = rbar_bar_create(context, desc, &bar) == RBAR_OK &&
                       rbar_bar_draw(context, &target, bar, &state) == RBAR_OK;
    rbar_bar_destroy(bar);
    EXPECT(drawn, "%s", rbar_context_error(context));
    return target.image;
}

static void expect_plain_bytes(const rbar_bar_desc *desc, int side) {
    rbar_state state = {.fill = random_fill()};
    state.time = random_float(0, 1);
    state.trail = one_in(4) ? random_fill() : 0;
    state.fade = one_in(6) ? random_float(0, 1) : 0;
    const rbar_image ground = noise_picture(side, side, random_target_format());
    EXPECT_SAME_BYTES(drawn_over(ground, test_context(), desc, state),
                      drawn_over(ground, plain_context(), desc, state));
}

static rbar_image nearly_opaque_noise(int side) {
    const rbar_image picture = noise_picture(side, side, RBAR_RGBA8);
    uint8_t *bytes = picture.pixels;
    for (int i = 0; i < side * side; i++)
        if (!one_in(500))
            bytes[4 * i + 3] = 255;
    return picture;
}

TEST(two_opaque_pictures_cross_fade_as_any_others_do) {
    FOR_EACH_CASE(100) {
        const int side = random_int(8, 90);
        rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_IMAGE, (float)side, (float)side);
        desc.sprite = nearly_opaque_noise(side);
        desc.empty = nearly_opaque_noise(side);
        if (one_in(2))
            desc.mask = nearly_opaque_noise(side);
        desc.direction = (rbar_direction)random_int(RBAR_DIRECTION_CW, RBAR_DIRECTION_INWARD);
        desc.filled.color = one_in(6) ? random_color() : (rbar_color){1, 1, 1, 1};
        desc.track.color = random_color();
        desc.feather = one_in(4) ? 0 : random_float(0.01, 0.5);
        expect_plain_bytes(&desc, side);
    }
}

TEST(a_large_orb_is_the_same_by_runs_as_by_pixels) {
    FOR_EACH_CASE(60) {
        const int side = random_int(70, 150);
        rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_ORB, (float)side, (float)side);
        desc.filled.color = random_color();
        desc.track.color = random_color();
        desc.rotate = one_in(4) ? random_angle() : 0;
        desc.wave = one_in(4) ? random_float(1, 10) : 0;
        desc.feather = one_in(4) ? random_float(0.01, 0.2) : 0;
        expect_plain_bytes(&desc, side);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_opaque_pictures_cross_fade_as_any_others_do),
        cmocka_unit_test(a_large_orb_is_the_same_by_runs_as_by_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
