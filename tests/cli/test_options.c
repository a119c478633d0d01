// How options are written, and how mistakes in them are refused.
#include <stdio.h>
#include <string.h>

#include "cli/tool.h"

TEST(spellings_of_one_value_agree) {
    expect_same_render("--fill 0.7", "--fill 70%");
    expect_same_render("--fill 0.7", "--fill=350/500");
    expect_same_render("--fill 0.7", "--fill ' 350 / 500 '");
    expect_same_render("--fill 0.7", "--fill 0.2 --fill .7e0");
    expect_same_render("--size 40", "--size 40X40");
    expect_same_render("--fill .3 --start -90", "--fill .3 --start 360000270");
    expect_same_render("--fill .3 --direction ccw", "--fill .3 --direction ' CCW '");
    expect_same_render("--size 80x200 --radius 50% --thickness 25%",
                       "--size 80x200 --radius 20 --thickness 5");
    expect_same_render("", "--no-aa --aa --no-invert --");
    succeed("radialbar --size 8 render --output=a.png && radialbar render -o b.png --size 8 && "
            "cmp a.png b.png");
}

TEST(colours_have_their_values) {
    static const struct {
        const char *text;
        uint32_t rgba;
    } colors[] = {
        {"'#f80'", 0xff8800ff},
        {"F80C", 0xff8800cc},
        {"'#12aBcD'", 0x12abcdff},
        {"12345678", 0x12345678},
        {"' Crimson '", 0xdc143cff},
        {"aliceblue", 0xf0f8ffff},
        {"rebeccapurple", 0x663399ff},
        {"yellowgreen", 0x9acd32ff},
        {"0xFf8001", 0xff8001ff},
        {"'rgb(255,0,0)'", 0xff0000ff},
        {"'RGB( 1 , 1 , 0 )'", 0x010100ff},
        {"'rgba(18, 52, 86, .5)'", 0x12345680},
        {"'rgb(100% 50% 0% / 20%)'", 0xff800033},
        {"'rgba(18 52 86/1)'", 0x123456ff},
        {"'hsl(120, 100%, 25%)'", 0x008000ff},
        {"'hsl(270deg 50% 40%)'", 0x663399ff},
        {"'hsl(-330° 100 50)'", 0xff8000ff},
        {"'hsl(0.5turn 100% 50%)'", 0x00ffffff},
        {"'hsl(4.18879rad 100% 50%)'", 0x0000ffff},
        {"'hsl(100GRAD, 100%, 50%)'", 0x80ff00ff},
        {"'hsla(210, 50%, 80%, 0.8)'", 0xb3cce6cc},
        {"none", 0},
        {"transparent", 0},
    };
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++) {
        char arguments[96];
        snprintf(arguments, sizeof arguments, "--size 16 --color none --background %s",
                 colors[i].text);
        assert_int_equal(rgba_at(rendered(arguments), 0, 0), colors[i].rgba);
    }
}

TEST(mistyped_words_get_the_nearest) {
    expect_refusal("--colour red", "--colour: unknown option; did you mean --color?");
    expect_refusal("--fil=1", "did you mean --fill?");
    expect_refusal("--thick 3", "did you mean --thickness?");
    expect_refusal("--noaa", "did you mean --no-aa?");
    expect_refusal("-fill 1", "did you mean --fill?");
    expect_refusal("--no-fill", "unknown option");
    expect_refusal("--zzzzzz", "radialbar help");
    expect_refusal("--direction rihgt", "did you mean right?");
    expect_refusal("--kind zzz", "ring, image, bar, orb, pie, hue-wheel, mesh or text");
    expect_refusal("--color crimsen", "did you mean crimson?");
    expect_refusal("--isa portabel", "did you mean portable?");
    expect_error("radialbar rendr", "did you mean render?");
}

TEST(numbers_are_plain_decimals) {
    static const char *const flags[] = {"--fill", "--radius", "--start", "--size", "--threads"};
    static const char *const texts[] = {"nan", "inf", "-inf", "0x1", "1e999",
                                        "1em", "1..", "",     "%"};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        for (size_t j = 0; j < sizeof texts / sizeof *texts; j++) {
            char arguments[64];
            snprintf(arguments, sizeof arguments, "%s '%s'", flags[i], texts[j]);
            expect_refusal(arguments, flags[i]);
        }
    }
}

