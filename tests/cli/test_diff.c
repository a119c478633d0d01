// Comparing pictures.
#include "cli/tool.h"

static void expect_diff(const char *arguments, int status, const char *report) {
    expect_in(expect_status(shell("radialbar diff %s", arguments), status)->out, report);
}

static void save_pixel(const char *path, rbar_format format, const int rgba[4]) {
    const rbar_image pixel = blank_picture(1, 1, format);
    set_levels(pixel, 0, 0, rgba);
    save_picture(path, pixel);
}

static void save_near_pair(void) {
    const rbar_image picture = flat_picture(8, 4, 0x808080ff);
    save_picture("a.png", picture);
    set_levels(picture, 1, 2, (int[]){128, 131, 127, 255});
    set_levels(picture, 5, 3, (int[]){128, 128, 128, 245});
    save_picture("b.png", picture);
}

TEST(differences_are_counted_and_measured) {
    save_near_pair();
    expect_diff("a.png a.png", 0, "differing pixels: 0\nlargest difference: 0\n");
    expect_diff("a.png b.png", 1, "differing pixels: 2\nlargest difference: 10\n");
    expect_diff("a.png b.png --tolerance 3", 1, "differing pixels: 1\n");
    expect_diff("a.png b.png --tolerance 10", 0, "differing pixels: 0\nlargest difference: 10\n");
    expect_diff("a.png b.png --max-pixels 1", 1, "differing pixels: 2\n");
    expect_diff("a.png b.png --max-pixels 2", 0, "differing pixels: 2\n");
    expect_diff("a.png#xywh=0,0,4,4 b.png#xywh=0,0,4,4", 1, "largest difference: 3\n");
    assert_string_equal(expect_status(shell("radialbar diff a.png b.png --quiet"), 1)->out, "");
}

TEST(the_output_marks_where) {
    save_near_pair();
    expect_diff("a.png b.png --tolerance 3 -o where.png", 1, "differing pixels: 1\n");
    const rbar_image marks = load_picture("where.png");
    FOR_EACH_PIXEL(marks) {
        assert_int_equal(rgba_at(marks, x, y) == 0xff0000ff, x == 5 && y == 3);
    }
    expect_in(succeed("radialbar diff a.png b.png --tolerance 3 -o - | cmp - where.png")->err,
              "differing pixels: 1\n");
}

TEST(colour_under_alpha_zero_does_not_count) {
    save_pixel("a.png", RBAR_RGBA8, (int[]){255, 0, 0, 0});
    save_pixel("b.png", RBAR_RGBA8, (int[]){0, 255, 0, 0});
    save_pixel("c.png", RBAR_RGBA8, (int[]){0, 0, 255, 1});
    expect_diff("a.png b.png", 0, "largest difference: 0\n");
    expect_diff("a.png c.png", 1, "largest difference: 1\n");
}

TEST(sixteen_bits_count_when_both_have_them) {
    save_pixel("a.png", RBAR_RGBA16, (int[]){100 * 257, 0, 0, 65535});
    save_pixel("b.png", RBAR_RGBA16, (int[]){100 * 257 - 128, 0, 0, 65535});
    save_pixel("c.png", RBAR_RGBA8, (int[]){100, 0, 0, 255});
    expect_diff("a.png b.png", 1, "largest difference: 1\n");
    expect_diff("b.png c.png", 0, "largest difference: 0\n");
    expect_diff("c.png b.png", 0, "largest difference: 0\n");
}

TEST(different_sizes_differ) {
    expect_diff("ring.png ring.png#xywh=0,0,64,63 --max-pixels 9999", 1, "64x64 and 64x63");
}

TEST(errors_are_not_differences) {
    expect_error("radialbar diff ring.png", "lacks an argument");
    expect_error("radialbar diff ring.png absent.png", "absent.png: cannot read it");
    expect_error("radialbar diff ring.png ring.png --tolerance 256", "at most 255");
    expect_error("radialbar diff ring.png ring.png --fill 1", "not an option of diff");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(differences_are_counted_and_measured),
        cmocka_unit_test(the_output_marks_where),
        cmocka_unit_test(colour_under_alpha_zero_does_not_count),
        cmocka_unit_test(sixteen_bits_count_when_both_have_them),
        cmocka_unit_test(different_sizes_differ),
        cmocka_unit_test(errors_are_not_differences),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
