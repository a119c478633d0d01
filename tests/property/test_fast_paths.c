// Fast paths that need more room or more luck than random descriptions have, against the plain
// path.
#include "bars/geometry/region.h"
#include "core/context.h"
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
    const rbar_image ground = noise_picture(side, side, any_target_format());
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

// The track is halfway between two levels, so the least share of the fill rounds it the other way.
static rbar_bar_desc ring_that_shows_any_share(int side) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, (float)side, (float)side);
    desc.filled.color = (rbar_color){0, 0, 0, 1};
    desc.track.color = (rbar_color){0.5F, 0.5F, 0.5F, 1};
    desc.box.x = random_float(0, 1);
    desc.box.y = one_in(2) ? 0 : random_float(0, 1);
    desc.start = random_angle();
    desc.thickness = desc.radius * (one_in(2) ? 1 : random_float(0.1, 1));
    return desc;
}

// A circle counts as its tangent in each pixel, and so reaches a little beyond itself.
TEST(a_run_that_a_round_front_only_grazes_is_not_skipped) {
    FOR_EACH_CASE(300) {
        const int side = random_int(18, 40);
        rbar_bar_desc desc = ring_that_shows_any_share(side);
        if (one_in(2))
            desc.direction = one_in(2) ? RBAR_DIRECTION_OUTWARD : RBAR_DIRECTION_INWARD;
        else
            desc.caps = RBAR_CAPS_ROUND;
        const rbar_image ground = blank_picture(side, side, RBAR_RGBA8);
        for (int n = 0; n < 12; n++) {
            const rbar_state state = {.fill = random_float(0, 1)};
            EXPECT_SAME_BYTES(drawn_over(ground, test_context(), &desc, state),
                              drawn_over(ground, plain_context(), &desc, state));
        }
    }
}

// Often whole, or half.
static float length_up_to(int most) {
    return one_in(3) ? random_float(0, most) : (float)random_int(0, 2 * most) / 2;
}

// Often on the grid, where its rows repeat and its seam may lie between pixels.
static rbar_bar_desc bar_within(rbar_kind kind, int side) {
    const float width = (float)side - 8 - length_up_to(4);
    rbar_bar_desc desc = rbar_bar_defaults(kind, width, one_in(2) ? width : width / 2);
    desc.box.x = length_up_to(4);
    desc.box.y = length_up_to(4);
    desc.rotate = one_in(4) ? random_angle() : 90 * (float)random_int(0, 3);
    desc.flip_x = one_in(4);
    desc.no_aa = one_in(8);
    desc.border = one_in(3) ? length_up_to(4) : 0;
    desc.track.color = random_color();
    return desc;
}

// The sweep starts along an edge between two rows. In the row before it, the trail's front crosses
// a run that the fill is clear of, and the track's colour lies halfway between two levels.
TEST(a_front_that_is_clear_of_a_run_leaves_no_sliver_in_it) {
    static const rbar_stop stops[] = {{0, {0, 0, 0, 1}}, {1, {0, 0, 0, 1}}};
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_BAR, 256, 256);
    desc.direction = RBAR_DIRECTION_CW;
    desc.start = 90;
    desc.filled = (rbar_paint){.stops = stops, .stop_count = 2};
    desc.trail_color = desc.track.color = (rbar_color){0.5F, 0.5F, 0.5F, 1};
    const rbar_image picture = blank_picture(256, 256, RBAR_RGBA8_PREMUL);
    EXPECT_OK(rbar_bar_draw(test_context(), &(rbar_target){.image = picture}, case_bar(&desc),
                            &(rbar_state){0.125, .trail = 0.998}));
    for (int x = 216; x < 256; x++)
        assert_int_equal(bytes_of_pixel(picture, x, 127)[0], 128);
}

TEST(the_rows_of_a_straight_bar_are_the_same_copied_as_scanned) {
    FOR_EACH_CASE(300) {
        const int side = random_int(20, 140);
        rbar_bar_desc desc = bar_within(RBAR_KIND_BAR, side);
        desc.direction = (rbar_direction)random_int(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_SPLIT_Y);
        desc.corner = one_in(3) ? 0 : length_up_to(12);
        desc.segments = one_in(3) ? random_int(2, 6) : 0;
        desc.gap = length_up_to(3);
        desc.feather = one_in(6) ? 0.1F : 0;
        expect_plain_bytes(&desc, side);
    }
}

