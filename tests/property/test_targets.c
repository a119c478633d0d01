// Where and how a drawing lands must not change it, whether it is a mesh or a bar.
#include <string.h>

#include "property/drawings.h"

typedef struct {
    rbar_mesh mesh;
    const rbar_bar *bar; // in place of the mesh
    rbar_state state;
} drawing;

static bool shade_by_place(const rbar_fragment *fragment, void *user, rbar_color *color) {
    *color = rbar_texture_sample(user, fragment->u, fragment->v, &fragment->footprint);
    color->r = fragment->x / SIDE;
    color->g = fragment->y / SIDE;
    return fragment->values[0] < 50;
}

static rbar_mesh random_mesh(void) {
    const triangles list =
        one_in(5) ? random_far_triangle() : random_triangles((size_t)random_int(1, 8));
    if (one_in(4))
        paint_triangles(list, random_color());
    rbar_mesh mesh = mesh_of(list, one_in(2));
    if (one_in(4)) {
        mesh.shader = shade_by_place;
        mesh.user = random_texture();
    } else if (one_in(2)) {
        mesh.texture = random_texture();
    }
    return mesh;
}

static rbar_image perhaps_an_image(rbar_box box) {
    if (one_in(2))
        return (rbar_image){0};
    const int width = one_in(2) ? (int)box.width : random_int(1, 150);
    const int height = width == (int)box.width ? (int)box.height : random_int(1, 150);
    return noise_picture(width, height,
                         one_in(2) ? (rbar_format)random_int(RBAR_RGBA8, RBAR_RGB565) : RBAR_RGBA8);
}

static rbar_bar *random_bar(rbar_kind kind) {
    rbar_bar_desc desc = rbar_bar_defaults(kind, 70, 61);
    desc.box.x = one_in(2) ? 3 : random_float(-10, 10);
    desc.box.y = desc.box.x == 3 ? 5 : random_float(-10, 10);
    desc.no_aa = one_in(4);
    desc.start = random_angle();
    desc.span = one_in(2) ? 360 : random_float(1, 360);
    desc.feather = one_in(4) ? random_float(0, 0.3) : 0;
    desc.filled.color = random_color();
    desc.track.color = random_color();
    const int last = kind == RBAR_KIND_RING ? RBAR_DIRECTION_SPLIT : RBAR_DIRECTION_INWARD;
    desc.direction = (rbar_direction)random_int(0, last);
    if (kind == RBAR_KIND_RING) {
        desc.radius = random_float(2, 40);
        desc.thickness = random_magnitude(0.3, 50);
    } else {
        desc.sprite = perhaps_an_image(desc.box);
        desc.empty = perhaps_an_image(desc.box);
        desc.mask = perhaps_an_image(desc.box);
    }
    return case_bar(&desc);
}

static drawing random_drawing(void) {
    if (one_in(2))
        return (drawing){.mesh = random_mesh()};
    return (drawing){.bar = random_bar(one_in(2) ? RBAR_KIND_RING : RBAR_KIND_IMAGE),
                     .state = {.fill = random_fill()}};
}

static void draw_with(rbar_context *context, const drawing *what, rbar_target target) {
    const rbar_status status = what->bar ? rbar_bar_draw(context, &target, what->bar, &what->state)
                                         : rbar_mesh_draw(context, &target, &what->mesh);
    EXPECT(status == RBAR_OK, "%s", rbar_context_error(context));
}

static rbar_image drawn_over(rbar_image background, const drawing *what, rbar_target target) {
    target.image = copy_of_picture(background);
    draw_with(test_context(), what, target);
    return target.image;
}

static rbar_image random_background(int side, rbar_format format) {
    return one_in(3) ? blank_picture(side, side, format) : noise_picture(side, side, format);
}

TEST(every_instruction_set_and_short_cut_gives_the_same_bytes) {
    FOR_EACH_CASE(400) {
        const drawing what = random_drawing();
        const rbar_image background = random_background(SIDE, any_target_format());
        const rbar_image plain = copy_of_picture(background);
        draw_with(plain_context(), &what, (rbar_target){.image = plain});
        for (size_t isa = 0; isa < count_isas(); isa++) {
            const rbar_image picture = copy_of_picture(background);
            draw_with(context_for_isa(isa), &what, (rbar_target){.image = picture});
            EXPECT_SAME_BYTES(picture, plain);
        }
    }
}

TEST(every_format_gets_what_rgba_gets) {
    FOR_EACH_CASE(400) {
        const drawing what = random_drawing();
        const rbar_image background =
            random_background(SIDE, (rbar_format)random_int(RBAR_BGRA8, RBAR_RGB565));
        const rbar_image picture = drawn_over(background, &what, (rbar_target){0});
        EXPECT_ROUNDED_FROM(picture,
                            drawn_over(picture_as_rgba(background), &what, (rbar_target){0}));
    }
}

