// What holds for every bar, over random descriptions of every kind and look.
#include "bars/for_scenes.h"
#include "bars/mask/figure.h"
#include "property/silhouettes.h"

static float sometimes(double low, double high) {
    return one_in(3) ? random_float(low, high) : 0;
}

static rbar_image small_noise(void) {
    const int width = random_int(1, 24);
    return noise_picture(width, random_int(1, 24), RBAR_RGBA8);
}

static rbar_direction angular_direction(void) {
    return (rbar_direction)random_int(RBAR_DIRECTION_CW, RBAR_DIRECTION_SPLIT);
}

static rbar_direction straight_direction(void) {
    return (rbar_direction)random_int(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_SPLIT_Y);
}

static rbar_direction any_direction(void) {
    return (rbar_direction)random_int(RBAR_DIRECTION_CW, RBAR_DIRECTION_INWARD);
}

static rbar_paint random_paint(void) {
    const size_t count = one_in(2) ? 0 : (size_t)random_int(1, 4);
    rbar_stop *stops = case_memory(4 * sizeof *stops);
    for (size_t i = 0; i < count; i++) {
        const float before = i ? stops[i - 1].at : 0;
        stops[i].at = one_in(4) ? before : random_float(before, 1);
        stops[i].color = random_color();
    }
    return (rbar_paint){random_color(), count ? stops : NULL, count};
}

static const double *random_amounts(size_t count) {
    double *amounts = case_memory(count * sizeof *amounts);
    for (size_t i = 0; i < count; i++)
        amounts[i] = random_magnitude(1, 100);
    return amounts;
}

static void add_marks_and_lives(bar_desc *desc) {
    float *marks = case_memory(3 * sizeof *marks);
    rbar_life *lives = case_memory(3 * sizeof *lives);
    for (size_t i = 0; i < 3; i++) {
        marks[i] = (float)random_fill();
        lives[i] = (rbar_life){random_amounts(3 - i), 3 - i};
    }
    desc->marks = marks;
    desc->mark_count = (size_t)sometimes(1, 3.9);
    desc->mark_color = random_color();
    desc->mark_length = sometimes(1, 20);
    desc->lives = lives;
    desc->life_count = (size_t)sometimes(1, 3.9);
}

static void vary_ring_or_bar(bar_desc *desc) {
    const bool is_ring = desc->kind == RBAR_KIND_RING;
    desc->direction = is_ring ? angular_direction() : straight_direction();
    add_marks_and_lives(desc);
    if (one_in(4))
        desc->texture = small_noise();
    if (is_ring && one_in(3)) {
        desc->sides = random_int(3, 30);
        desc->strip = one_in(2) ? RBAR_STRIP_CUT : RBAR_STRIP_SQUEEZE;
        return;
    }
    desc->border = sometimes(0.2, 3);
    desc->segments = (int)sometimes(1, 9);
    desc->gap = random_float(0, 4);
    desc->caps = one_in(3) ? RBAR_CAPS_ROUND : RBAR_CAPS_FLAT;
    if (desc->caps == RBAR_CAPS_ROUND)
        return;
    desc->feather = sometimes(0.01, 0.5);
    desc->corner = is_ring ? 0 : sometimes(0.2, 30);
}

// One loop, which may cross itself.
static const bar_figure *random_figure(void) {
    const size_t count = (size_t)random_int(2, 5);
    figure_curve *curves = case_memory(count * sizeof *curves);
    for (size_t i = 0; i < count; i++) {
        vec2 *const points[] = {&curves[i].controls[0], &curves[i].controls[1], &curves[i].to};
        for (size_t n = 0; n < 3; n++) {
            points[n]->x = random_float(0, 1);
            points[n]->y = random_float(0, 1);
        }
        curves[(i + 1) % count].from = curves[i].to;
    }
    bar_figure *loop = case_memory(sizeof *loop);
    *loop = (bar_figure){curves, count, {{0, 0}, {1, 1}}};
    return loop;
}

