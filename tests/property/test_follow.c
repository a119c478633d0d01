// Following strokes of known length: the order against the true distance along the centre line.
#include "property/silhouettes.h"

#define ORDER_TOLERANCE 0.025
// A ridge is only as exact as its pixels. On a stroke shorter than 200 of them, this is the wider
// bound.
#define PIXEL_TOLERANCE 5.0
#define LEAN_TOLERANCE 10 // degrees

typedef struct {
    figure which;
    stroke line;
    silhouette shape;
    rbar_bar_desc desc;
    // The true order is the distance along the line from `origin`, over `reach`.
    double origin, reach;
} trial;

static const stroke_knot *last_knot(const stroke *line) {
    return &line->knots[line->count - 1];
}

static double cap_of(const stroke *line, const stroke_knot *end) {
    return line->round_ends ? end->radius : 0;
}

static void start_at_end(trial *t, bool at_last) {
    const double first = -cap_of(&t->line, t->line.knots);
    const double last = stroke_length(&t->line) + cap_of(&t->line, last_knot(&t->line));
    t->origin = at_last ? last : first;
    t->reach = last - first;
}

// Where a loop crosses the ray from the picture's middle.
static double along_at_angle(const stroke *line, double angle) {
    const double middle = line->side / 2.0;
    for (const stroke_knot *a = line->knots; a < last_knot(line); a++) {
        const double from = angle_of(a->place.x - middle, a->place.y - middle);
        const double to = angle_of(a[1].place.x - middle, a[1].place.y - middle);
        const double share = wrap_angle(angle - from) / wrap_angle(to - from);
        if (share <= 1)
            return a->along + share * (a[1].along - a->along);
    }
    return 0; // the ray meets the joint of the two ends
}

// An open stroke may start at either end, so this asks the bar which it took.
static trial begin_trial(figure which, int side, double girth) {
    trial t = {which, random_stroke(which, side, girth), .origin = 0};
    t.shape = silhouette_of(&t.line);
    t.desc = bar_following(t.shape.image);
    if (t.line.closed) {
        t.desc.start = random_angle();
        t.origin = along_at_angle(&t.line, t.desc.start);
        t.reach = stroke_length(&t.line);
    } else {
        const rbar_image orders = written_mask(&t.desc, RBAR_RGBA8);
        start_at_end(&t, order_near(orders, t.line.knots->place) > 0.5);
    }
    return t;
}

static trial random_trial(figure first, figure last) {
    const figure which = (figure)random_int((int)first, (int)last);
    const int side = one_in(40) ? random_int(400, 800) : (int)random_magnitude(64, 200);
    return begin_trial(which, side, random_float(0, 1));
}

static double true_order(const trial *t, int x, int y) {
    const double order = (along_at(t->shape, x, y) - t->origin) / t->reach;
    return t->line.closed ? order - floor(order) : fmin(fabs(order), 1);
}

// On a loop, 0 and 1 are the same place.
static double order_error(const trial *t, rbar_image orders, int x, int y) {
    const double error = order_at(orders, x, y) - true_order(t, x, y);
    return t->line.closed ? error - round(error) : error;
}

// Inside a sharp corner both sides are as near, and the true order jumps from one to the other.
static bool is_in_mitre(const trial *t, int x, int y) {
    for (int i = 0; i < 9 && t->which == FIGURE_HEART; i++) {
        const double jump = true_order(t, x + i % 3 - 1, y + i / 3 - 1) - true_order(t, x, y);
        if (fabs(jump - round(jump)) * t->reach > 4)
            return true;
    }
    return false;
}

static double tolerance_of(const trial *t) {
    return fmax(ORDER_TOLERANCE, PIXEL_TOLERANCE / t->reach);
}

// Checks every visible pixel, however faint, and gives the largest error.
static double check_orders(const trial *t) {
    const rbar_image orders = written_mask(&t->desc, RBAR_RGBA16);
    double worst = 0;
    spot place = {0, 0};
    FOR_EACH_PIXEL(orders) {
        const double error = opacity_at(t->shape.image, x, y) > 0 && !is_in_mitre(t, x, y)
                                 ? fabs(order_error(t, orders, x, y))
                                 : 0;
        place = error > worst ? (spot){x, y} : place;
        worst = fmax(worst, error);
    }
    EXPECT(
        worst <= tolerance_of(t),
        "a %s of radius %.1f with %s ends and an edge of %g, in %d pixels, is off by %.4f at %g,%g",
        figure_names[t->which], t->line.knots->radius, t->line.round_ends ? "round" : "flat",
        t->line.softness, t->line.side, worst, place.x, place.y);
    return worst;
}

