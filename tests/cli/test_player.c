// The player: at rest against `render`, in motion against the formulas, and with bad input.
#include <stdio.h>
#include <string.h>

#include "cli/scenes.h"
#include "digests/huds.h"
#include "support/allocations.h"
#include "support/random.h"

#define SET(player, name, amount, max)                                                             \
    EXPECT_OK(rbar_player_set(test_context(), player, name, amount, max))

// The scene and the player of a test that needs only one of each.
static rbar_scene *scene;
static rbar_player *player;

static void stop(void) {
    rbar_player_destroy(player);
    rbar_scene_destroy(scene);
    player = NULL;
    scene = NULL;
}

static void start(const char *path, const char *options) {
    stop();
    scene = create_scene(path, options);
    player = create_player(scene);
}

static rbar_image shown(void) {
    return draw_player(player, scene, RBAR_RGBA8);
}

// ---- At rest

// The tool writes only RGBA. For the other formats, the library is given the tool's options.
static void expect_rest(const char *path, const char *options) {
    expect_render(shown(), "%s %s --alpha-mode clear", path ? path : "", options);
    rbar_scene *still = create_scene(path, options);
    const rbar_state state = rbar_scene_state(still);
    for (int n = 0; n < TARGET_FORMATS; n++) {
        const rbar_target target = {.image = blank_for(still, target_formats[n])};
        EXPECT_OK(rbar_scene_draw(test_context(), &target, still, &state));
        EXPECT_SAME_BYTES(draw_player(player, scene, target_formats[n]), target.image);
    }
    rbar_scene_destroy(still);
}

static void expect_preset_at_rest(const char *path, const char *options) {
    char name[64], text[256];
    if (path || sscanf(options, "--preset %63s", name) != 1)
        return;
    (void)snprintf(
        text, sizeof text,
        "{\"size\": [120, 96], \"values\": {\"hp\": \"70/80\"}, \"smooth\": 0.2, \"layers\": "
        "[{\"preset\": \"%s\", \"bind\": \"hp\", \"flash\": 0.1, \"trail-lag\": 1}]}",
        name);
    write_text("bound.json", text);
    start("bound.json", "");
    SET(player, "hp", 33, 80);
    rbar_player_advance(player, HUD_PERIOD);
    expect_rest("bound.json", "--set hp=33/80");

    (void)snprintf(text, sizeof text, "--preset %s --scale 0.5 --fill 70/80", name);
    start(NULL, text);
    SET(player, NULL, 33, 80);
    rbar_player_advance(player, 60 * HUD_PERIOD);
    (void)snprintf(text, sizeof text, "--preset %s --scale 0.5 --fill 33/80", name);
    expect_rest(NULL, text);
}

TEST(every_preset_at_rest_is_what_render_gives) {
    for_each_scene(expect_preset_at_rest);
}

// Mark labels, which some presets have, keep the maximum that their scene began with. Whole amounts
// of at most 100 never come within 1% of an end.
static void expect_hud_at_rest(const char *json) {
    const bool keeps_maxima = strstr(json, "mark-labels") || strstr(json, "preset");
    static const char *const names[] = {NULL, "health", "shield", "mana"};
    int amounts[4], maxima[4];
    for (int n = 0; n < 4; n++) {
        maxima[n] = keeps_maxima ? 40 : random_int(1, 100);
        amounts[n] = one_in(5) ? maxima[n] * random_int(0, 1) : random_int(0, maxima[n] * 5 / 4);
    }
    start("hud.json", keeps_maxima ? "--set health=9/40 --set shield=0/40 --set mana=40/40" : "");
    for (int n = 0; n < 4; n++) {
        SET(player, names[n], random_int(0, 50), maxima[n]);
        rbar_player_advance(player, HUD_PERIOD / 32);
        SET(player, names[n], amounts[n], maxima[n]);
    }
    rbar_player_advance(player, HUD_PERIOD * 7 / 8);
    char options[256];
    (void)snprintf(options, sizeof options,
                   "--fill %d/%d --set health=%d/%d --set shield=%d/%d --set mana=%d/%d",
                   amounts[0], maxima[0], amounts[1], maxima[1], amounts[2], maxima[2], amounts[3],
                   maxima[3]);
    expect_rest("hud.json", options);
}