static void vary_image(bar_desc *desc) {
    if (!one_in(4))
        desc->sprite = small_noise();
    if (one_in(4))
        desc->empty = small_noise();
    desc->angles = one_in(2) ? RBAR_ANGLES_BOX : RBAR_ANGLES_TRUE;
    if (one_in(3)) {
        desc->method = RBAR_METHOD_SLICE;
        desc->direction = angular_direction();
        return;
    }
    if (one_in(2))
        desc->mask = small_noise();
    desc->figure = one_in(5) ? random_figure() : NULL;
    desc->direction = any_direction();
    desc->feather = sometimes(0.01, 0.5);
    desc->border = desc->empty.pixels ? 0 : sometimes(0.2, 3);
}

static void vary_orb(bar_desc *desc) {
    desc->wave = sometimes(0.2, 5);
    desc->direction = desc->wave > 0 || one_in(2)
                          ? (rbar_direction)random_int(RBAR_DIRECTION_RIGHT, RBAR_DIRECTION_DOWN)
                          : any_direction();
    desc->border = sometimes(0.5, 4);
    desc->gloss = sometimes(0, 1);
    desc->glow = sometimes(0, 1);
    desc->plain = one_in(3);
    const bool is_vessel = one_in(3);
    if (is_vessel)
        desc->mask = small_noise();
    desc->mask_mode = RBAR_MASK_SHAPE;
    desc->figure = is_vessel && one_in(2) ? random_figure() : NULL;
    if (one_in(3))
        desc->texture = small_noise();
}

static void vary_chart(bar_desc *desc) {
    desc->direction = angular_direction();
    desc->sides = one_in(2) ? desc->sides : random_int(3, 40);
    if (desc->kind != RBAR_KIND_PIE)
        return;
    desc->slice_count = (size_t)random_int(1, 6);
    desc->slices = random_amounts(desc->slice_count);
    desc->slice_gap = sometimes(0.2, 8);
}

// Its points may repeat, and lie outside the box.
static void add_path(bar_desc *desc) {
    desc->path_count = (size_t)random_int(2, 6);
    rbar_point *points = case_memory(desc->path_count * sizeof *points);
    for (size_t i = 0; i < desc->path_count; i++) {
        points[i].x = sometimes(-20, 90);
        points[i].y = sometimes(-20, 70);
    }
    desc->path = points;
}

static void follow_blobs(bar_desc *desc) {
    const int width = random_int(1, 40);
    *(desc->mask.pixels ? &desc->mask : &desc->sprite) = random_blobs(width, random_int(1, 40));
    desc->direction = RBAR_DIRECTION_FOLLOW;
    const spot anchor = {random_float(-5, 75), random_float(-5, 55)};
    desc->anchor = one_in(2) ? case_point(anchor) : NULL;
    desc->bridge = sometimes(0.2, 30);
    if (one_in(3))
        add_path(desc);
}

static void vary_order(bar_desc *desc) {
    if (desc->kind >= RBAR_KIND_PIE || desc->sides || desc->caps == RBAR_CAPS_ROUND ||
        desc->method == RBAR_METHOD_SLICE)
        return;
    if (desc->kind == RBAR_KIND_IMAGE && one_in(3))
        follow_blobs(desc);
    if (desc->direction >= RBAR_DIRECTION_RIGHT && desc->direction <= RBAR_DIRECTION_SPLIT_Y)
        desc->slant = sometimes(-80, 80);
    desc->noise = sometimes(0, 1);
    desc->seed = (uint32_t)random_int(0, 1 << 30);
    desc->by_area = one_in(4);
}

static void vary_place(bar_desc *desc) {
    desc->box.x = random_float(4, 12);
    desc->box.y = random_float(4, 12);
    if (one_in(3)) // on the grid, where edges fall on pixels' sides and rings have twin rows
        desc->box = (rbar_box){roundf(desc->box.x), roundf(desc->box.y), roundf(desc->box.width),
                               roundf(desc->box.height)};
    rbar_point *pivot = case_memory(sizeof *pivot);
    pivot->x = desc->box.width * random_float(0.3, 0.7);
    pivot->y = desc->box.height * random_float(0.3, 0.7);
    desc->center = one_in(4) ? pivot : NULL;
    desc->rotate = one_in(3) ? random_angle() : 0;
    desc->flip_x = one_in(4);
    desc->flip_y = one_in(4);
    desc->start = random_angle();
    desc->span = one_in(2) ? 360 : random_float(20, 360);
    desc->thickness = one_in(4) ? desc->radius : random_float(0.5, desc->radius);
}

