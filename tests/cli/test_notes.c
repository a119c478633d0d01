// Notes name the cause of a surprise and its remedy, and are quiet where there is none.
#include "cli/tool.h"

#define FONT "--font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "

static void draw(const char *path, const char *arguments) {
    succeed("radialbar render -o %s %s", path, arguments);
}

static void expect_flat_icon(void) {
    expect_note("--mask icon.png", "--mask-mode shape fills its shape evenly");
    expect_note("--mask icon.png --mask-mode shape", NULL);
    expect_note("--mask icon.png --mask-mode order --normalize", NULL);
}

TEST(an_icon_with_an_outline_or_a_shadow_points_to_shape_mode) {
    draw("icon.png", "--size 128 --thickness 100% --color white --border 5");
    expect_flat_icon();
    draw("icon.png", "--size 24 --thickness 100% --color crimson --border 1");
    expect_flat_icon();
    draw("icon.png", "--size 300 --color f00 --border 9 --border-color a00");
    expect_flat_icon();
    draw("icon.png", "--size 96 --color gray --border 3 --background white");
    expect_flat_icon();
    const rbar_image shadowed = flat_picture(64, 64, 0);
    FOR_EACH_PIXEL(shadowed) {
        const int level = hypot(x - 28, y - 28) < 22 ? 255 : 0;
        const double shadow = fmax(0, fmin((28 - hypot(x - 34, y - 34)) / 12, 1));
        set_levels(shadowed, x, y, (int[]){level, level, level, level ? 255 : (int)(160 * shadow)});
    }
    save_picture("icon.png", shadowed);
    expect_flat_icon();
}

TEST(true_ramps_are_not_taken_for_icons) {
    static const char *const ramps[] = {
        "--size 200 --color black,white",
        "--size 16 --color black,white",
        "--size 200 --thickness 8 --color black,white --background black",
        "--size 200 --color black,white --border 3",
        "--kind bar --size 8x2 --color black,white",
        "--kind bar --size 90x30 --color 000@1/3,888@1/3,888@2/3,fff@2/3",
        "--kind bar --size 90x30 --color black@0.3,white@0.7",
    };
    for (size_t i = 0; i < sizeof ramps / sizeof *ramps; i++) {
        draw("true.png", ramps[i]);
        expect_note("--mask true.png", NULL);
    }
}

TEST(a_ramp_in_another_channel_is_pointed_to) {
    draw("blue.png", "--kind bar --size 64x32 --color black,blue");
    expect_note("--mask blue.png", "--channel b reads the ramp");
    expect_note("--mask blue.png --channel b", NULL);
    draw("green.png", "--size 64 --color black,30ff80");
    expect_note("--mask green.png", "--channel g reads the ramp");
    draw("fade.png", "--kind bar --size 64x32 --color fff0,fff --track none");
    expect_note("--mask fade.png", "--channel a reads the ramp");
    draw("flat.png", "--size 64 --color blue --background black");
    expect_note("--mask flat.png", "filled by --direction cw\n");
}

TEST(a_border_that_hides_the_fill_is_named) {
    expect_note("--preset stamina-wheel --size 128 --thickness 4",
                "a border of 3.5 pixels leaves no room for the fill; give a smaller --border, or a "
                "greater --thickness");
    expect_note("--preset stamina-wheel --size 128 --thickness 9", NULL);
    expect_note("--kind bar --size 100x8 --border 4", "leaves no room");
    expect_note("--kind bar --size 100x8 --border 3", NULL);
    expect_note("--kind bar --size 100x40 --segments 20 --border 3", "leaves no room");
    expect_note("--sprite ring.png --border 6", "leaves no room");
    expect_note("--kind bar --size 64 --box 0,0,64,8 --center 32,32 --rotate 180 --border 1", NULL);
    expect_note("--color none --track none --border 2", NULL);
    write_text("s.json", "{\"size\": 64, \"border\": 3, \"layers\": [{}, {\"thickness\": 5}]}");
    expect_note("s.json", "layer 2: a border of 3 pixels");
}