TEST(a_random_scene_at_rest_is_what_render_gives) {
    int played = 0, refused = 0;
    write_inputs();
    succeed("cp \"$ROOT\"/tests/frozen/0.1.0/inputs/two_letters.ttf .");
    FOR_EACH_CASE(60) {
        const char *json = write_random_hud("hud.json");
        const rbar_scene_desc desc = describe_scene("hud.json", "");
        stop();
        if (rbar_scene_create(test_context(), &desc, &scene) != RBAR_OK) {
            refused++;
            continue;
        }
        start("hud.json", "");
        expect_rest("hud.json", "");
        expect_hud_at_rest(json);
        played++;
    }
    EXPECT(refused <= played / 10 + 1, "%d scenes were refused, and %d played", refused, played);
}

TEST(only_nothing_looks_empty_and_labels_stay_exact) {
#define LABELLED "--kind bar --size 300x20 --label "
    static const struct {
        int amount;
        const char *fill;
    } ends[] = {{0, "0"},      {1, "0.01"}, {11, "0.011"}, {989, "0.989"},
                {999, "0.99"}, {1000, "1"}, {1300, "1"}};
    start(NULL, LABELLED "{value} --label-size 12");
    for (size_t n = 0; n < sizeof ends / sizeof *ends; n++) {
        SET(player, NULL, ends[n].amount, 1000);
        EXPECT_SAME_BYTES(shown(), picture_of(LABELLED "%d --label-size 12 --fill %s",
                                              ends[n].amount, ends[n].fill));
    }
}

TEST(a_player_blends_over_its_target_and_leaves_other_players_alone) {
    start(NULL, "--size 32 --fill 0.25 --opacity 0.7");
    rbar_player *other = create_player(scene);
    SET(other, NULL, 3, 4);
    const rbar_target target = {noise_picture(50, 40, RBAR_RGBA8_PREMUL),
                                &(rbar_rect){9, 2, 25, 30}, 7, -3};
    rbar_target expected = target;
    expected.image = copy_of_picture(target.image);
    EXPECT_OK(rbar_player_draw(test_context(), &target, player));
    EXPECT_OK(rbar_scene_draw(test_context(), &expected, scene, &(rbar_state){.fill = 0.25}));
    EXPECT_SAME_BYTES(target.image, expected.image);
    rbar_player_destroy(other);
}

// ---- In motion

enum {
    WIDTH = 200,
    STORY = 1500, // milliseconds
};

// What the formulas give for each millisecond.
typedef struct story {
    int smooth, lag, flash;
    int amounts[STORY]; // out of 100, as set
    double fills[STORY], trails[STORY], flashes[STORY];
} story;

static void work_out(story *told) {
    double from = told->amounts[0] / 100.0, to = from;
    int start = 0, loss = -STORY;
    for (int now = 0; now < STORY; now++) {
        const double rest = told->smooth ? fmax(1 - (double)(now - start) / told->smooth, 0) : 0;
        told->fills[now] = from + (to - from) * (1 - rest * rest);
        if (now > 0 && told->amounts[now] != told->amounts[now - 1]) {
            loss = told->amounts[now] < told->amounts[now - 1] ? now : loss;
            start = now;
            to = told->amounts[now] / 100.0;
            from = told->fills[now] = told->smooth ? told->fills[now] : to;
        }
        told->flashes[now] = told->flash ? fmax(1 - (double)(now - loss) / told->flash, 0) : 0;
        for (int then = now > told->lag ? now - told->lag : 0; then <= now; then++)
            told->trails[now] = fmax(told->trails[now], told->fills[then]);
    }
}