static region_piece box_over_first_rows(void) {
    local_box box;
    box.low.x = length_up_to(40);
    box.low.y = length_up_to(1);
    box.high.x = box.low.x + length_up_to(100);
    box.high.y = box.low.y + length_up_to(2);
    return rbar_priv_box_piece(box);
}

static region_piece ring_over_first_rows(void) {
    const double radius = 6 + length_up_to(50);
    vec2 centre = {.x = 50 + length_up_to(20)};
    centre.y = length_up_to((int)radius + 4);
    const region_piece disc = {1, {disc_edge(centre, radius)}};
    return cut_piece(
        disc, other_side(disc_edge(centre, radius - 0.5 - length_up_to(one_in(2) ? 3 : 60))));
}

TEST(each_pixel_along_a_box_or_a_ring_has_the_area_that_it_has_alone) {
    enum {
        WIDTH = 2 * WORD_PIXELS
    };
    FOR_EACH_CASE(600) {
        region_piece piece = one_in(2) ? box_over_first_rows() : ring_over_first_rows();
        for (int y = 0; y < 4; y++) {
            pixel_bits whole[2] = {0}, edge[2] = {0};
            float shares[WIDTH] = {0};
            KERNELS_FOR(test_context()->isa, rbar_priv_geometry)
                ->coverage(&(bar_region){.pieces = &piece, 1}, &(covered_span){y, 0, WIDTH, 0}, 1,
                           &(pixel_coverage){whole, edge, shares});
            for (int x = 0; x < WIDTH; x++) {
                const float area =
                    (float)rbar_priv_area_inside(piece.edges, piece.count, pixel_centre(x, y));
                const int word = x / WORD_PIXELS, bit = x % WORD_PIXELS;
                const float share =
                    edge[word] >> bit & 1 ? shares[x] : (float)(whole[word] >> bit & 1);
                EXPECT_NEAR(share, area, 0);
            }
        }
    }
}

// Some stops are at one place or nearly, and some channels stay halfway between two levels.
static rbar_paint opaque_gradient(void) {
    const size_t count = (size_t)random_int(2, 4);
    rbar_stop *stops = case_memory(count * sizeof *stops);
    float at = one_in(3) ? random_float(0, 0.3) : 0;
    const bool keeps_red = one_in(3);
    for (size_t n = 0; n < count; n++) {
        stops[n] = (rbar_stop){at, random_color()};
        stops[n].color.a = 1;
        stops[n].color.r = keeps_red ? 0.5F : stops[n].color.r;
        at += (1 - at) * (one_in(4) ? random_magnitude(1e-9, 0.01) : random_float(0.3, 1));
    }
    return (rbar_paint){.stops = stops, .stop_count = count};
}

TEST(a_gradient_along_an_axis_is_the_same_repeated_as_measured) {
    FOR_EACH_CASE(200) {
        const int side = random_int(20, 140);
        rbar_bar_desc desc = bar_within(one_in(4) ? RBAR_KIND_RING : RBAR_KIND_BAR, side);
        desc.direction = (rbar_direction)random_int(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_SPLIT_Y);
        desc.slant = one_in(6) ? 20 : 0;
        desc.filled = opaque_gradient();
        const rbar_stop fading[] = {{0.2F, {1, 0.5F, 0, 0}}, {0.9F, random_color()}};
        desc.track = (rbar_paint){.stops = fading, .stop_count = 2};
        expect_plain_bytes(&desc, side);
    }
}

TEST(a_gradient_along_a_sweep_is_the_same_estimated_as_measured) {
    FOR_EACH_CASE(150) {
        const int side = random_int(120, 320);
        rbar_bar_desc desc = bar_within(one_in(4) ? RBAR_KIND_BAR : RBAR_KIND_RING, side);
        desc.direction = (rbar_direction)random_int(RBAR_DIRECTION_CW, RBAR_DIRECTION_SPLIT);
        desc.start = one_in(2) ? random_angle() : 0;
        desc.span = one_in(3) ? random_float(120, 360) : 360;
        desc.thickness = desc.radius * (one_in(3) ? 1 : random_float(0.1, 1));
        desc.filled = opaque_gradient();
        desc.track = one_in(4) ? desc.track : opaque_gradient();
        expect_plain_bytes(&desc, side);
    }
}
