// A scene that shares layers with an earlier one draws what a fresh one does.
#include <stdio.h>

#include "cli/scenes.h"
#include "scene/prepared.h"

// NULL if it is refused.
static rbar_scene *scene_after(const rbar_scene *earlier, rbar_scene_desc desc) {
    const scene_request request = {desc, .keeps = KEEP_SETTINGS, .earlier = earlier};
    rbar_scene *scene;
    (void)rbar_priv_scene_create(test_context(), &request, &scene);
    return scene;
}

static void expect_as_fresh(const rbar_scene *scene, rbar_scene_desc desc) {
    rbar_scene *fresh = scene_after(NULL, desc);
    EXPECT(!scene == !fresh, "only one of them is refused");
    for (int i = 0; fresh && i < 2; i++) {
        const rbar_state state = i ? (rbar_state){0.3, 0.8, .time = 0.4} : rbar_scene_state(fresh);
        EXPECT_SAME_BYTES(draw_scene(scene, state), draw_scene(fresh, state));
    }
    rbar_scene_destroy(fresh);
}

// Each change is made and then taken back, and each scene outlives the one that it came from.
static void expect_changes_to_show(const char *base, const char *const *changes) {
    rbar_scene *latest = NULL;
    for (size_t step = 0; changes[step / 2]; step++) {
        char options[256];
        snprintf(options, sizeof options, "%s %s", base, step % 2 ? changes[step / 2] : "");
        const rbar_scene_desc desc = describe_scene(NULL, options);
        rbar_scene *next = scene_after(latest, desc);
        EXPECT(next, "%s: %s", options, rbar_context_error(test_context()));
        rbar_scene_destroy(latest);
        expect_as_fresh(latest = next, desc);
    }
    rbar_scene_destroy(latest);
}

#define EXPECT_CHANGES_TO_SHOW(base, ...)                                                          \
    expect_changes_to_show(base, (const char *[]){__VA_ARGS__, NULL})

TEST(a_change_behind_any_pointer_shows) {
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.6 --color red,blue --track gray,white --marks 0.2 "
                           "--across white,none --label A{value} --center 24,24",
                           "--color red,lime", "--track gray,black", "--marks 0.4",
                           "--across none,white", "--label B{value}", "--max 7", "--center 22,24",
                           "--label-color red", "--turn 90", "--spin 360", "--flip x");
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.6 --phases 1,2:3", "--phases 2,1:3",
                           "--phases 1,2:9");
    EXPECT_CHANGES_TO_SHOW("--size 48 --kind pie --slices 1,2", "--slices 2,1");
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.4 --shape M0,0H9V9Z", "--shape M0,0V9H9Z");
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.4 --shape star --path 9,9,40,40",
                           "--path 40,9,9,40");
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.4 --shape bolt --direction follow --anchor 24,0",
                           "--anchor 24,48");
    EXPECT_CHANGES_TO_SHOW("--size 48 --fill 0.6 --track none --shadow 2,2,2 --halo 2", "--halo 3",
                           "--shadow 1,2,2", "--fill 0.3", "--trail 0.9", "--opacity 0.5");
    EXPECT_CHANGES_TO_SHOW("--size 48 --kind text --label A --halo 2", "--halo 3", "--label B");
    EXPECT_CHANGES_TO_SHOW("--size 64 --preset dial", "--fill 0.2", "--max 60", "--span 200");
    EXPECT_CHANGES_TO_SHOW("--size 90x9 --preset hearts", "--repeat 4", "--color blue");
}

// The second image may well be loaded at the address that the first one had.
TEST(another_image_under_one_name_shows) {
    static const char *const uses[] = {"--sprite", "--mask", "--texture",
                                       "--clip",   "--tip",  "--shape star --empty"};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        char options[64];
        snprintf(options, sizeof options, "--size 64 --fill 0.5 %s art.png", uses[i]);
        const rbar_scene_desc desc = describe_scene(NULL, options);
        save_picture("art.png", noise_picture(16, 16, RBAR_RGBA8));
        rbar_scene *first = scene_after(NULL, desc);
        save_picture("art.png", noise_picture(16, 16, RBAR_RGBA8));
        rbar_scene *second = scene_after(first, desc);
        EXPECT(second && second->layers->memory != first->layers->memory, "%s", options);
        expect_as_fresh(second, desc);
        rbar_scene_destroy(second);
        rbar_scene_destroy(first);
    }
}

#define RING "{\"color\": [\"red\", \"blue\"], \"halo\": 2, \"fill\": 1}"
#define STAR "{\"shape\": \"star\", \"label\": \"{value}\"}"
#define SCENE_OF(layers) ((rbar_scene_desc){.json = "{\"size\": 48, \"layers\": [" layers "]}"})

TEST(layers_on_both_sides_of_a_new_one_are_shared) {
    rbar_scene *two = scene_after(NULL, SCENE_OF(RING "," STAR));
    rbar_scene *three = scene_after(two, SCENE_OF(RING ", {\"radius\": 5}," STAR));
    for (size_t i = 0; i < 3; i++)
        EXPECT(two->layers[i].memory == three->layers[i + (i > 0)].memory, "layer %zu", i);
    rbar_scene_destroy(three);
    EXPECT(!scene_after(two, SCENE_OF(RING ", {\"kind\": \"bar\", \"border\": 40}")), "no refusal");
    expect_as_fresh(two, SCENE_OF(RING "," STAR));
    rbar_scene_destroy(two);
}

AROUND_TESTS(enter_scratch_folder, leave_scratch_folder)
