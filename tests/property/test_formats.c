// The formats of screens against RGBA, and images that are blended pixel for pixel.
// test_targets.c and test_combinations.c draw random meshes and bars in each format.
#include <string.h>

#include "property/drawings.h"
#include "raster/layer.h"

static rbar_image every_rgb565_pixel(int width, int height) {
    const rbar_image picture = blank_picture(width, height, RBAR_RGB565);
    FOR_EACH_PIXEL(picture) {
        memcpy(bytes_of_pixel(picture, x, y), &(uint16_t){(uint16_t)(y * width + x)}, 2);
    }
    return picture;
}

static void fill_box(rbar_image picture, rbar_box box, rbar_color color) {
    rbar_vertex quad[6];
    rbar_put_quad(quad, box, (rbar_color[4]){color, color, color, color});
    draw_mesh_on(picture, (rbar_mesh){.vertices = quad, .vertex_count = 6});
}

// This ties the tests' own reading of the formats to known bytes.
TEST(channels_lie_where_the_header_says) {
    const rbar_color orange = {1, 0.4f, 0, 0.6f};
    const struct {
        rbar_format format;
        const void *bytes;
        size_t size;
    } known[] = {{RBAR_BGRA8, (uint8_t[]){0, 102, 255, 153}, 4},
                 {RBAR_BGRA8_PREMUL, (uint8_t[]){0, 61, 153, 153}, 4},
                 {RBAR_BGRX8, (uint8_t[]){0, 61, 153}, 3},
                 {RBAR_RGB565, &(uint16_t){19 << 11 | 15 << 5}, 2}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        rbar_image image;
        EXPECT_OK(rbar_image_create(test_context(), 3, 2, known[i].format, &image));
        assert_int_equal(image.stride, 3 * bytes_per_pixel(image.format));
        rbar_image corner;
        EXPECT_OK(rbar_image_crop(test_context(), &image, (rbar_rect){2, 1, 1, 1}, &corner));
        fill_box(corner, (rbar_box){0, 0, 1, 1}, orange);
        assert_memory_equal(bytes_of_pixel(image, 2, 1), known[i].bytes, known[i].size);
        rbar_image_destroy(&image);
    }
}

TEST(what_is_not_drawn_on_keeps_its_bytes) {
    FOR_EACH_CASE(20) {
        const rbar_image before =
            one_in(2) ? every_rgb565_pixel(257, 256) : noise_picture(257, 256, RBAR_BGRX8);
        const rbar_image picture = copy_of_picture(before);
        rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 257, 256);
        desc.filled.color = desc.track.color = NO_COLOR;
        EXPECT_OK(rbar_bar_draw(test_context(), &(rbar_target){.image = picture}, case_bar(&desc),
                                &(rbar_state){.fill = 0.4}));
        fill_box(picture, (rbar_box){0, 0, 257, 256}, NO_COLOR);
        EXPECT_SAME_BYTES(picture, before);
    }
}

static void draw_pixels(rbar_target target, rbar_image image, int x, int y, float opacity) {
    EXPECT_OK(rbar_priv_draw_pixels(test_context(), &target, &image, x, y, opacity));
}

TEST(every_level_rounds_to_the_nearest_in_rgb565) {
    FOR_EACH_CASE(4) {
        const rbar_image levels = blank_picture(256, 1, RBAR_RGBA8);
        FOR_EACH_PIXEL(levels) {
            set_levels(levels, x, y, (int[]){x, 255 - x, x ^ 85, 255});
        }
        const rbar_image picture = blank_picture(256, 1, RBAR_RGB565);
        draw_pixels((rbar_target){.image = picture}, levels, 0, 0, 1);
        EXPECT_SAME_BYTES(picture, picture_as(levels, RBAR_RGB565));
    }
}

enum {
    VEILS = 12
};

// One veil alone is too faint to change a channel of five bits.
static rbar_status draw_veils(rbar_context *context, const rbar_target *target, const void *box) {
    const rbar_color veil = {1, 1, 1, 2 / 255.0f};
    rbar_vertex quad[6];
    rbar_put_quad(quad, *(const rbar_box *)box, (rbar_color[4]){veil, veil, veil, veil});
    for (int i = 0; i < VEILS; i++)
        TRY(rbar_mesh_draw(context, target, &(rbar_mesh){.vertices = quad, .vertex_count = 6}));
    return RBAR_OK;
}