static void check_figures(figure first, figure last) {
    for (figure which = first; which <= last; which++) {
        double worst = 0;
        FOR_EACH_CASE(40) {
            const trial t = random_trial(which, which);
            worst = fmax(worst, check_orders(&t));
        }
        print_message("%s: the largest error is %.4f\n", figure_names[which], worst);
    }
}

TEST(an_open_stroke_fills_evenly_from_one_end) {
    check_figures(FIGURE_ARC, FIGURE_TAIL);
}

// The ends weigh most on a short, thick arc, which is also the commonest bar.
TEST(a_stubby_arc_is_true_to_its_ends) {
    double worst = 0;
    FOR_EACH_CASE(150) {
        const int side = random_int(96, 160);
        const trial t = begin_trial(FIGURE_ARC, side, random_float(0.5, 1));
        worst = fmax(worst, check_orders(&t));
    }
    print_message("the largest error is %.4f\n", worst);
    assert_true(worst <= ORDER_TOLERANCE);
}

TEST(a_loop_is_cut_at_the_start_angle_and_fills_evenly_clockwise) {
    check_figures(FIGURE_RING, FIGURE_HEART);
}

TEST(what_is_drawn_is_filled_up_to_the_true_length) {
    FOR_EACH_CASE(40) {
        trial t = random_trial(FIGURE_LINE, FIGURE_HEART);
        if (one_in(2)) {
            t.desc.sprite = t.desc.mask;
            t.desc.mask = (rbar_image){0};
        }
        const double fill = random_fill();
        const rbar_image picture = picture_of_bar(&t.desc, fill);
        const double margin = tolerance_of(&t) + 1 / t.reach;
        FOR_EACH_PIXEL(picture) {
            const double order = true_order(&t, x, y), m = opacity_at(t.shape.image, x, y);
            const bool on_seam = t.line.closed && fmin(order, 1 - order) < margin;
            if (fabs(order - fill) > margin && !on_seam)
                EXPECT_SHADE(picture, x, y, order < fill ? measured(m, 0) : measured(0, m), 1);
        }
    }
}

// The angle between the front and the stroke's normal, from a pixel near each of its two edges.
static double lean_at(const trial *t, rbar_image orders, const stroke_knot *knot) {
    const double heading =
        angle_of(knot[1].place.x - knot[-1].place.x, knot[1].place.y - knot[-1].place.y);
    const double out = knot->radius - 1.5;
    const spot left = spot_at_angle(knot->place, heading - 90, out);
    const spot right = spot_at_angle(knot->place, heading + 90, out);
    const double lead = order_error(t, orders, (int)left.x, (int)left.y) -
                        order_error(t, orders, (int)right.x, (int)right.y);
    return atan(fabs(lead) * t->reach / (2 * out)) / DEGREE;
}

// A heart is left out, since a corner has no normal.
TEST(the_front_is_square_across_the_stroke) {
    double worst = 0;
    FOR_EACH_CASE(40) {
        const figure which = (figure)random_int(FIGURE_LINE, FIGURE_ROUNDED_SQUARE);
        const int side = random_int(160, 240);
        const trial t = begin_trial(which, side, random_float(0.5, 1));
        const rbar_image orders = written_mask(&t.desc, RBAR_RGBA16);
        for (const stroke_knot *knot = t.line.knots + 1; knot < last_knot(&t.line); knot++) {
            const double to_end = fmin(knot->along, stroke_length(&t.line) - knot->along);
            if (knot->radius < 4 || to_end < 2 * knot->radius)
                continue;
            const double lean = lean_at(&t, orders, knot);
            EXPECT(lean <= LEAN_TOLERANCE, "on a %s the front leans by %.1f degrees at %.0f,%.0f",
                   figure_names[which], lean, knot->place.x, knot->place.y);
            worst = fmax(worst, lean);
        }
    }
    print_message("the largest lean is %.1f degrees\n", worst);
}

