// Rows and grids of copies, against their layers written by hand.
#include <stdio.h>

#include "cli/scenes.h"
#include "support/random.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static void write_layers(int columns, int rows, double spacing) {
    const double width = (120 - (columns - 1) * spacing) / columns,
                 height = (60 - (rows - 1) * spacing) / rows;
    const int count = columns * rows;
    FILE *file = fopen("layers.json", "w");
    assert_non_null(file);
    fprintf(file, "{\"layers\": [");
    for (int k = 0; k < count; k++) {
        const int row = k / columns, column = k % columns;
        fprintf(file, "%s{\"box\": [%.17g, %.17g, %.17g, %.17g], \"range\": [%.17g, %.17g]}",
                k ? ", " : "", 4 + column * (width + spacing), 2 + row * (height + spacing), width,
                height, (double)k / count, (k + 1.0) / count);
    }
    fprintf(file, "]}");
    assert_int_equal(fclose(file), 0);
}

TEST(copies_equal_their_layers) {
    static const char *const bars[] = {"--segments 3",
                                       "--kind bar --direction up --snap 2",
                                       "--shape heart --snap 4 --bevel 2 --shadow 1,1,2",
                                       "--sprite ring.png --direction left --turn 40",
                                       "--kind orb --scale 1.5",
                                       "--kind pie --slices 1,2 --radius 7 --halo 4"};
    FOR_EACH_CASE(40) {
        const int columns = random_int(1, 5), rows = random_int(1, 3);
        const double spacing = random_int(0, 8) / 2.0, fill = random_fill();
        char options[256];
        snprintf(options, sizeof options, "--size 128x64 --fill %.17g --trail +0.2 %s", fill,
                 bars[random_int(0, COUNT(bars) - 1)]);
        write_layers(columns, rows, spacing);
        rbar_scene *by_hand = create_scene("layers.json", options);
        EXPECT_SAME_BYTES(picture_of("%s --box 4,2,120,60 --repeat %dx%d --spacing %g", options,
                                     columns, rows, spacing),
                          draw_scene(by_hand, rbar_scene_state(by_hand)));
        rbar_scene_destroy(by_hand);
    }
}

TEST(copies_share_out_a_range) {
    EXPECT_SAME_BYTES(picture_of("--kind bar --size 64x8 --repeat 4 --range 0.5,1 --fill 0.75"),
                      picture_of("--kind bar --size 64x8 --fill 0.5"));
}

TEST(the_default_size_fits_each_sprite) {
    const rbar_image sprite = noise_picture(9, 7, RBAR_RGBA8);
    save_picture("sprite.png", sprite);
    const rbar_image grid = picture_of("--sprite sprite.png --repeat 3x2 --spacing 2");
    assert_int_equal(grid.width, 31);
    assert_int_equal(grid.height, 16);
    FOR_EACH_PIXEL(grid) {
        EXPECT_SHADE(grid, x, y,
                     x % 11 < 9 && y % 9 < 7 ? shade_at(sprite, x % 11, y % 9) : (shade){0}, 0.5);
    }
    expect_note("--sprite sprite.png --repeat 3x2 --spacing 2", NULL);
}

TEST(a_label_belongs_to_the_whole) {
    write_text("own.json", "{\"kind\": \"bar\", \"size\": [96, 24], \"layers\": [{\"repeat\": 3, "
                           "\"label\": \"{percent}\"}]}");
    expect_same_render("own.json --fill 0.5",
                       "--kind bar --size 96x24 --label {percent} --fill 0.5");
}

TEST(bad_counts_are_refused) {
    write_text("many.json", "{\"repeat\": 600, \"layers\": [{}, {}]}");
    expect_refusal("--repeat 0", "such as 10");
    expect_refusal("--repeat 2.5", "such as 10");
    expect_refusal("--repeat 40x40", "the limit is 1024 copies");
    expect_refusal("many.json", "1200 copies");
    expect_refusal("--repeat 4 --spacing 100", "--spacing: leaves no room");
    expect_refusal("--spacing 4", "needs --repeat");
    expect_refusal("--sprite ring.png --repeat 1000 --spacing 100", "--repeat: makes the picture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_equal_their_layers),
        cmocka_unit_test(copies_share_out_a_range),
        cmocka_unit_test(the_default_size_fits_each_sprite),
        cmocka_unit_test(a_label_belongs_to_the_whole),
        cmocka_unit_test(bad_counts_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
