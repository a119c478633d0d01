// A label at a live value: another total, a fill above 1, its bounds, and the context's glyphs.
#include <stdio.h>
#include <string.h>

#include "support/allocations.h"
#include "support/picture.h"

#include "core/context.h"
#include "text/label.h"

enum {
    WIDTH = 96,
    HEIGHT = 40,
};

static label_desc usual(const char *text, double max) {
    return (label_desc){.text = text,
                        .numbers = {.max = max, .decimals = DECIMALS_TO_SUIT},
                        .takes_total = true,
                        .room_width = WIDTH,
                        .room_height = HEIGHT,
                        .center = {WIDTH / 2.0F, HEIGHT / 2.0F},
                        .most_width = WIDTH,
                        .most_height = HEIGHT,
                        .must_fit = true};
}

static const label *made(memory_pool *pool, label_desc desc) {
    const label *result;
    EXPECT(rbar_priv_label_prepare(pool, &desc, &result), "%s", rbar_context_error(pool->context));
    return result;
}

static rbar_image drawn(const label *text, double fill, double total) {
    const rbar_target target = {.image = blank_picture(WIDTH, HEIGHT, RBAR_RGBA8)};
    EXPECT_OK(rbar_priv_label_draw(test_context(), &target, text, (label_value){fill, total}));
    return target.image;
}

static int alpha_at(rbar_image picture, int x, int y) {
    return ((const uint8_t *)picture.pixels)[y * picture.stride + (ptrdiff_t)4 * x + 3];
}

static void expect_totals_as_if_made(const label *live, label_desc desc) {
    static const double totals[] = {0.5, 1, 7, 12.25, 120, 999, 1000, 54321, 1e6, 123456789};
    memory_pool pool = {.context = test_context()};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        desc.numbers.max = totals[i];
        const label *own = made(&pool, desc);
        for (int step = 0; step <= 4; step++)
            EXPECT_SAME_BYTES(drawn(live, step * 0.29, totals[i]), drawn(own, step * 0.29, 0));
    }
    rbar_priv_pool_free(&pool);
}

TEST(a_total_draws_as_a_label_made_with_that_maximum) {
    memory_pool pool = {.context = test_context()};
    for (int variant = 0; variant < 4 * 3 * 3; variant++) {
        label_desc desc = usual("Hp {value}/{max}", 100);
        desc.numbers.format = (number_format)(variant % 4);
        desc.align = (label_align)(variant / 4 % 3);
        desc.fills_room = variant / 12 == 1;
        desc.most_width = variant / 12 == 2 ? 64 : WIDTH; // the longest totals fold
        expect_totals_as_if_made(made(&pool, desc), desc);
    }
    rbar_priv_pool_free(&pool);
}

TEST(a_label_keeps_its_own_copy_of_a_font) {
    enum {
        ROOM = 1 << 20
    };
    FILE *file = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "rb");
    if (!file)
        skip();
    label_desc desc = usual("AV {value}/{max}", 100);
    void *bytes = case_memory(ROOM), *lent = case_memory(ROOM);
    desc.font_size = fread(bytes, 1, ROOM, file);
    assert_int_equal(fclose(file), 0);
    desc.font = memcpy(lent, bytes, ROOM);
    memory_pool pool = {0};
    EXPECT_OK(rbar_context_create(NULL, &pool.context));
    const label *live = made(&pool, desc);
    rbar_context_destroy(pool.context);
    memset(lent, 0, ROOM);
    desc.font = bytes;
    expect_totals_as_if_made(live, desc);
    rbar_priv_pool_free(&pool);
}

static void expect_reading(const char *text, label_value value, const char *expected) {
    memory_pool pool = {.context = test_context()};
    label_desc live = usual(text, 100), plain = usual(expected, 100);
    live.size = plain.size = 12;
    EXPECT_SAME_BYTES(drawn(made(&pool, live), value.fill, value.total),
                      drawn(made(&pool, plain), 0, 0));
    rbar_priv_pool_free(&pool);
}

TEST(a_fill_above_1_is_told_truly) {
    expect_reading("{value}/{max}", (label_value){130.0 / 120, 120}, "130/120");
    expect_reading("{percent}%", (label_value){130.0 / 120, 120}, "108%");
    expect_reading("{value}/{max}", (label_value){-0.5, 2.5}, "0.0/2.5");
}

TEST(a_total_that_cannot_fit_draws_at_the_smallest_size) {
    memory_pool pool = {.context = test_context()};
    label_desc live = usual("{max}", 9), plain = usual("123456789012", 9);
    live.most_width = 20;
    plain.size = LABEL_SMALLEST_FITTED_SIZE;
    EXPECT_SAME_BYTES(drawn(made(&pool, live), 1, 123456789012), drawn(made(&pool, plain), 1, 0));
    rbar_priv_pool_free(&pool);
}