TEST(a_clip_changes_nothing_inside_and_touches_nothing_outside) {
    FOR_EACH_CASE(300) {
        const drawing what = random_drawing();
        const rbar_image background = random_background(SIDE, any_target_format());
        const rbar_rect clip = {random_int(-9, 60), random_int(-9, 60), random_int(0, SIDE),
                                random_int(0, SIDE)};
        rbar_target target = {.x = random_int(-9, 9), .y = random_int(-9, 9)};
        const rbar_image expected = drawn_over(background, &what, target);
        FOR_EACH_PIXEL(expected) {
            if (x < clip.x || x >= clip.x + clip.width || y < clip.y || y >= clip.y + clip.height)
                memcpy(bytes_of_pixel(expected, x, y), bytes_of_pixel(background, x, y),
                       (size_t)bytes_per_pixel(background.format));
        }
        target.clip = &clip;
        EXPECT_SAME_BYTES(drawn_over(background, &what, target), expected);
    }
}

// Only a few pixels in a bar are so nearly solid that their run decides whether they count as that.
// A column at a time puts the side of a clip beside each of them.
TEST(a_turned_bar_is_the_same_column_by_column) {
    FOR_EACH_CASE(40) {
        const int side = 150;
        const rbar_kind kind = one_in(2) ? RBAR_KIND_RING : RBAR_KIND_BAR;
        rbar_bar_desc desc = rbar_bar_defaults(kind, (float)side, (float)side);
        desc.radius = random_float(60, 75);
        desc.thickness = random_float(20, 75);
        desc.span = kind == RBAR_KIND_RING && one_in(2) ? 300 : 360;
        desc.border = one_in(2) ? random_float(1, 5) : 0;
        desc.filled.color = random_color();
        desc.track.color = random_color();
        drawing what = {.bar = case_bar(&desc), .state = {.fill = random_fill()}};
        what.state.turn = random_float(1, 359);
        const rbar_image background = noise_picture(side, side, random_target_format());
        const rbar_image picture = copy_of_picture(background);
        for (int x = 0; x < side; x++)
            draw_with(test_context(), &what,
                      (rbar_target){picture, .clip = &(rbar_rect){x, 0, 1, side}});
        EXPECT_SAME_BYTES(picture, drawn_over(background, &what, (rbar_target){0}));
    }
}

static rbar_image part_of(rbar_image whole, int x, int y, int side) {
    return (rbar_image){bytes_of_pixel(whole, x, y), side, side, whole.stride, whole.format};
}

TEST(an_offset_only_moves_the_picture) {
    FOR_EACH_CASE(300) {
        const drawing what = random_drawing();
        const rbar_image large = random_background(SIDE + 40, any_target_format());
        const int x = random_int(0, 40), y = random_int(0, 40);
        const int origin_x = random_int(-20, 40), origin_y = random_int(-20, 40);
        const rbar_image whole =
            drawn_over(large, &what, (rbar_target){.x = origin_x, .y = origin_y});
        const rbar_image window = drawn_over(part_of(large, x, y, SIDE), &what,
                                             (rbar_target){.x = origin_x - x, .y = origin_y - y});
        EXPECT_SAME_BYTES(window, part_of(whole, x, y, SIDE));
    }
}

TEST(any_stride_gives_the_same_picture_and_spares_the_gaps) {
    FOR_EACH_CASE(200) {
        const drawing what = random_drawing();
        const rbar_image background = random_background(SIDE, any_target_format());
        const ptrdiff_t row = background.stride, gap = random_int(0, 9), pitch = row + gap;
        uint8_t *memory = case_memory((size_t)(SIDE * pitch));
        memset(memory, 0xa5, (size_t)(SIDE * pitch));
        rbar_image odd = {memory + gap, SIDE, SIDE, pitch, background.format};
        if (one_in(2)) {
            odd.pixels = bytes_of_pixel(odd, 0, SIDE - 1);
            odd.stride = -pitch;
        }
        for (int y = 0; y < SIDE; y++)
            memcpy(bytes_of_pixel(odd, 0, y), bytes_of_pixel(background, 0, y), (size_t)row);
        rbar_target target = {.image = odd};
        if (odd.stride == row)
            target.image.stride = 0;
        draw_with(test_context(), &what, target);
        EXPECT_SAME_BYTES(odd, drawn_over(background, &what, (rbar_target){0}));
        for (ptrdiff_t i = 0; i < SIDE * gap; i++)
            EXPECT(memory[i / gap * pitch + i % gap] == 0xa5, "a gap between rows was written");
    }
}

TEST(a_bar_blends_over_straight_and_premultiplied_pixels) {
    FOR_EACH_CASE(150) {
        const drawing what = {.bar = random_bar(one_in(2) ? RBAR_KIND_RING : RBAR_KIND_IMAGE),
                              .state = {.fill = random_fill()}};
        const rbar_image alone =
            drawn_over(blank_picture(SIDE, SIDE, RBAR_RGBA8_PREMUL), &what, (rbar_target){0});
        const rbar_image background = random_background(SIDE, random_target_format());
        const rbar_image picture = drawn_over(background, &what, (rbar_target){0});
        FOR_EACH_PIXEL(picture) {
            EXPECT_SHADE(picture, x, y,
                         shade_over(shade_at(alone, x, y), shade_at(background, x, y)), 2.05);
        }
    }
}