TEST(an_anchor_at_either_end_starts_the_fill_there) {
    double worst = 0;
    FOR_EACH_CASE(50) {
        trial t = random_trial(FIGURE_LINE, FIGURE_TAIL);
        const bool at_last = one_in(2);
        t.desc.anchor = case_point((at_last ? last_knot(&t.line) : t.line.knots)->place);
        start_at_end(&t, at_last);
        worst = fmax(worst, check_orders(&t));
    }
    print_message("the largest error is %.4f\n", worst);
}

// A spur into a corner must not pass for a branch, which would fill that corner out of turn.
TEST(a_square_end_has_no_branches) {
    FOR_EACH_CASE(400) {
        const int side = random_int(64, 80);
        trial t = begin_trial(FIGURE_LINE, side, random_float(0.5, 1));
        t.desc.anchor = case_point(t.line.knots->place);
        start_at_end(&t, false);
        check_orders(&t);
    }
}

static void anchor_on_the_line(trial *t) {
    const stroke_knot *knot = &t->line.knots[random_int(t->line.count / 4, t->line.count * 3 / 4)];
    t->desc.anchor = case_point(knot->place);
    t->origin = knot->along;
}

TEST(an_anchor_in_mid_stroke_fills_both_ways_at_one_speed) {
    double worst = 0;
    FOR_EACH_CASE(50) {
        trial t = random_trial(FIGURE_LINE, FIGURE_TAIL);
        start_at_end(&t, false);
        const double first = t.origin, last = t.origin + t.reach;
        anchor_on_the_line(&t);
        t.reach = fmax(t.origin - first, last - t.origin);
        worst = fmax(worst, check_orders(&t));
    }
    print_message("the largest error is %.4f\n", worst);
}

TEST(an_anchor_on_a_loop_cuts_it_there) {
    double worst = 0;
    FOR_EACH_CASE(30) {
        trial t = random_trial(FIGURE_RING, FIGURE_HEART);
        anchor_on_the_line(&t);
        worst = fmax(worst, check_orders(&t));
    }
    print_message("the largest error is %.4f\n", worst);
}

// Whether all pixels within three of this one have its alpha.
static bool is_amid_its_like(rbar_image picture, int x, int y) {
    for (int i = 0; i < 49; i++)
        if (opacity_at(picture, x + i % 7 - 3, y + i / 7 - 3) != opacity_at(picture, x, y))
            return false;
    return true;
}

static rbar_image with_specks_and_pinholes(rbar_image clean) {
    const rbar_image dirty = copy_of_picture(clean);
    for (int n = 0; n < 150; n++) {
        const int x = random_int(3, clean.width - 4), y = random_int(3, clean.height - 4);
        if (!is_amid_its_like(dirty, x, y))
            continue;
        for (int i = random_int(0, 3); i >= 0; i--)
            paint_grey(dirty, x + i % 2, y + i / 2, 1, 1 - opacity_at(clean, x, y));
    }
    return dirty;
}

TEST(specks_and_pinholes_change_nothing) {
    FOR_EACH_CASE(40) {
        trial t = random_trial(FIGURE_LINE, FIGURE_HEART);
        const rbar_image clean = written_mask(&t.desc, RBAR_RGBA16);
        t.desc.mask = with_specks_and_pinholes(t.shape.image);
        const rbar_image dirty = written_mask(&t.desc, RBAR_RGBA16);
        FOR_EACH_PIXEL(clean) {
            if (opacity_at(clean, x, y) > 0 && opacity_at(dirty, x, y) > 0)
                EXPECT_NEAR(order_at(dirty, x, y), order_at(clean, x, y), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_stroke_fills_evenly_from_one_end),
        cmocka_unit_test(a_stubby_arc_is_true_to_its_ends),
        cmocka_unit_test(a_loop_is_cut_at_the_start_angle_and_fills_evenly_clockwise),
        cmocka_unit_test(what_is_drawn_is_filled_up_to_the_true_length),
        cmocka_unit_test(the_front_is_square_across_the_stroke),
        cmocka_unit_test(an_anchor_at_either_end_starts_the_fill_there),
        cmocka_unit_test(a_square_end_has_no_branches),
        cmocka_unit_test(an_anchor_in_mid_stroke_fills_both_ways_at_one_speed),
        cmocka_unit_test(an_anchor_on_a_loop_cuts_it_there),
        cmocka_unit_test(specks_and_pinholes_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