// The pictures are large enough to need several bands.
TEST(draws_that_go_as_one_round_once) {
    FOR_EACH_CASE(4) {
        const rbar_image picture = every_rgb565_pixel(701, 403), wide = picture_as_rgba(picture);
        const rbar_rect area = {-5, 3, 690, 500};
        const rbar_box box = {-5, 3, 690, 500};
        const bool is_faded = one_in(2);
        for (int i = 0; i < 2; i++) {
            const rbar_target target = {i ? picture : wide, &(rbar_rect){1, 0, 999, 401}, 9, -1};
            const faded_layer layer = {area, 0.7f, draw_veils, &box, SCRATCH_LAYER};
            EXPECT_OK(is_faded
                          ? rbar_priv_draw_layer(test_context(), &target, &layer)
                          : rbar_priv_draw_as_one(test_context(), &target, area, draw_veils, &box));
        }
        EXPECT_SAME_BYTES(picture, picture_as(wide, RBAR_RGB565));
    }
}

TEST(a_scene_rounds_once_for_all_its_layers) {
    FOR_EACH_CASE(24) {
        const rbar_scene_desc desc = {
            .options = (const char *[]){"--preset", "speedometer", "--size", "64", NULL}};
        const rbar_state state = {.fill = random_fill(), .fade = one_in(3) ? 0.3f : 0};
        const rbar_image picture =
            noise_picture(SIDE, SIDE, one_in(2) ? RBAR_RGB565 : any_target_format());
        const rbar_image rgba = picture_as_rgba(picture);
        rbar_scene *scene;
        EXPECT_OK(rbar_scene_create(test_context(), &desc, &scene));
        EXPECT_OK(
            rbar_scene_draw(test_context(), &(rbar_target){picture, NULL, 13, -2}, scene, &state));
        EXPECT_OK(
            rbar_scene_draw(test_context(), &(rbar_target){rgba, NULL, 13, -2}, scene, &state));
        rbar_scene_destroy(scene);
        EXPECT_ROUNDED_FROM(picture, rgba);
    }
}

// Stretches that are all clear or all opaque have ways of their own.
static rbar_image patchy_picture(int width, int height, rbar_format format) {
    const rbar_image picture = noise_picture(width, height, format);
    FOR_EACH_PIXEL(picture) {
        if (y % 4 == 1)
            set_levels(picture, x, y, (int[]){0, 0, 0, 0});
        else if (y % 4 == 2)
            set_levels(picture, x, y, (int[]){x, y, 200, 255});
    }
    return picture;
}