static bar_desc random_description(void) {
    static void (*const vary[])(bar_desc *) = {
        [RBAR_KIND_RING] = vary_ring_or_bar, [RBAR_KIND_BAR] = vary_ring_or_bar,
        [RBAR_KIND_IMAGE] = vary_image,      [RBAR_KIND_ORB] = vary_orb,
        [RBAR_KIND_PIE] = vary_chart,        [RBAR_KIND_HUE_WHEEL] = vary_chart};
    const rbar_kind kind =
        one_in(4) ? RBAR_KIND_RING : (rbar_kind)random_int(RBAR_KIND_RING, RBAR_KIND_HUE_WHEEL);
    const float width = random_float(12, 70), height = random_float(12, 50);
    bar_desc desc = rbar_priv_bar_defaults(kind, width, height);
    vary_place(&desc);
    desc.opacity = 1 - sometimes(0, 0.9);
    desc.no_aa = one_in(6);
    desc.filter = one_in(3) ? RBAR_FILTER_NEAREST : RBAR_FILTER_LINEAR;
    desc.range_from = sometimes(0, 0.4);
    desc.range_to = 1 - sometimes(0, 0.4);
    desc.snap = one_in(5) ? random_int(1, 12) : 0;
    desc.round = (rbar_round)random_int(RBAR_ROUND_NEAREST, RBAR_ROUND_DOWN);
    desc.filled = random_paint();
    desc.track = random_paint();
    desc.color_by_fill = one_in(4);
    desc.trail_color = random_color();
    desc.border_color = random_color();
    vary[kind](&desc);
    vary_order(&desc);
    return desc;
}

static rbar_state random_state(void) {
    rbar_state state = {.fill = random_fill()};
    state.trail = sometimes(0, 1);
    state.time = sometimes(0, 1);
    return state;
}

static rbar_image drawn_over(rbar_image ground, const rbar_rect *clip, rbar_context *context,
                             const bar_desc *desc, rbar_state state) {
    const rbar_target target = {.image = copy_of_picture(ground), .clip = clip};
    rbar_bar *bar = NULL;
    const bool drawn = rbar_priv_bar_create(context, desc, &bar) == RBAR_OK &&
                       rbar_bar_draw(context, &target, bar, &state) == RBAR_OK;
    rbar_bar_destroy(bar);
    EXPECT(drawn, "kind %d failed: %s", desc->kind, rbar_context_error(context));
    return target.image;
}

static rbar_image drawn_alone(const bar_desc *desc, rbar_state state) {
    return drawn_over(blank_picture(SIDE, SIDE, RBAR_RGBA8), NULL, test_context(), desc, state);
}

TEST(every_instruction_set_prepares_and_draws_the_same_bytes) {
    FOR_EACH_CASE(500) {
        const bar_desc desc = random_description();
        const rbar_state state = random_state();
        const rbar_image ground = noise_picture(SIDE, SIDE, any_target_format());
        const rbar_image portable = drawn_over(ground, NULL, plain_context(), &desc, state);
        for (size_t isa = 0; isa < count_isas(); isa++)
            EXPECT_SAME_BYTES(drawn_over(ground, NULL, context_for_isa(isa), &desc, state),
                              portable);
    }
}

TEST(every_format_gets_what_rgba_gets) {
    FOR_EACH_CASE(600) {
        const bar_desc desc = random_description();
        const rbar_state state = random_state();
        const rbar_image ground =
            noise_picture(SIDE, SIDE, (rbar_format)random_int(RBAR_BGRA8, RBAR_RGB565));
        const rbar_image picture = drawn_over(ground, NULL, test_context(), &desc, state);
        EXPECT_ROUNDED_FROM(
            picture, drawn_over(picture_as_rgba(ground), NULL, test_context(), &desc, state));
    }
}