// Values change on multiples of 10 ms, and often in the middle of a motion.
static story *random_story(void) {
    story *told = case_memory(sizeof *told);
    told->smooth = one_in(4) ? 0 : 10 * random_int(1, 40);
    told->lag = one_in(4) ? 0 : 10 * random_int(1, 60);
    told->flash = one_in(3) ? 0 : 10 * random_int(1, 30);
    const int rarity = random_int(2, 30);
    for (int now = 0; now < STORY; now++)
        told->amounts[now] = now == 0 || (now % 10 == 0 && one_in(rarity)) ? random_int(1, 99)
                                                                           : told->amounts[now - 1];
    work_out(told);
    return told;
}

static void start_story(const story *told) {
    char options[256];
    (void)snprintf(options, sizeof options,
                   "--kind bar --size %dx2 --color red --trail-color lime --track blue --fill "
                   "%d/100 --smooth %g --trail-lag %g --flash %g",
                   WIDTH, told->amounts[0], told->smooth / 1e3, told->lag / 1e3, told->flash / 1e3);
    start(NULL, options);
}

static void expect_moment(rbar_image picture, const story *told, int now, double tolerance) {
    const shade filled = shade_mix(shade_of(RED), shade_of(WHITE), told->flashes[now]);
    for (int x = 0; x < WIDTH; x++) {
        const double fill = fmin(fmax(told->fills[now] * WIDTH - x, 0), 1);
        const double trail = fmin(fmax(told->trails[now] * WIDTH - x, 0), 1);
        const shade behind = {0, trail - fill, 1 - trail, 1 - fill};
        EXPECT_SHADE(picture, x, 0, shade_add(shade_scale(filled, fill), behind), tolerance);
    }
}

// The first player takes the time in one piece, the second in frames of 144 Hz, the third anyhow.
static void advance_each(rbar_player *players[3], double seconds) {
    const int frames = (int)(seconds * 144);
    rbar_player_advance(players[0], seconds);
    for (int n = 0; n <= frames; n++)
        rbar_player_advance(players[1], n < frames ? 1 / 144.0 : seconds - frames / 144.0);
    const double first = seconds * random_float(0, 1), second = (seconds - first) / 3;
    rbar_player_advance(players[2], first);
    rbar_player_advance(players[2], second);
    rbar_player_advance(players[2], seconds - first - second);
}

// It looks halfway between the moments at which anything can jump.
static void expect_story(const story *told, double tolerance) {
    start_story(told);
    rbar_player *players[] = {player, create_player(scene), create_player(scene)};
    for (int now = 5, before = 0; now < STORY; now += 5) {
        const bool looks = now % 10 == 5 && one_in(4);
        if (!looks && told->amounts[now] == told->amounts[before])
            continue;
        advance_each(players, (now - before) / 1e3);
        before = now;
        for (int n = 0; n < 3; n++) // when it looks, this gives the same value again
            SET(players[n], NULL, told->amounts[now], 100);
        if (!looks)
            continue;
        const rbar_image picture = shown();
        expect_moment(picture, told, now, tolerance);
        EXPECT_SAME_BYTES(draw_player(players[1], scene, RBAR_RGBA8), picture);
        EXPECT_SAME_BYTES(draw_player(players[2], scene, RBAR_RGBA8), picture);
    }
    rbar_player_destroy(players[1]);
    rbar_player_destroy(players[2]);
}

TEST(motion_follows_its_formulas_however_time_is_cut) {
    FOR_EACH_CASE(100) {
        expect_story(random_story(), 2);
    }
}

// A player's memory is bounded, so with a hundred losses in one lag the trail may be a pixel off.
TEST(the_trail_of_a_steady_drain_keeps_its_lag) {
    FOR_EACH_CASE(1) {
        story *told = case_memory(sizeof *told);
        *told = (story){.smooth = 100, .lag = 1000};
        for (int now = 0; now < STORY; now++)
            told->amounts[now] = now < 980 ? 99 - now / 10 : 1;
        work_out(told);
        expect_story(told, 250);
    }
}