TEST(a_long_sprite_is_told_its_direction) {
    expect_note("--sprite square.png#xywh=0,0,61,20",
                "swept clockwise like any image; --direction right");
    expect_note("--sprite square.png#xywh=0,0,8,64", "--direction up");
    expect_note("--mask square.png#xywh=0,0,64,8 --mask-mode shape", "--direction right");
    expect_note("--sprite square.png#xywh=0,0,60,20", NULL);
    expect_note("--sprite square.png#xywh=0,0,64,8 --direction cw", NULL);
    expect_note("--sprite square.png#xywh=0,0,64,8 --span 90", NULL);
    expect_note("--sprite square.png#xywh=0,0,64,8 --mask ramp.png#xywh=0,0,64,8", NULL);
    write_text("s.json", "{\"layers\": [{\"sprite\": \"square.png#xywh=0,0,64,8\", \"fill\": 1}]}");
    expect_note("s.json", NULL);
}

TEST(a_script_that_a_label_cannot_set_is_named) {
    if (shell("radialbar render -o out.png --label 1 " FONT)->status != 0)
        skip();
    expect_note(FONT "--label 'חיים {percent}'", "U+05D7 is of a script that runs right to left");
    expect_note(FONT "--label صحة", "give them as --over");
    expect_note(FONT "--label ຊີວິດ", "U+0E8A is of a script that needs shaping");
    write_text("s.json", "{\"layers\": [{\"label\": \"חיים\"}]}");
    expect_note(FONT "s.json", "layer 1: \"label\": U+05D7");
    expect_note(FONT "--label 'Vie é Жизнь Ζωή ٤٢'", NULL);
}

// The one note that a clean input earns says how a plain shape is filled.
static void expect_quiet(const char *commands) {
    const outcome *result =
        succeed("rm -rf reader && mkdir -p reader/docs && cd reader && "
                "cp -R \"$ROOT/docs/shapes\" \"$ROOT/docs/pictures\" \"$ROOT/testdata\" . && "
                "cp \"$ROOT\"/docs/*.json . && "
                "cp -R shapes \"$ROOT/docs/hud.json\" docs && echo {} >hud.json && "
                "for name in ring heart snake icon; do cp shapes/heart.png $name.png; done && "
                "(cd \"$ROOT\" && %s) | sed 's/ --quiet//' >run.sh && test -s run.sh && "
                "{ sh -e run.sh 2>notes >output || ! tail -n 1 notes >&2; } && "
                "sed '/taken as a shape and filled by --direction [a-z-]*$/d' notes",
                commands);
    EXPECT(!result->out[0], "`%s` gave notes:\n%s", commands, result->out);
}

TEST(the_manuals_inputs_and_the_presets_earn_no_note) {
    expect_quiet("sed -n -E 's,^ +(build/)?((mkdir|radialbar (render|mask)) [^[]*)$,\\2,p' "
                 "README.md docs/*.md");
    expect_quiet("sed -n '/^## Techniques/,/^## Presets/s/^|.*`\\(.*\\)` |$/"
                 "radialbar render -o out.png \\1/p' docs/commands.md");
    expect_quiet("for size in 32 256; do sed -n \"s/^\\([a-z][a-z0-9-]*\\)|.*/radialbar render "
                 "-o out.png --preset \\1 --size $size/p\" src/scene/presets/list.txt; done");
    expect_quiet("echo radialbar render docs/hud.json -o out.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_icon_with_an_outline_or_a_shadow_points_to_shape_mode),
        cmocka_unit_test(true_ramps_are_not_taken_for_icons),
        cmocka_unit_test(a_ramp_in_another_channel_is_pointed_to),
        cmocka_unit_test(a_border_that_hides_the_fill_is_named),
        cmocka_unit_test(a_long_sprite_is_told_its_direction),
        cmocka_unit_test(a_script_that_a_label_cannot_set_is_named),
        cmocka_unit_test(the_manuals_inputs_and_the_presets_earn_no_note),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