TEST(a_clip_changes_no_pixel_inside_it_and_spares_those_outside) {
    FOR_EACH_CASE(500) {
        const bar_desc desc = random_description();
        const rbar_state state = random_state();
        const rbar_image ground = noise_picture(SIDE, SIDE, any_target_format());
        const int left = random_int(0, 40), top = random_int(0, 40), side = random_int(1, 35);
        const rbar_rect clip = {left, top, side, side};
        const rbar_image whole = drawn_over(ground, NULL, test_context(), &desc, state);
        const rbar_image clipped = drawn_over(ground, &clip, test_context(), &desc, state);
        FOR_EACH_PIXEL(ground) {
            const bool inside = x >= left && x < left + side && y >= top && y < top + side;
            EXPECT_SHADE(clipped, x, y, shade_at(inside ? whole : ground, x, y), 0);
        }
    }
}

// Through a clip too, since a turned bar is placed only where the target shows it.
TEST(turn_fade_and_color_give_the_bytes_of_a_bar_made_with_them) {
    FOR_EACH_CASE(1000) {
        const bar_desc desc = random_description();
        const rbar_state still = random_state();
        const rbar_color color = random_color();
        rbar_state state = still;
        state.turn = one_in(4) ? 0 : random_angle();
        state.fade = sometimes(0, 1);
        state.color = one_in(2) ? &color : NULL;
        bar_desc made = desc;
        made.rotate += state.turn;
        made.opacity *= 1 - state.fade;
        made.filled = state.color ? (rbar_paint){.color = color} : desc.filled;

        const rbar_image ground = noise_picture(SIDE, SIDE, any_target_format());
        const int top = random_int(0, SIDE - 1);
        rbar_rect part = {0, top, SIDE, random_int(1, 20)}, *clip = one_in(2) ? &part : NULL;
        if (one_in(2)) {
            part.x = random_int(0, SIDE - 1);
            part.width = random_int(1, 12);
        }
        EXPECT_SAME_BYTES(drawn_over(ground, clip, test_context(), &desc, state),
                          drawn_over(ground, clip, plain_context(), &made, still));
    }
}

TEST(an_origin_and_a_skew_draw_alike_on_the_fast_paths_and_the_plain_one) {
    FOR_EACH_CASE(800) {
        bar_desc desc = random_description();
        if (desc.kind >= RBAR_KIND_ORB || desc.sides || desc.method == RBAR_METHOD_SLICE)
            continue;
        desc.life_count = 0;
        desc.origin = random_float(0, 1);
        if (desc.kind == RBAR_KIND_BAR && desc.caps == RBAR_CAPS_FLAT && desc.slant == 0)
            desc.skew = random_float(-12, 12);
        const rbar_state state = random_state();
        const rbar_image ground = noise_picture(SIDE, SIDE, any_target_format());
        EXPECT_SAME_BYTES(drawn_over(ground, NULL, test_context(), &desc, state),
                          drawn_over(ground, NULL, plain_context(), &desc, state));
    }
}

// ---- What changes between two states.

typedef struct {
    bool holds[SIDE][SIDE];
    int rect_count;
    double area;
} reported_changes;

static void note_change(void *user, rbar_rect rect) {
    reported_changes *changes = user;
    changes->rect_count++;
    changes->area += (double)rect.width * rect.height;
    for (int y = maxi(rect.y, 0); y < mini(rect.y + rect.height, SIDE); y++)
        for (int x = maxi(rect.x, 0); x < mini(rect.x + rect.width, SIDE); x++)
            changes->holds[y][x] = true;
}

static const reported_changes *changes_between(posed_bar before, posed_bar after) {
    reported_changes *changes = case_memory(sizeof *changes);
    EXPECT_OK(rbar_priv_bar_compare(test_context(), &before, &after, note_change, changes));
    return changes;
}