TEST(labels_count_along) {
    start(NULL, LABELLED "{value}/{max} --smooth 1 --fill 120/120");
    SET(player, NULL, 40, 120);
    rbar_player_advance(player, 0.5); // three quarters of the way
    EXPECT_SAME_BYTES(shown(), picture_of(LABELLED "{value}/{max} --fill 60/120"));
}

TEST(a_flash_covers_a_gradient_and_comes_only_with_a_loss) {
#define GRADED "--kind bar --size 100x4 --color red,blue "
    start(NULL, GRADED "--fill 50/100 --flash 1 --flash-color lime");
    SET(player, NULL, 80, 100);
    const rbar_image calm = picture_of(GRADED "--fill 0.4");
    EXPECT_SAME_BYTES(shown(), picture_of(GRADED "--fill 0.8"));
    SET(player, NULL, 80, 200);
    EXPECT_SAME_BYTES(shown(), calm);
    SET(player, NULL, 40, 100);
    for (int quarter = 0; quarter <= 4; quarter++, rbar_player_advance(player, 0.25)) {
        const rbar_image picture = shown();
        for (int x = 0; x < 100; x++)
            EXPECT_SHADE(picture, x, 1,
                         shade_mix(shade_at(calm, x, 1), (shade){0, 1, 0, 1},
                                   x < 40 ? 1 - quarter / 4.0 : 0),
                         1.5);
    }
}

TEST(time_goes_round_in_a_period) {
#define SPUN "--size 32 --fill 0.3 --spin 360 --pulse 0.5 "
    start(NULL, SPUN);
    assert_true(rbar_player_advance(player, 0.5));
    EXPECT_SAME_BYTES(shown(), picture_of(SPUN "--time 0.25"));
    start(NULL, SPUN "--period 8");
    assert_true(rbar_player_advance(player, 8 * 450 + 3));
    EXPECT_SAME_BYTES(shown(), picture_of(SPUN "--time 0.375"));
}

TEST(advancing_says_whether_anything_still_moves) {
    static const char *const motions[] = {"--fill 1 --smooth 1", "--fill 1 --trail-lag 1",
                                          "--fill 1 --flash 1",
                                          "--fill 1 --smooth 0.5 --trail-lag 0.5"};
    for (size_t n = 0; n < sizeof motions / sizeof *motions; n++) {
        start(NULL, motions[n]);
        assert_false(rbar_player_advance(player, 0.1));
        SET(player, NULL, 1, 2);
        assert_true(rbar_player_advance(player, 0.99));
        assert_false(rbar_player_advance(player, 0.02));
    }
    start(NULL, "--fill 1 --show 0,0.25 --pulse 0.7");
    assert_false(rbar_player_advance(player, 0.1));
    SET(player, NULL, 1, 5);
    assert_true(rbar_player_advance(player, 10));
}

// ---- Bad input

static const char three_bars[] =
    "{\"size\": [90, 30], \"kind\": \"bar\", \"smooth\": 1, \"trail-lag\": 1, \"flash\": 1, "
    "\"values\": {\"health\": \"87/120\", \"mana\": \"30/50\", \"%s <é>\": 1}, \"layers\": ["
    "{\"box\": [0, 0, 90, 10], \"bind\": \"health\", \"label\": \"{value}/{max}\"}, "
    "{\"box\": [0, 10, 90, 10], \"bind\": \"mana\"}, {\"box\": [0, 20, 90, 10]}]}";

static void start_in_motion(void) {
    write_text("three.json", three_bars);
    start("three.json", "");
    SET(player, "health", 20, 120);
    rbar_player_advance(player, 0.25);
}