TEST(the_bounds_hold_the_pixels_and_the_change_their_difference) {
    static const label_value values[] = {{0, 0},       {0, 5000},   {0.5, 0},
                                         {0.501, 0},   {0.51, 0},   {0.25, 200},
                                         {0.05, 1000}, {1e-4, 5e5}, {1.3, 0}};
    memory_pool pool = {.context = test_context()};
    label_desc desc = usual("x{value}", 100);
    desc.hides_at_zero = true;
    const label *text = made(&pool, desc);
    rbar_image pictures[COUNT_OF(values)];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rbar_rect box;
        EXPECT_OK(rbar_priv_label_bounds(test_context(), text, values[i], &box));
        pictures[i] = drawn(text, values[i].fill, values[i].total);
        FOR_EACH_PIXEL(pictures[i]) {
            const bool is_inside =
                x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
            EXPECT(is_inside || alpha_at(pictures[i], x, y) == 0, "%d,%d is outside", x, y);
        }
        for (size_t j = 0; j < i; j++) {
            EXPECT_OK(rbar_priv_label_change(test_context(), text, values[i], values[j], &box));
            assert_int_equal(box.width == 0, !memcmp(pictures[i].pixels, pictures[j].pixels,
                                                     (size_t)pictures[i].stride * HEIGHT));
            FOR_EACH_PIXEL(pictures[i]) {
                const bool is_inside =
                    x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
                EXPECT(is_inside || alpha_at(pictures[i], x, y) == alpha_at(pictures[j], x, y),
                       "%d,%d changes outside", x, y);
            }
        }
    }
    rbar_priv_pool_free(&pool);
}

TEST(forty_maxima_allocate_only_when_they_are_first_drawn) {
    memory_pool pool = {.context = test_context()};
    const label *text = made(&pool, usual("{value}/{max}", 100));
    const rbar_target target = {.image = blank_picture(WIDTH, HEIGHT, RBAR_RGBA8)};
    for (int frame = 0; frame < 3; frame++) {
        const long calls = calls_of_malloc();
        for (int enemy = 1; enemy <= 40; enemy++)
            EXPECT_OK(
                rbar_priv_label_draw(test_context(), &target, text,
                                     (label_value){1 - 0.3 * frame, enemy * enemy * enemy * 1.25}));
        assert_int_equal(calls_of_malloc() > calls, frame == 0);
    }
    const long calls = calls_of_malloc();
    EXPECT_OK(rbar_priv_label_draw(test_context(), &target, text, (label_value){0.5, 777}));
    assert_int_equal(calls_of_malloc(), calls);
    rbar_priv_pool_free(&pool);
}

// Each label is freed before the next is made, which may then have its address.
TEST(more_labels_than_the_cache_holds_get_their_own_glyphs) {
    for (int i = 0; i < 2 * 80; i++) {
        char text[16];
        (void)snprintf(text, sizeof text, "%c{max}", '*' + i % 80);
        memory_pool pool = {.context = test_context()};
        EXPECT_SAME_BYTES(drawn(made(&pool, usual(text, 1)), 1, 1e9),
                          drawn(made(&pool, usual(text, 1e9)), 1, 0));
        rbar_priv_pool_free(&pool);
    }
}

static rbar_status draw_at_another_size(rbar_context *context, void *text) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    const rbar_target target = {.image = {pixels, WIDTH, HEIGHT, 0, RBAR_RGBA8}};
    return rbar_priv_label_draw(context, &target, *(const label **)text, (label_value){0.5, 1e6});
}

TEST(another_size_survives_each_failed_allocation) {
    memory_pool pool = {.context = test_context()};
    const label *text = made(&pool, usual("{value}/{max}", 9));
    assert_int_equal(fail_each_allocation(draw_at_another_size, (void *)&text), 0);
    rbar_priv_pool_free(&pool);
}

TEST(a_line_of_text_fills_its_room) {
    memory_pool pool = {.context = test_context()};
    label_desc desc = usual("Hg", 1);
    desc.fills_room = true;
    rbar_rect box;
    EXPECT_OK(rbar_priv_label_bounds(test_context(), made(&pool, desc), (label_value){0}, &box));
    assert_true(box.y >= 0 && box.y + box.height <= HEIGHT && box.height >= 0.8 * HEIGHT);
    desc.text = "Stamina";
    EXPECT_OK(rbar_priv_label_bounds(test_context(), made(&pool, desc), (label_value){0}, &box));
    assert_true(box.x >= 0 && box.x + box.width <= WIDTH && box.width >= 0.88 * WIDTH);
    rbar_priv_pool_free(&pool);
}
