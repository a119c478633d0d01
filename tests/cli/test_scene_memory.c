// A scene's frames allocate nothing after the first, and creating one survives any failure.
#include <stdio.h>
#include <string.h>

#include "cli/scenes.h"
#include "support/allocations.h"

enum {
    FRAMES = 24
};

static void expect_quiet_frames(const char *path, const char *options) {
    rbar_scene *scene = create_scene(path, options);
    const rbar_rect bounds = rbar_scene_bounds(scene);
    const rbar_target target = {.image = blank_picture(bounds.width, bounds.height, RBAR_RGBA8)};
    for (int first = 0; first <= 1; first++) {
        rbar_context *context;
        EXPECT_OK(rbar_context_create(NULL, &context));
        EXPECT_OK(rbar_scene_draw(context, &target, scene, &(rbar_state){.fill = first}));
        const long calls = calls_of_malloc();
        for (int frame = 1; frame <= FRAMES; frame++) {
            const double share = (double)frame / FRAMES;
            const rbar_state state = {share, share + 0.1, share, .fade = frame % 3 ? 0 : 0.5F,
                                      .color = frame % 2 ? &RED : NULL};
            EXPECT_OK(rbar_scene_draw(context, &target, scene, &state));
            EXPECT(calls_of_malloc() == calls, "frame %d of %s allocated, after a first at fill %d",
                   frame, path ? path : options, first);
        }
        rbar_context_destroy(context);
    }
    rbar_scene_destroy(scene);
}

TEST(frames_after_the_first_allocate_nothing) {
    for_each_scene(expect_quiet_frames);
    expect_quiet_frames(
        NULL, "--kind pie --size 96 --ticks 8 --mark-labels --turn 200 --label {value} --min -5");
}

static long allocations_for(const char *options) {
    const long before = calls_of_malloc();
    rbar_scene_destroy(create_scene(NULL, options));
    return calls_of_malloc() - before;
}

TEST(copies_share_their_tip) {
#define ROW "--size 640x16 --box 0,0,640,16 --repeat 40 --bevel 1 "
    const long more = allocations_for(ROW "--tip ring.png") - allocations_for(ROW);
    // Naming the file takes one for each copy, and a texture would take at least another.
    EXPECT(more > 0 && more < 2 * 40L, "the tip took %ld allocations", more);
}

static void expect_quiet_entry(const char *path, const char *options) {
    rbar_scene *scene = create_scene(path, options);
    const rbar_rect bounds = rbar_scene_bounds(scene);
    for (int is_narrow = 0; is_narrow <= 1; is_narrow++) {
        rbar_target target = {.image = blank_picture(bounds.width, bounds.height,
                                                     is_narrow ? RBAR_RGB565 : RBAR_RGBA8)};
        rbar_context *context;
        EXPECT_OK(rbar_context_create(NULL, &context));
        long calls = 0;
        for (int frame = 0; frame <= 4; frame++) {
            target.y = bounds.height * (frame - 4) / 4;
            const rbar_state state = {frame / 5.0, 0.9, frame / 5.0, .fade = frame % 2 ? 0 : 0.5F};
            EXPECT_OK(rbar_scene_draw(context, &target, scene, &state));
            calls = frame == 0 ? calls_of_malloc() : calls;
            EXPECT(calls_of_malloc() == calls, "frame %d of %s allocated", frame,
                   path ? path : options);
        }
        rbar_context_destroy(context);
    }
    rbar_scene_destroy(scene);
}

TEST(a_scene_that_slides_into_view_allocates_nothing) {
    for_each_scene(expect_quiet_entry);
    expect_quiet_entry(NULL, "--kind bar --size 90 --box 5,40,80,10 --spin 360 --border 2");
    expect_quiet_entry(NULL, "--size 90 --span 100 --turn 360 --color red,blue --segments 3");
    expect_quiet_entry(NULL, "--size 90 --shape star --turn 90 --halo 3");
    expect_quiet_entry(NULL, "--kind bar --size 230x24 --wireframe");
    expect_quiet_entry(NULL, "--kind pie --size 58x34 --radius 79 --slices 3,6,2,3 --halo 6");
    expect_quiet_entry(NULL, "--kind hue-wheel --size 37 --edge 26");
    expect_quiet_entry(NULL, "--kind bar --size 80x12 --direction split-x --ticks 29 --mark-width "
                             "8.6 --mark-color #ff000080");
}

// The first frame is at the bar's own angle, and so places nothing.
static void expect_quiet_turning(const char *options) {
    rbar_scene *scene = create_scene(NULL, options);
    const rbar_rect bounds = rbar_scene_bounds(scene);
    const rbar_image picture = blank_picture(bounds.width, bounds.height, RBAR_RGBA8);
    rbar_context *context;
    EXPECT_OK(rbar_context_create(NULL, &context));
    long calls = 0;
    for (int frame = 0; frame <= 6; frame++) {
        const rbar_rect narrow = {frame * bounds.width / 8, 0, 9, bounds.height};
        const rbar_target target = {picture, .clip = frame % 2 ? &narrow : NULL};
        EXPECT_OK(
            rbar_scene_draw(context, &target, scene, &(rbar_state){0.6, .time = frame / 7.0}));
        calls = frame == 0 ? calls_of_malloc() : calls;
        EXPECT(calls_of_malloc() == calls, "frame %d of %s allocated", frame, options);
    }
    rbar_context_destroy(context);
    rbar_scene_destroy(scene);
}