TEST(an_unknown_name_lists_the_known_ones_with_the_nearest_first) {
    start_in_motion();
    assert_int_equal(rbar_player_set(test_context(), player, "manna", 1, 2), RBAR_INVALID);
    expect_in(rbar_context_error(test_context()), "\"mana\", \"health\", \"%s <é>\"");
    assert_int_equal(rbar_player_set(test_context(), player, "%n%s", 1, 2), RBAR_INVALID);
    expect_in(rbar_context_error(test_context()), "%n%s");
    assert_int_equal(rbar_player_set(test_context(), player, "", 1, 2), RBAR_INVALID);
    SET(player, "%s <é>", 1, 2);
}

TEST(a_value_that_nothing_shows_earns_a_note) {
    start_in_motion();
    assert_non_null(rbar_context_note(test_context(), 0));
    expect_in(rbar_context_note(test_context(), 0), "nothing shows \"%s <é>\"");
    assert_null(rbar_context_note(test_context(), 1));
}

TEST(a_bad_amount_maximum_or_time_changes_nothing) {
    static const double refused[][2] = {{NAN, 120}, {INFINITY, 120}, {5, 0},
                                        {5, -1},    {5, NAN},        {5, INFINITY}};
    start_in_motion();
    rbar_player_advance(player, 0.25);
    const rbar_image undisturbed = shown();
    start_in_motion();
    for (size_t n = 0; n < sizeof refused / sizeof *refused; n++) {
        assert_int_equal(rbar_player_set(test_context(), player, n % 2 ? NULL : "health",
                                         refused[n][0], refused[n][1]),
                         RBAR_INVALID);
        expect_in(rbar_context_error(test_context()), n < 2 ? "amount" : "maximum");
    }
    assert_true(rbar_player_advance(player, -1));
    assert_true(rbar_player_advance(player, NAN));
    assert_true(rbar_player_advance(player, -INFINITY));
    rbar_player_advance(player, 0.25);
    EXPECT_SAME_BYTES(shown(), undisturbed);
}

TEST(a_maximum_that_a_label_cannot_write_is_refused_at_once) {
    static const char *const options[] = {"--label", "{value}/{max}", NULL};
    rbar_scene *labelled;
    EXPECT_OK(rbar_scene_create(test_context(), &(rbar_scene_desc){.options = options}, &labelled));
    rbar_player *own = create_player(labelled);
    const rbar_image before = draw_player(own, labelled, RBAR_RGBA8);
    assert_int_not_equal(rbar_player_set(test_context(), own, NULL, 1, 1e300), RBAR_OK);
    assert_int_not_equal(rbar_player_set(test_context(), own, NULL, 0, 1e-300), RBAR_OK);
    EXPECT_SAME_BYTES(draw_player(own, labelled, RBAR_RGBA8), before);
    rbar_player_destroy(own);
    rbar_scene_destroy(labelled);
}

TEST(motion_goes_on_as_before_after_any_pause) {
    static const double pauses[] = {3600, 1e8, INFINITY};
    start_in_motion();
    const rbar_image early = shown();
    for (size_t n = 0; n < sizeof pauses / sizeof *pauses; n++) {
        SET(player, "health", 87, 120);
        assert_false(rbar_player_advance(player, pauses[n]));
        SET(player, "health", 20, 120);
        rbar_player_advance(player, 0.25);
        const rbar_image late = shown();
        FOR_EACH_PIXEL(late) {
            EXPECT_SHADE(late, x, y, shade_at(early, x, y), 1);
        }
    }
}

// ---- Memory

static void expect_quiet_frames(const char *path, const char *options) {
    start(path, options);
    const rbar_target target = {
        .image = blank_for(scene, target_formats[random_int(0, TARGET_FORMATS - 1)])};
    const rbar_image kept = copy_of_picture(target.image);
    const bool has_names = path && strcmp(path, "hud.json") == 0;
    rbar_context *context;
    EXPECT_OK(rbar_context_create(NULL, &context));
    long calls = 0;
    for (int frame = 0; frame < 8; frame++) {
        EXPECT_OK(rbar_player_set(context, player, NULL, random_int(0, 40), 40));
        if (has_names)
            EXPECT_OK(rbar_player_set(context, player, "health", random_int(0, 40), 40));
        rbar_player_advance(player, 0.07);
        EXPECT_OK(one_in(2) ? rbar_player_draw(context, &target, player)
                            : rbar_player_redraw(context, &kept, player, &(rbar_changes){0}));
        calls = frame == 0 ? calls_of_malloc() : calls;
        EXPECT(calls_of_malloc() == calls, "frame %d of %s %s allocated", frame, path ? path : "",
               options);
    }
    rbar_context_destroy(context);
}