static bool holds(rbar_rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

TEST(pixels_blend_over_any_target_at_their_place_and_opacity) {
    FOR_EACH_CASE(300) {
        const rbar_format format = any_target_format();
        const rbar_image ground =
            one_in(4) ? blank_picture(41, 23, format) : noise_picture(41, 23, format);
        const rbar_rect area = {random_int(-20, 30), random_int(-9, 9), random_int(1, 60), 20};
        const rbar_image image =
            patchy_picture(area.width, area.height, one_in(3) ? RBAR_RGBA8 : RBAR_RGBA8_PREMUL);
        const float opacity = one_in(2) ? 1 : random_float(0, 1);
        const rbar_rect clip = {random_int(-5, 9), 2, random_int(0, 60), 19};
        const rbar_image picture = copy_of_picture(ground), rgba = picture_as_rgba(ground);
        draw_pixels((rbar_target){picture, &clip, 3, -2}, image, area.x - 3, area.y + 2, opacity);
        draw_pixels((rbar_target){rgba, &clip, 0, 0}, image, area.x, area.y, opacity);
        EXPECT_ROUNDED_FROM(picture, rgba);
        // Straight pixels round their colour and their alpha, and both count.
        const double tolerance = rgba.format == RBAR_RGBA8 ? 1.01 : 0.501;
        FOR_EACH_PIXEL(rgba) {
            const bool is_drawn = holds(clip, x, y) && holds(area, x, y);
            const shade top = is_drawn ? shade_at(image, x - area.x, y - area.y) : (shade){0};
            EXPECT_SHADE(rgba, x, y, shade_over(shade_scale(top, opacity), shade_at(ground, x, y)),
                         is_drawn ? tolerance : 0);
        }
    }
}

// Each colour at each alpha, over each colour: on opaque pixels, and on premultiplied ones.
TEST(straight_pixels_blend_to_the_nearest_level) {
    const rbar_image top = blank_picture(256, 256, RBAR_RGBA8);
    FOR_EACH_PIXEL(top) {
        set_levels(top, x, y, (int[]){x, 255 - x, x, y});
    }
    const rbar_image grounds[] = {blank_picture(256, 256, RBAR_RGBA8),
                                  blank_picture(256, 256, RBAR_RGBA8_PREMUL)};
    for (int level = 0; level < 256; level++) {
        const rbar_image ground = grounds[level % 2];
        const int behind[] = {level, level ^ 1, 0, level % 2 ? level : 255};
        FOR_EACH_PIXEL(ground) {
            set_levels(ground, x, y, behind);
        }
        draw_pixels((rbar_target){.image = ground}, top, 0, 0, 1);
        FOR_EACH_PIXEL(ground) {
            const int own[] = {x, 255 - x, x, 255};
            for (int c = 0; c < 4; c++)
                if (bytes_of_pixel(ground, x, y)[c] !=
                    (int)((own[c] * y + behind[c] * (255 - y)) / 255.0 + 0.5))
                    EXPECT(false, "%d at alpha %d over %d is wrong", own[c], y, behind[c]);
        }
    }
}

static rbar_image screen_picture(void) {
    const rbar_format format = (rbar_format)random_int(RBAR_BGRA8, RBAR_RGB565);
    const int width = random_int(1, 40);
    return noise_picture(width, random_int(1, 40), format);
}

TEST(a_bar_reads_any_format_as_it_reads_rgba) {
    FOR_EACH_CASE(200) {
        const rbar_image picture = screen_picture();
        rbar_bar_desc desc =
            rbar_bar_defaults(one_in(4) ? RBAR_KIND_RING : RBAR_KIND_IMAGE, 40, 40);
        desc.filled.color = WHITE;
        rbar_image *image = &desc.texture;
        if (desc.kind == RBAR_KIND_IMAGE) {
            image = one_in(2) ? &desc.mask : &desc.sprite;
            desc.channel = (rbar_channel)random_int(RBAR_CHANNEL_R, RBAR_CHANNEL_A);
            desc.bounds = one_in(2) ? RBAR_BOUNDS_VISIBLE : desc.bounds;
        }
        *image = picture;
        const rbar_image drawn = picture_of_bar(&desc, 0.6);
        *image = picture_as_rgba(picture);
        EXPECT_SAME_BYTES(drawn, picture_of_bar(&desc, 0.6));
    }
}

typedef struct {
    size_t size;
    uint8_t bytes[1 << 14];
} file_in_memory;

static bool append(const void *bytes, size_t size, void *user) {
    file_in_memory *file = user;
    EXPECT(file->size + size <= sizeof file->bytes, "the file is too long");
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

TEST(a_file_holds_the_colours_of_any_format) {
    FOR_EACH_CASE(40) {
        const rbar_image picture = screen_picture();
        file_in_memory *file = case_memory(sizeof *file);
        const rbar_encode_desc desc = {
            .type = one_in(2) ? RBAR_FILE_PNG : RBAR_FILE_TGA, .write = append, .user = file};
        rbar_image read;
        EXPECT_OK(rbar_image_encode(test_context(), &picture, &desc));
        EXPECT_OK(rbar_image_decode(test_context(), file->bytes, file->size, &read));
        EXPECT_SAME_BYTES(read, picture_as_rgba(picture));
        rbar_image_destroy(&read);
    }
}

TEST(masks_are_written_and_images_finished_only_in_rgba) {
    const rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 8, 8);
    for (rbar_format format = RBAR_BGRA8; format <= RBAR_RGB565; format++) {
        rbar_image picture = blank_picture(8, 8, format);
        assert_int_equal(rbar_mask_write(test_context(), &picture, &desc, 1), RBAR_INVALID);
        assert_non_null(strstr(rbar_context_error(test_context()), "RBAR_RGBA8"));
        assert_int_equal(rbar_image_finish(test_context(), &picture, RBAR_ALPHA_BLEED),
                         RBAR_INVALID);
        EXPECT_SAME_BYTES(picture, blank_picture(8, 8, format));
    }
}