static rbar_image drawn_posed(posed_bar posed) {
    const rbar_target target = {.image = blank_picture(SIDE, SIDE, RBAR_RGBA8)};
    EXPECT_OK(rbar_priv_bar_draw_part(test_context(), &target, posed.bar, &posed.state, NULL,
                                      PART_WHOLE, posed.flash));
    return target.image;
}

static double stepped(double value) {
    const double step = random_magnitude(0.001, 0.3);
    return one_in(6) ? random_fill() : value + (one_in(2) ? step : -step);
}

static posed_bar next_pose(posed_bar posed) {
    rbar_state *state = &posed.state;
    state->fill = one_in(4) ? state->fill : stepped(state->fill);
    state->trail = one_in(2) ? state->trail : stepped(state->trail);
    state->time = one_in(4) ? stepped(state->time) : state->time;
    if (one_in(12))
        state->turn = one_in(2) ? 0 : random_angle();
    if (one_in(20))
        state->fade = sometimes(0, 1);
    if (one_in(20))
        state->held_back = sometimes(0, 1);
    if (one_in(12))
        posed.flash = (bar_flash){RED, sometimes(0, 1)};
    if (one_in(12)) {
        rbar_color *color = case_memory(sizeof *color);
        *color = random_color();
        state->color = one_in(3) ? NULL : color;
    }
    return posed;
}

static bar_desc with_moving_looks(bar_desc desc) {
    desc.edge = desc.kind < RBAR_KIND_ORB ? sometimes(0.5, 10) : 0;
    desc.edge_color = random_color();
    if (desc.kind >= RBAR_KIND_ORB || desc.sides || desc.method == RBAR_METHOD_SLICE)
        return desc;
    desc.origin = desc.life_count ? 0 : sometimes(0, 1);
    if (desc.kind == RBAR_KIND_BAR && desc.caps == RBAR_CAPS_FLAT && desc.slant == 0)
        desc.skew = sometimes(-12, 12);
    return desc;
}

static void expect_changes_reported(bar_desc desc) {
    rbar_bar *bar;
    EXPECT_OK(rbar_priv_bar_create(test_context(), &desc, &bar));
    posed_bar before = {bar, .state = random_state()};
    rbar_image was = drawn_posed(before);
    for (int step = 0; step < 8; step++) {
        const posed_bar after = next_pose(before);
        const rbar_image is = drawn_posed(after);
        const reported_changes *changes = changes_between(before, after);
        FOR_EACH_PIXEL(is) {
            EXPECT(changes->holds[y][x] ||
                       !memcmp(bytes_of_pixel(was, x, y), bytes_of_pixel(is, x, y), 4),
                   "kind %d changes at %d,%d from fill %g and trail %g to %g and %g", desc.kind, x,
                   y, before.state.fill, before.state.trail, after.state.fill, after.state.trail);
        }
        EXPECT(changes_between(after, after)->rect_count == 0, "one state differs from itself");
        before = after;
        was = is;
    }
    rbar_bar_destroy(bar);
}

TEST(every_pixel_that_differs_between_two_states_is_in_a_reported_rectangle) {
    FOR_EACH_CASE(1000) {
        expect_changes_reported(with_moving_looks(random_description()));
    }
}

// Each of these reaches beyond the stretch of the course that its front passes.
static bar_desc far_reaching_bar(void) {
    const bool is_ring = one_in(2);
    bar_desc desc = rbar_priv_bar_defaults(is_ring ? RBAR_KIND_RING : RBAR_KIND_BAR, 40, 40);
    desc.box.x = desc.box.y = 20;
    desc.edge = sometimes(1, 10);
    desc.edge_color = RED;
    if (is_ring) {
        desc.thickness = desc.radius * random_float(0.7, 1);
        desc.caps = RBAR_CAPS_ROUND;
        desc.segments = random_int(0, 3);
        desc.span = random_float(150, 360);
    } else {
        desc.box.height = random_float(6, 20);
        desc.slant = random_float(65, 80);
        desc.rotate = random_angle();
        add_marks_and_lives(&desc);
    }
    return desc;
}

