// --gap on a pie.
#include <stdio.h>

#include "cli/tool.h"
#include "support/random.h"

#define PI 3.14159265358979
#define PIE "--kind pie --size 64 --radius 30 --track none "

typedef struct {
    double rays[4]; // between the slices, in radians clockwise from the top
    int count;
    double start, filled, gap;
} gapped_pie;

static double distance_from_gaps(const gapped_pie *pie, double x, double y) {
    double nearest = INFINITY;
    for (int i = 0; i < pie->count; i++) {
        const double dx = sin(pie->rays[i]), dy = -cos(pie->rays[i]);
        const double along = fmax(x * dx + y * dy, 0);
        nearest = fmin(nearest, hypot(x - along * dx, y - along * dy));
    }
    return nearest - pie->gap / 2;
}

static double share_of_pixel(const gapped_pie *pie, int left, int top) {
    double inside = 0;
    for (int i = 0; i < 89; i++) { // a Fibonacci lattice
        const double x = left - 32 + (i + 0.5) / 89, y = top - 32 + (i * 55 % 89 + 0.5) / 89;
        inside += fmod(atan2(x, -y) - pie->start + 4 * PI, 2 * PI) < pie->filled &&
                  distance_from_gaps(pie, x, y) > 0;
    }
    return inside / 89;
}

TEST(a_gap_is_all_that_lies_near_a_ray_between_slices) {
    FOR_EACH_CASE(16) {
        const int span = one_in(2) ? 360 : random_int(90, 300), start = random_int(0, 359);
        const double fill = one_in(2) ? 1 : random_float(0.2, 1);
        gapped_pie pie = {.start = start * PI / 180, .filled = fill * span * PI / 180};
        pie.gap = random_float(0.5, 8);
        double sizes[4], total = 0, before = 0;
        for (int i = 0; i < 4; i++)
            total += sizes[i] = random_magnitude(0.01, 10);
        for (; pie.count < 3 + (span == 360); pie.count++) {
            before += sizes[pie.count];
            pie.rays[pie.count] = pie.start + before / total * span * PI / 180;
        }
        char options[300];
        snprintf(options, sizeof options,
                 PIE "--slices %.9g,%.9g,%.9g,%.9g --gap %.9g --start %d --span %d --fill %.9g",
                 sizes[0], sizes[1], sizes[2], sizes[3], pie.gap, start, span, fill);
        const rbar_image picture = rendered(options);
        FOR_EACH_PIXEL(picture) {
            const double share = share_of_pixel(&pie, x, y);
            if (hypot(x - 31.5, y - 31.5) < 29)
                EXPECT_NEAR(alpha_at(picture, x, y), 255 * share, 24);
        }
    }
}

// Of a disc of radius r, the part within h of a diameter.
static double strip_area(double r, double h) {
    return 2 * (h * sqrt(r * r - h * h) + r * r * asin(h / r));
}

TEST(two_halves_lose_a_strip_and_have_borders_along_it) {
#define HALVES PIE "--sides 400 --slices 1,0,1 --gap 6 --start 20 "
    const double both = 900 * PI - strip_area(30, 3);
    EXPECT_NEAR(area_of(rendered(HALVES "--direction ccw")), both, 2);
    EXPECT_NEAR(area_of(rendered(HALVES "--scale 2")), 4 * both, 4);
    EXPECT_NEAR(area_of(rendered(HALVES "--color none --border 2 --border-color fff8")),
                (both - (784 * PI - strip_area(28, 5))) * 8 / 15, 2);
}

TEST(a_thin_slice_vanishes_and_a_lone_one_is_whole) {
    const rbar_image picture = rendered(PIE "--slices 50,1,50 --gap 4 --color blue,red,blue");
    FOR_EACH_PIXEL(picture)
    EXPECT_NEAR(shade_at(picture, x, y).r, 0, 0);
    expect_same_render(PIE "--slices 0,3,0 --gap 4", PIE "--slices 0,3,0");
    expect_refusal(PIE "--gap 4", "--gap: needs --slices");
}

TEST(a_gap_that_is_meant_for_cells_passes_a_pie_by) {
    write_text("shared.json", "{\"gap\": 5, \"layers\": [{\"kind\": \"pie\", \"slices\": [1, 2]},"
                              "{\"segments\": 3}]}");
    write_text("own.json", "{\"layers\": [{\"kind\": \"pie\", \"slices\": [1, 2]},"
                           "{\"segments\": 3, \"gap\": 5}]}");
    expect_same_render("shared.json", "own.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_all_that_lies_near_a_ray_between_slices),
        cmocka_unit_test(two_halves_lose_a_strip_and_have_borders_along_it),
        cmocka_unit_test(a_thin_slice_vanishes_and_a_lone_one_is_whole),
        cmocka_unit_test(a_gap_that_is_meant_for_cells_passes_a_pie_by),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