TEST(a_bar_that_begins_to_turn_allocates_nothing_under_any_clip) {
    expect_quiet_turning("--size 90 --spin 360");
    expect_quiet_turning("--size 40 --spin 360 --kind bar --box 4,2,32,36 --segments 7");
    expect_quiet_turning("--size 90 --spin 360 --kind orb");
    expect_quiet_turning("--size 600 --spin 360 --kind orb");
    expect_quiet_turning("--size 600 --spin 360 --thickness 100% --color red,blue --feather 0.1");
    expect_quiet_turning("--size 600 --spin 360 --kind bar --box 90,90,420,420 --noise 0.2");
}

typedef struct {
    rbar_scene_desc desc;
    rbar_image expected, picture;
} playing;

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
} loaded_file;

// The test's own memory must not be counted.
static bool load_without_malloc(const char *name, const void **bytes, size_t *size, void *files) {
    for (const loaded_file *file = files; file->name; file++)
        if (strcmp(file->name, name) == 0) {
            *bytes = file->bytes;
            *size = file->size;
            return true;
        }
    return false;
}

static rbar_status play(rbar_context *context, void *subject) {
    const playing *job = subject;
    rbar_scene *scene;
    rbar_status status = rbar_scene_create(context, &job->desc, &scene);
    assert_int_equal(scene != NULL, status == RBAR_OK);
    FOR_EACH_PIXEL(job->picture) {
        memset(bytes_of_pixel(job->picture, x, y), 0, 4);
    }
    if (scene)
        status = rbar_scene_draw(context, &(rbar_target){.image = job->picture}, scene,
                                 &(rbar_state){.fill = 0.6});
    if (status == RBAR_OK)
        EXPECT_SAME_BYTES(job->picture, job->expected);
    rbar_scene_destroy(scene);
    return status;
}

static void expect_survival(const char *path, const char *options) {
    loaded_file files[] = {{.name = "ring.png"},
                           {.name = "letters.ttf"},
                           {.name = "part.json"},
                           {.name = "inner.json"},
                           {0}};
    for (loaded_file *file = files; file->name; file++)
        assert_true(load_for_case(file->name, &file->bytes, &file->size, NULL));
    rbar_scene *scene = create_scene(path, options);
    const rbar_image expected = draw_scene(scene, (rbar_state){.fill = 0.6});
    rbar_scene_destroy(scene);
    playing job = {describe_scene(path, options), expected, copy_of_picture(expected)};
    job.desc.load = load_without_malloc;
    job.desc.user = files;
    fail_each_allocation(play, &job);
}

static void write_named_files(void) {
    succeed("cp \"$ROOT\"/tests/frozen/0.1.0/inputs/two_letters.ttf letters.ttf");
    write_text("inner.json", "{\"size\": 16, \"mask\": \"ring.png\", \"halo\": 1}");
    write_text("part.json", "{\"size\": 16, \"layers\": [{\"kind\": \"pie\"}, "
                            "{\"preset\": \"inner.json\", \"opacity\": 0.5}]}");
}

TEST(each_allocation_may_fail) {
    write_named_files();
    write_text(
        "s.json",
        "{\"size\": 32, \"under\": \"ring.png#xywh=0,0,9,9&patch=2,2,2,2\", \"label\": "
        "\"{value}\", \"layers\": ["
        "{\"mask\": \"ring.png\", \"direction\": \"up\", \"box\": [0, 0, 32, 20], \"wireframe\": "
        "true}, "
        "{\"phases\": [[1, 2], [3]], \"color\": [\"red\", \"gold\"], \"spin\": 90}, "
        "{\"kind\": \"bar\", \"label\": \"HP\", \"font\": \"letters.ttf\", \"label-size\": 150}]}");
    expect_survival("s.json", "--trail +0.1");
    expect_survival(NULL, "--preset speedometer --size 32");
    expect_survival(NULL, "--shape heart --size 16 --path 2,2,8,12,14,2");
    expect_survival(NULL, "--shape star --size 16 --direction follow --bridge 4");
    expect_survival(
        NULL,
        "--size 48x24 --repeat 2 --track red,blue --segments 2 --color-by-segment --across "
        "red,none "
        "--edge 2 --halo 2 --shadow 1,1,1 --bevel 1 --clip ring.png --tip ring.png#xywh=0,0,2,2");
    expect_survival(NULL, "--kind orb --shape drop --size 16 --box 0,0,16,4");
    expect_survival(NULL, "--size 64 --ticks 4 --marks 0.1 --mark-labels");
}

TEST(each_allocation_may_fail_in_nested_presets) {
    write_named_files();
    static const char *const presets[] = {
        "\"potion\"",
        "\"part.json\"",
        "{\"preset\": \"part.json\", \"layers\": [{\"preset\": {\"kind\": \"bar\"}}]}",
    };
    for (size_t n = 0; n < sizeof presets / sizeof *presets; n++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{\"size\": 32, \"layers\": [{\"preset\": %s, \"box\": [4, 4, 24, 24], "
                       "\"opacity\": 0.8, \"color\": \"teal\"}, {\"preset\": \"inner.json\"}]}",
                       presets[n]);
        write_text("s.json", text);
        expect_survival("s.json", "--trail +0.1");
        expect_quiet_frames("s.json", "--trail +0.1");
    }
    expect_survival(NULL, "--preset part.json --size 24");
}

AROUND_TESTS(enter_scratch_folder, leave_scratch_folder)