TEST(thick_caps_stubby_cells_and_steep_slants_change_within_their_rectangles) {
    FOR_EACH_CASE(400) {
        expect_changes_reported(far_reaching_bar());
    }
}

TEST(a_small_step_is_reported_as_a_few_small_rectangles) {
    FOR_EACH_CASE(200) {
        static const rbar_kind kinds[] = {RBAR_KIND_RING, RBAR_KIND_BAR, RBAR_KIND_IMAGE};
        rbar_bar_desc desc = rbar_bar_defaults(kinds[random_int(0, 2)], 256, 256);
        desc.feather = sometimes(0.001, 0.005);
        const rbar_bar *bar = case_bar(&desc);
        const double fill = random_float(0.01, 0.98);
        const reported_changes *changes = changes_between(
            (posed_bar){bar, .state.fill = fill}, (posed_bar){bar, .state.fill = fill + 0.005});
        EXPECT(changes->rect_count > 0 && changes->rect_count <= 8, "kind %d has %d rectangles",
               desc.kind, changes->rect_count);
        EXPECT(changes->area < 0.1 * 256 * 256, "kind %d has %g pixels", desc.kind, changes->area);
    }
}

TEST(states_that_look_alike_report_nothing) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 40, 40);
    desc.range_to = 0.5;
    const rbar_bar *bar = case_bar(&desc);
    const posed_bar before = {bar, .state.fill = 0.6},
                    after = {bar, .state = {0.9, .trail = 1, .time = 0.3}};
    EXPECT(changes_between(before, after)->rect_count == 0, "a full ring changes");
}

// Such a bar keeps its runs as it turns, unless it turns about another point.
TEST(a_whole_ring_turns_like_any_other_bar) {
    FOR_EACH_CASE(300) {
        bar_desc desc = rbar_priv_bar_defaults(one_in(4) ? RBAR_KIND_ORB : RBAR_KIND_RING,
                                               random_float(20, SIDE), random_float(20, SIDE));
        const rbar_point anchor = {random_float(10, 30), random_float(10, 30)};
        desc.anchor = one_in(4) ? &anchor : NULL;
        desc.rotate = sometimes(0, 360);
        desc.border = sometimes(0, 3);
        desc.no_aa = one_in(4);
        if (desc.kind == RBAR_KIND_RING) {
            desc.direction = any_direction();
            desc.filled = random_paint();
            desc.track = random_paint();
        }
        const rbar_state still = random_state();
        rbar_state state = still;
        state.turn = random_angle();
        bar_desc made = desc;
        made.rotate += state.turn;

        const rbar_image ground = noise_picture(SIDE, SIDE, any_target_format());
        const rbar_rect band = {0, random_int(0, SIDE - 1), SIDE, 20},
                        *clip = one_in(2) ? &band : NULL;
        EXPECT_SAME_BYTES(drawn_over(ground, clip, test_context(), &desc, state),
                          drawn_over(ground, clip, plain_context(), &made, still));
    }
}

static rbar_paint recolored(rbar_paint paint) {
    rbar_stop *stops = case_memory(4 * sizeof *stops);
    for (size_t i = 0; i < paint.stop_count; i++)
        stops[i] = (rbar_stop){paint.stops[i].at, random_color()};
    return (rbar_paint){random_color(), paint.stops ? stops : NULL, paint.stop_count};
}

TEST(at_fill_0_the_filled_paint_makes_no_difference) {
    FOR_EACH_CASE(500) {
        bar_desc desc = random_description();
        rbar_state state = random_state();
        state.fill = 0;
        const rbar_image picture = drawn_alone(&desc, state);
        desc.filled = recolored(desc.filled);
        EXPECT_SAME_BYTES(drawn_alone(&desc, state), picture);
    }
}