TEST(bad_values_name_their_cause) {
    expect_refusal("--fill 70", "did you mean 70%?");
    expect_refusal("--fill 1.3", "did you mean 130%, or 1.3%?");
    expect_refusal("--opacity 1.3", "did you mean 1.3%?");
    expect_refusal("--fill -0.1", "outside 0..1");
    expect_refusal("--opacity 101%", "outside 0..1");
    expect_refusal("--opacity 6/5", "outside 0..1");
    expect_refusal("--fill 1e9/1", "too far above full");
    expect_refusal("--fill 0/0", "total above 0");
    expect_refusal("--fill 0,7", "decimals follow a point");
    expect_refusal("--span 0", "above 0 and at most 360");
    expect_refusal("--span 361", "above 0 and at most 360");
    expect_refusal("--thickness -5%", "above 0");
    expect_refusal("--threads 1.5", "whole number");
    expect_refusal("--size 10.5", "whole pixels");
    expect_refusal("--size 10x0", "whole pixels");
    expect_refusal("--size 16385x1", "16384 pixels a side");
    expect_refusal("--size 8193x8192", "2^26");
    expect_refusal("--box 1,2,3", "X,Y,W,H");
    expect_refusal("--box 1,2,3,0", "above 0");
    expect_refusal("--center 1e30,0", "2^21");
    expect_refusal("--color 12345", "not a colour");
    expect_refusal("--color 'two\nlines'", "two\\x0alines");
    expect_refusal("--sprite square.png#xywh=0,0,8", "#xywh=X,Y,W,H");
    expect_refusal("--sprite ''", "file name is empty");
}

TEST(a_malformed_line_is_refused) {
    expect_error("radialbar", "needs a command");
    expect_error("radialbar render", "needs an output");
    expect_refusal("--fill", "--fill: needs a value");
    expect_refusal("--mask --fill 1", "--mask: needs a value");
    expect_refusal("--color", "with the quotes");
    expect_refusal("--quiet=yes", "takes no value");
    expect_refusal("--vertices 1", "only in a scene file");
    expect_refusal("a.json b.json", "b.json: is one argument too many");
    expect_refusal("square.png", "--mask or --sprite");
    expect_refusal("--tolerance 1", "not an option of render");
}

TEST(what_cannot_apply_is_refused) {
    expect_refusal("--sprite square.png --radius 9", "--radius: cannot apply to kind image");
    expect_refusal("--kind ring --mask ramp.png", "--mask: cannot apply to kind ring");
    expect_refusal("--angles true", "--angles: cannot apply to kind ring");
    expect_refusal("--kind mesh", "needs \"vertices\"");
    expect_refusal("--filter nearest", "needs an image");
    expect_refusal("--kind image --direction up --start 9", "--start: needs --direction cw");
    expect_refusal("--kind image --direction inward --span 9", "--span: needs --direction cw");
    expect_refusal("--kind image --direction outward --angles true", "--angles: needs");
    expect_refusal("--kind image --direction left --center 1,1", "no pivot");
    expect_refusal("--kind image --invert", "--invert: needs --mask");
    expect_refusal("--kind image --normalize", "--normalize: needs --mask");
    expect_refusal("--kind image --channel g", "--channel: needs --mask");
    expect_refusal("--kind image --mask-mode auto", "--mask-mode: needs --mask");
    expect_refusal("--sprite ring.png --empty ring.png --track red", "--track: cannot go with");
}

TEST(a_masks_reading_decides_what_applies) {
    static const char *const steering[] = {"--direction cw", "--start 9",        "--span 9",
                                           "--angles true",  "--bounds visible", "--center 9,9"};
    for (size_t i = 0; i < sizeof steering / sizeof *steering; i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--mask ramp.png %s", steering[i]);
        expect_refusal(arguments, "ramp gives the order");
        succeed("radialbar render -o out.png %s --mask-mode shape", arguments);
        succeed("radialbar render -o out.png %s --mask ring.png", arguments);
    }
    expect_refusal("--mask ring.png --invert", "--mask-mode order");
    expect_refusal("--mask ring.png --normalize", "--mask-mode order");
    expect_refusal("--mask ramp.png --mask-mode shape --invert", "reads no ramp");
    expect_refusal("--mask ring.png --mask-mode order --start 9", "ramp gives the order");
}

TEST(help_fits_its_command) {
    expect_in(succeed("radialbar --version")->out, "radialbar " RBAR_VERSION "\n");
    const char *help = succeed("radialbar diff -h")->out;
    expect_in(help, "--tolerance N");
    assert_null(strstr(help, "--radius"));
    help = succeed("radialbar help render")->out;
    expect_in(help, "--radius PX");
    assert_null(strstr(help, "--tolerance"));
}

TEST(the_short_help_fits_two_screens) {
    succeed(
        "radialbar --help >short.txt && test $(wc -l <short.txt) -le 60 && "
        "radialbar help | cmp - short.txt && grep -q -e '--fill V' short.txt && "
        "! grep -q -e --wireframe short.txt && "
        "for c in $(radialbar help options | sed -n '1,/^$/s/^  radialbar //p' | cut -d' ' -f1); "
        "do grep -q \"^  $c \" short.txt && test $(radialbar $c --help | wc -l) -le 60 || exit 1; "
        "done");
}