static void expect_quiet_motion(const char *path, const char *options) {
    char moving[256];
    (void)snprintf(moving, sizeof moving,
                   "%.*s --fill 20/40 --scale 0.5 --smooth 0.1 --trail-lag 0.2 --flash 0.1",
                   path ? 0 : (int)(strstr(options, " --fill") - options), options);
    if (!path)
        expect_quiet_frames(NULL, moving);
}

TEST(nothing_allocates_after_the_first_frame) {
    FOR_EACH_CASE(1) {
        for_each_scene(expect_quiet_motion);
    }
    FOR_EACH_CASE(60) {
        write_random_hud("hud.json");
        const rbar_scene_desc desc = describe_scene("hud.json", "");
        stop();
        if (rbar_scene_create(test_context(), &desc, &scene) == RBAR_OK)
            expect_quiet_frames("hud.json", "--set health=20/40");
    }
}

TEST(a_first_flash_allocates_nothing) {
    start(NULL, "--kind pie --size 160 --slices 9,2,15 --flash 0.3 --fill 40/40");
    const rbar_target target = {.image = blank_for(scene, RBAR_RGBA8)};
    rbar_context *context;
    EXPECT_OK(rbar_context_create(NULL, &context));
    EXPECT_OK(rbar_player_draw(context, &target, player));
    const long calls = calls_of_malloc();
    EXPECT_OK(rbar_player_set(context, player, NULL, 35, 40));
    EXPECT_OK(rbar_player_draw(context, &target, player));
    assert_int_equal(calls_of_malloc(), calls);
    rbar_context_destroy(context);
}

TEST(a_player_of_a_small_bar_holds_at_most_2_kb_for_ever) {
    start(NULL, "--kind bar --size 48x10 --label {value}/{max} --fill 500/500 --smooth 0.2 "
                "--trail-lag 5 --flash 0.1");
    const rbar_image kept = blank_for(scene, RBAR_RGBA8);
    EXPECT_OK(rbar_player_redraw(test_context(), &kept, player, NULL)); // the context's first frame
    const size_t before = bytes_from_malloc();
    rbar_player *enemy = create_player(scene);
    for (int frame = 0; frame < 100000; frame++) {
        SET(enemy, NULL, 500 - frame % 5000 / 10.0, 500);
        rbar_player_advance(enemy, 0.001);
        if (frame % 1000 == 0)
            EXPECT_OK(rbar_player_redraw(test_context(), &kept, enemy, NULL));
    }
    const size_t bytes = bytes_from_malloc() - before;
    EXPECT(bytes > 0 && bytes <= 2048, "it took %zu bytes", bytes);
    rbar_player_destroy(enemy);
}

static rbar_status play_a_frame(rbar_context *context, void *picture) {
    rbar_player *own;
    rbar_status status = rbar_player_create(context, scene, &own);
    assert_int_equal(own != NULL, status == RBAR_OK);
    if (own)
        status = rbar_player_redraw(context, picture, own, NULL);
    rbar_player_destroy(own);
    return status;
}

TEST(each_allocation_may_fail) {
    start(NULL, "--preset potion --size 32 --label {value} --halo 2 --fill 0.4");
    rbar_image picture = blank_for(scene, RBAR_RGBA8);
    fail_each_allocation(play_a_frame, &picture);
    EXPECT_SAME_BYTES(picture, shown());
}

static int leave(void **state) {
    stop();
    return leave_scratch_folder(state);
}

AROUND_TESTS(enter_scratch_folder, leave)