TEST(at_fill_1_track_and_trail_make_no_difference) {
    FOR_EACH_CASE(500) {
        bar_desc desc = random_description();
        if (desc.kind == RBAR_KIND_IMAGE || desc.kind == RBAR_KIND_ORB)
            desc.span = 360; // these stay unfilled outside their span
        rbar_state state = random_state();
        state.fill = 1;
        const rbar_image picture = drawn_alone(&desc, state);
        desc.track = recolored(desc.track);
        desc.trail_color = random_color();
        EXPECT_SAME_BYTES(drawn_alone(&desc, state), picture);
    }
}

// Leaves only the filled paint, in one colour, so that alpha measures the filled area.
static bar_desc filled_part_of(bar_desc desc) {
    desc.filled = (rbar_paint){.color = WHITE};
    desc.track = (rbar_paint){.color = NO_COLOR};
    desc.empty = desc.texture = (rbar_image){0};
    desc.border_color = desc.mark_color = NO_COLOR;
    desc.gloss = desc.glow = 0;
    return desc;
}

TEST(the_filled_area_starts_at_nothing_and_never_shrinks) {
    FOR_EACH_CASE(400) {
        bar_desc desc = filled_part_of(random_description());
        desc.life_count = 0;
        desc.strip = RBAR_STRIP_CUT;
        rbar_state state = {.time = random_float(0, 1)};
        double before = total_of(drawn_alone(&desc, state)).a;
        EXPECT_NEAR(before, 0, 0);
        while (state.fill < 1) {
            state.fill += random_magnitude(0.001, 0.5);
            const double area = total_of(drawn_alone(&desc, state)).a;
            // Corners snap to 1/256 of a pixel, which can move a long edge past a few samples.
            EXPECT(area >= before - 0.1, "kind %d shrinks from %g to %g at fill %g", desc.kind,
                   before, area, state.fill);
            before = fmax(before, area);
        }
    }
}

// A part of a bar alone, in premultiplied pixels.
static rbar_image part_under_flash(const rbar_bar *bar, rbar_state state, bar_part part,
                                   bar_flash flash) {
    const rbar_target target = {.image = blank_picture(SIDE, SIDE, RBAR_RGBA8_PREMUL)};
    EXPECT_OK(rbar_priv_bar_draw_part(test_context(), &target, bar, &state, NULL, part, flash));
    return target.image;
}

// Gives the largest distance from the mix that a flash should make.
static double flash_error(rbar_image calm, rbar_image lit, bar_flash flash) {
    const double target[] = {flash.color.r, flash.color.g, flash.color.b};
    double worst = 0;
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        const ptrdiff_t y = i / (4 * SIDE), x = i % (4 * SIDE);
        const uint8_t *before = (const uint8_t *)calm.pixels + y * calm.stride;
        const uint8_t *after = (const uint8_t *)lit.pixels + y * lit.stride;
        const double goal = i % 4 == 3 ? before[x] : target[i % 4] * before[x | 3];
        worst = fmax(worst, fabs(before[x] + (goal - before[x]) * flash.strength - after[x]));
    }
    return worst;
}

TEST(a_flash_mixes_the_filled_part_of_any_bar_and_keeps_its_alpha) {
    FOR_EACH_CASE(600) {
        bar_desc desc = random_description();
        desc.opacity = 1;
        rbar_bar *bar;
        EXPECT_OK(rbar_priv_bar_create(test_context(), &desc, &bar));
        bar_flash flash = {random_color(), one_in(3) ? 1 : random_float(0, 1)};
        flash.color.a = 1;
        const rbar_state state = random_state(), empty = {.trail = state.trail};
        const double error = flash_error(part_under_flash(bar, state, PART_FILLED, (bar_flash){0}),
                                         part_under_flash(bar, state, PART_FILLED, flash), flash);
        const double error_when_empty =
            flash_error(part_under_flash(bar, empty, PART_WHOLE, (bar_flash){0}),
                        part_under_flash(bar, empty, PART_WHOLE, flash), (bar_flash){0});
        rbar_bar_destroy(bar);
        EXPECT(error <= 2, "kind %d is off by %g", desc.kind, error);
        EXPECT(error_when_empty <= 1, "kind %d flashes when empty", desc.kind);
    }
}