// The refusal of an unknown topic lists the known ones.
TEST(the_topics_of_the_help_hold_every_option) {
    expect_error("radialbar help nonsense", "unknown topic; the topics are options, render, ");
    succeed("for t in $(radialbar help nonsense 2>&1 | sed 's/.* are options,//; s/,//g'); "
            "do radialbar help $t || exit 1; done >topics.txt && "
            "grep '^  [-\"]' topics.txt | sort -u >parts.txt && "
            "radialbar help options | grep '^  [-\"]' | sort -u | cmp - parts.txt");
    const char *help = succeed("radialbar help paint")->out;
    expect_in(help, "--trail-color C");
    assert_null(strstr(help, "--radius"));
}

TEST(the_examples_in_the_help_run) {
    write_text("hud.json", "{}");
    succeed(
        "cp ring.png heart.png && mkdir examples && cp ring.png heart.png hud.json examples && "
        "cd examples && radialbar render --help | sed -n '/^Examples/,/^$/s/^  //p' >run.sh && "
        "sh -e run.sh && test -s hud.png && cp out.png golden.png && "
        "radialbar diff --help | sed -n '/^Examples/,/^$/s/^  //p' | sh -e && test -s where.png");
}

TEST(colour_functions_go_wherever_colours_do) {
    const char *const plain = "--size 32 --color f00,0f0@0.3,0000ff80,123456";
    expect_same_render(plain, "--size 32 --color "
                              "'rgb(255,0,0), hsl(120,100%,50%)@30%,rgb(0 0 255 / .5),0x123456'");
    write_text("s.json", "{\"size\": 32, \"color\": [\"rgb(255, 0, 0)\", \"hsl(120 100% 50%)@0.3\","
                         "\"rgba(0,0,255,0.5)\", \"0x123456\"]}");
    expect_same_render(plain, "s.json");
    succeed("radialbar scene s.json >written.json");
    expect_same_render(plain, "written.json");
}

TEST(doubtful_colours_name_their_cause) {
    expect_refusal("--color 'rgba(255,0,0,128)'", "needs an alpha from 0 to 1");
    expect_refusal("--color 'rgb(256,0,0)'", "from 0 to 255");
    expect_refusal("--color 'rgb(1,0.5,0)'", "from 0 to 255");
    expect_refusal("--color 'hsl(20,1,0.5)'", "saturation and lightness from 0% to 100%");
    expect_refusal("--color 0xff0000ff", "alpha first or last");
    expect_refusal("--color 0xf00", "six hexadecimal digits");
    static const char *const broken[] = {"rgb(1,2)",    "rgb(1,2,3",      "rgb(1,2,3,)", "rgb(",
                                         "rgb(1,2,3)x", "rgb(1,2,3,1,1)", "lab(1 2 3)"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--color '%s'", broken[i]);
        expect_refusal(arguments, "is not a colour such as rgb(255, 0, 0)");
    }
}

TEST(numbers_may_have_their_units) {
    const char *const plain =
        "--size 48x40 --box 2,2,36,36 --center 17,18 --radius 16 --border 1.5 "
        "--start 45 --span 270 --rotate -10 --scale 2 --fill .6";
    expect_same_render(plain, "--size 48x40px --box 2px,2px,36px,36PX --center '17px, 18 px' "
                              "--radius 16px --border 1.5px --start 45° --span 270deg "
                              "--rotate '-10 Deg' --scale 2x --fill .6");
    write_text("s.json", "{\"size\": [\"48px\", 40], \"box\": [2, 2, \"36px\", \"36px\"], "
                         "\"center\": \"17px,18px\", \"radius\": \"16px\", \"border\": \"1.5px\", "
                         "\"start\": \"45deg\", \"span\": \"270°\", \"rotate\": \"-10º\", "
                         "\"scale\": \"2x\", \"fill\": 0.6}");
    expect_same_render(plain, "s.json");
    expect_same_render("--size 20", "--size 20px");
    succeed("radialbar sheet --size 8 --frames 2 --padding 2 --extrude 1 --max-size 64 -o a.png && "
            "radialbar sheet --size 8 --frames 2 --padding 2px --extrude 1px --max-size 64px "
            "-o b.png && cmp a.png b.png");
    expect_refusal("--start 45px", "not a number of degrees");
    expect_refusal("--border 2deg", "not a number of pixels");
    expect_refusal("--segments 3px", "not a whole number");
    expect_refusal("--border 1,5px", "decimals follow a point");
}

TEST(a_mistaken_mark_in_a_label_is_not_blamed_on_max) {
    expect_refusal("--label {value:.1f} --max 50", "--label: {value:.1f} has a format");
    expect_refusal("--label {percent}/{hp} --max 50", "--label: {hp} is unknown");
    expect_refusal("--label {value --max 50", "--label: a { is not closed");
    expect_refusal("--label {percent} --max 50", "--max: needs a --label that holds {value}");
}

TEST(a_reason_stays_a_sentence_when_no_layer_fits) {
    write_text("s.json", "{\"segments\": 3, \"direction\": \"up\", \"layers\": [{}, {}]}");
    expect_refusal("s.json", "fits no layer; for the first: on a ring, it needs --direction cw");
}

AROUND_TESTS(enter_scratch_folder, leave_scratch_folder)
