// A picture that a player keeps up to date, against a fresh draw of each frame.
#include <stdio.h>
#include <string.h>

#include "cli/scenes.h"
#include "digests/huds.h"
#include "support/random.h"

static bool holds(rbar_rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static int area_in(rbar_changes changes) {
    int area = 0;
    for (size_t n = 0; n < changes.count; n++)
        area += changes.rects[n].width * changes.rects[n].height;
    return area;
}

static void expect_apart_and_inside(rbar_changes changes, rbar_image picture) {
    for (const rbar_rect *a = changes.rects; a != changes.rects + changes.count; a++) {
        EXPECT(holds((rbar_rect){0, 0, picture.width, picture.height}, a->x, a->y) &&
                   a->width > 0 && a->height > 0 && a->x + a->width <= picture.width &&
                   a->y + a->height <= picture.height,
               "%dx%d at %d,%d is empty or sticks out", a->width, a->height, a->x, a->y);
        for (const rbar_rect *b = changes.rects; b != a; b++)
            EXPECT(!holds(*a, a->x > b->x ? a->x : b->x, a->y > b->y ? a->y : b->y) ||
                       !holds(*b, a->x > b->x ? a->x : b->x, a->y > b->y ? a->y : b->y),
                   "the rectangles at %d,%d and %d,%d overlap", a->x, a->y, b->x, b->y);
    }
}

static rbar_changes redraw(rbar_player *player, rbar_image kept) {
    rbar_changes changes;
    EXPECT_OK(rbar_player_redraw(test_context(), &kept, player, &changes));
    return changes;
}

// A window that is handed only the rectangles must end up with the fresh picture too.
static int expect_right_redraw(rbar_player *player, const rbar_scene *scene, rbar_image kept,
                               const char *story) {
    const rbar_image window = copy_of_picture(kept);
    const rbar_changes changes = redraw(player, kept);
    const size_t pixel = (size_t)bytes_per_pixel(kept.format);
    expect_apart_and_inside(changes, kept);
    for (size_t n = 0; n < changes.count; n++) {
        const rbar_rect rect = changes.rects[n];
        for (int y = rect.y; y < rect.y + rect.height; y++)
            memcpy(bytes_of_pixel(window, rect.x, y), bytes_of_pixel(kept, rect.x, y),
                   pixel * (size_t)rect.width);
    }
    const int area = area_in(changes);
    const rbar_image fresh = draw_player(player, scene, kept.format);
    for (int y = 0; y < kept.height; y++) {
        const size_t row = pixel * (size_t)kept.width;
        EXPECT(memcmp(bytes_of_pixel(kept, 0, y), bytes_of_pixel(fresh, 0, y), row) == 0,
               "row %d is not a fresh draw's, in format %d, of %s", y, kept.format, story);
        EXPECT(memcmp(bytes_of_pixel(kept, 0, y), bytes_of_pixel(window, 0, y), row) == 0,
               "row %d changed outside the rectangles, in %s", y, story);
    }
    return area;
}

// Mostly small steps, as in a game, with jumps, both ends, a second lap and new maxima among them.
static void change_value(rbar_player *player, const char *name, double *fill, double *max) {
    const int choice = random_int(0, 9);
    if (choice < 5)
        *fill = fmax(*fill + random_float(-0.02, 0.02), 0);
    else if (choice < 8)
        *fill = random_fill();
    else
        *fill = choice == 8 ? random_int(0, 8) / 8.0 : random_float(0.9, 2.1);
    if (one_in(10))
        *max = random_magnitude(1, 1e5);
    EXPECT_OK(rbar_player_set(test_context(), player, name, *fill * *max, *max));
}

// The picture begins as noise, which the first redraw must replace.
static void play(const rbar_scene *scene, int name_count, int frames, const char *story) {
    static const char *const names[] = {NULL, "health", "shield", "mana"};
    double fills[] = {0.5, 0.5, 0.5, 0.5}, maxima[] = {100, 40, 40, 8};
    const rbar_rect bounds = rbar_scene_bounds(scene);
    rbar_image kept = noise_picture(bounds.width, bounds.height,
                                    target_formats[random_int(0, TARGET_FORMATS - 1)]);
    rbar_player *player = create_player(scene);
    assert_int_equal(expect_right_redraw(player, scene, kept, story), kept.width * kept.height);
    for (int frame = 0; frame < frames; frame++) {
        for (int n = 0; n < name_count; n++)
            if (one_in(2))
                change_value(player, names[n], &fills[n], &maxima[n]);
        if (!one_in(3))
            rbar_player_advance(player, one_in(2) ? 1 / 60.0 : random_magnitude(0.001, 3));
        expect_right_redraw(player, scene, kept, story);
    }
    rbar_player_destroy(player);
}

TEST(the_kept_picture_of_a_random_scene_is_a_fresh_draw) {
    int played = 0, refused = 0;
    write_inputs();
    succeed("cp \"$ROOT\"/tests/frozen/0.1.0/inputs/two_letters.ttf .");
    FOR_EACH_CASE(250) {
        const char *json = write_random_hud("hud.json");
        // In a small picture, wide rectangles would hide a bound that is too narrow.
        const rbar_scene_desc desc = describe_scene("hud.json", one_in(8) ? "--scale 3.5" : "");
        rbar_scene *scene;
        if (rbar_scene_create(test_context(), &desc, &scene) != RBAR_OK) {
            refused++;
            continue;
        }
        play(scene, 4, 16, json);
        rbar_scene_destroy(scene);
        played++;
    }
    EXPECT(refused <= played / 10 + 1, "%d scenes were refused, and %d played", refused, played);
}

static void play_own_fill(const char *path, const char *options) {
    rbar_scene *scene = create_scene(path, options);
    play(scene, 1, 10, path ? path : options);
    rbar_scene_destroy(scene);
}

TEST(so_is_that_of_every_preset_and_scene_file) {
    FOR_EACH_CASE(1) {
        for_each_scene(play_own_fill);
    }
}

TEST(so_is_that_of_a_round_bar_that_sticks_out_of_its_box) {
    static const char *const kinds[] = {"ring", "orb", "orb --plain"};
    static const char *const directions[] = {"up", "left", "split-x", "cw", "outward"};
    FOR_EACH_CASE(40) {
        char options[256];
        const char *kind = kinds[random_int(0, 2)], *direction = directions[random_int(0, 4)];
        const int x = random_int(0, 40), y = random_int(0, 40), radius = random_int(20, 60);
        (void)snprintf(
            options, sizeof options,
            "--size 160 --box 60,60,40,40 --kind %s --direction %s --center %d,%d --radius %d",
            kind, direction, x, y, radius);
        play_own_fill(NULL, options);
    }
}

static const char *one_of(const char *const *choices, int count) {
    return choices[random_int(0, count - 1)];
}

#define ONE_OF(...)                                                                                \
    one_of((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

// Some of the random options do not go together.
static bool play_if_accepted(const char *options) {
    const rbar_scene_desc desc = describe_scene(NULL, options);
    rbar_scene *scene;
    if (rbar_scene_create(test_context(), &desc, &scene) != RBAR_OK)
        return false;
    play(scene, 1, 24, options);
    rbar_scene_destroy(scene);
    return true;
}

// These are large, so that a bound hugs what it holds.
TEST(so_is_that_of_a_hot_edge_with_its_halo) {
    int played = 0, cases = 0;
    FOR_EACH_CASE(60) {
        const char *shape =
            ONE_OF("--thickness 20", "--thickness 90 --span 250", "--thickness 100%",
                   "--thickness 40 --caps round", "--caps round --span 300", "--segments 5",
                   "--kind bar", "--kind bar --skew 20");
        const char *order = ONE_OF("", "", "--direction ccw", "--direction split", "--origin 0.4",
                                   "--direction up", "--feather 0.1");
        const char *effect = ONE_OF("", "", "--halo 9", "--halo 40", "--shadow 7.5,-3,11");
        const int edge = random_int(1, 120);
        char options[256];
        (void)snprintf(options, sizeof options, "--size 300 --edge %d %s %s %s", edge, shape, order,
                       effect);
        played += play_if_accepted(options);
        cases++;
    }
    EXPECT(2 * played >= cases, "only %d of %d were played", played, cases);
}

TEST(so_is_that_of_marks_that_turn_on_a_clear_bar) {
    int played = 0, cases = 0;
    FOR_EACH_CASE(40) {
        const char *shape = ONE_OF("--thickness 50", "--thickness 9 --mark-length 300",
                                   "--direction split", "--kind bar --box 20,80,160,40");
        const char *rest = ONE_OF("--track none", "--track none --shadow 3,3,6", "--track gray",
                                  "--track none --border 2", "--track none --trail 0.9");
        const double mark = random_float(0, 1), width = random_float(0.5, 30);
        char options[256];
        (void)snprintf(options, sizeof options,
                       "--size 200 --color none --turn 300 --marks 0,%.3f --mark-width %.2f %s %s",
                       mark, width, shape, rest);
        played += play_if_accepted(options);
        cases++;
    }
    EXPECT(2 * played >= cases, "only %d of %d were played", played, cases);
}

// Noise in place of the kept picture shows each pixel that a redraw touches.
TEST(nothing_is_touched_while_nothing_moves) {
    rbar_scene *scene =
        create_scene(NULL, "--preset dial --size 96 --smooth 0.2 --flash 0.1 --fill 30/100");
    rbar_player *player = create_player(scene);
    EXPECT_OK(rbar_player_set(test_context(), player, NULL, 20, 100));
    rbar_player_advance(player, 1);
    const rbar_image kept = blank_for(scene, RBAR_RGBA8), noise = noise_picture(96, 96, RBAR_RGBA8);
    redraw(player, kept);
    memcpy(kept.pixels, noise.pixels, (size_t)96 * 96 * 4);
    EXPECT_OK(rbar_player_set(test_context(), player, NULL, 20, 100));
    assert_false(rbar_player_advance(player, 0.3));
    assert_int_equal(redraw(player, kept).count, 0);
    EXPECT_SAME_BYTES(kept, noise);
    rbar_player_destroy(player);
    rbar_scene_destroy(scene);
}

TEST(a_small_step_rewrites_a_small_part) {
    static const char *const looks[] = {"--size 256", "--kind bar --size 256x32 --corner 8",
                                        "--preset dial", "--preset bipolar-knob",
                                        "--preset neon-gauge --scale 2"};
    for (size_t n = 0; n < sizeof looks / sizeof *looks; n++) {
        rbar_scene *scene = create_scene(NULL, looks[n]);
        rbar_player *player = create_player(scene);
        const rbar_image kept = blank_for(scene, RBAR_RGBA8);
        EXPECT_OK(rbar_player_set(test_context(), player, NULL, 140, 200));
        redraw(player, kept);
        EXPECT_OK(rbar_player_set(test_context(), player, NULL, 141, 200));
        const int area = expect_right_redraw(player, scene, kept, looks[n]);
        EXPECT(area > 0 && area < kept.width * kept.height / 4, "%s rewrote %d pixels", looks[n],
               area);
        rbar_player_destroy(player);
        rbar_scene_destroy(scene);
    }
}

TEST(a_picture_of_another_size_is_refused_and_left_alone) {
    rbar_scene *scene = create_scene(NULL, "--size 32");
    rbar_player *player = create_player(scene);
    const rbar_image wrong = noise_picture(32, 31, RBAR_RGBA8), before = copy_of_picture(wrong);
    rbar_changes changes;
    assert_int_equal(rbar_player_redraw(test_context(), &wrong, player, &changes), RBAR_INVALID);
    assert_int_equal(changes.count, 0);
    EXPECT_SAME_BYTES(wrong, before);
    assert_int_equal(
        expect_right_redraw(player, scene, noise_picture(32, 32, RBAR_RGBA8), "a ring"), 32 * 32);
    rbar_player_destroy(player);
    rbar_scene_destroy(scene);
}

AROUND_TESTS(enter_scratch_folder, leave_scratch_folder)
