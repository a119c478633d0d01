// Uses every public function, field and constant of release 0.1.0. It runs in a copy of its folder,
// and leaves its pictures in drawn/.
#include <radialbar.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == RBAR_OK)

enum {
    CELL = 48,
    COLUMNS = 8,
};

static const rbar_color white = {.r = 1, .g = 1, .b = 1, .a = 1}, red = {.r = 1, .a = 1},
                        green = {.g = 1, .a = 1}, faint_blue = {.b = 1, .a = 0.5F};

static rbar_context *context;
static rbar_image snake, wheel, tile, ramps;
static rbar_image page;
static int cells_used;

static void check(bool holds, const char *condition, int line) {
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s\n%s\n", line, condition,
            context ? rbar_context_error(context) : "");
    exit(1);
}

static rbar_image load(const char *path) {
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    rbar_image image;
    OK(rbar_image_decode(context, bytes, size, &image));
    return image;
}

typedef struct {
    FILE *file;
    rbar_image *image;
} saving;

static bool write_to_file(const void *bytes, size_t size, void *user) {
    return user && fwrite(bytes, 1, size, ((saving *)user)->file) == size;
}

static void destroy_image(void *user) {
    rbar_image_destroy(((saving *)user)->image);
}

// Destroys the image too.
static void save(rbar_image *image, const char *path, rbar_file_type type, rbar_compression level) {
    rbar_writer *const writer = write_to_file;
    saving job = {fopen(path, "wb"), image};
    CHECK(job.file != NULL);
    const rbar_encode_desc desc = {.type = type,
                                   .write = writer,
                                   .user = &job,
                                   .compression = level,
                                   .done_reading = destroy_image};
    OK(rbar_image_encode(context, image, &desc));
    CHECK(fclose(job.file) == 0);
    CHECK((image->pixels == NULL) == (type == RBAR_FILE_PNG));
    rbar_image_destroy(image);
}

static void begin_page(int rows, rbar_format format) {
    OK(rbar_image_create(context, COLUMNS * CELL, rows * CELL, format, &page));
    cells_used = 0;
}

static rbar_target next_cell(void) {
    const int cell = cells_used++;
    CHECK(cell / COLUMNS * CELL < page.height);
    return (rbar_target){.image = page, .x = cell % COLUMNS * CELL, .y = cell / COLUMNS * CELL};
}

static rbar_bar_desc bar_of(rbar_kind kind) {
    return rbar_bar_defaults(kind, CELL, CELL);
}

static rbar_mask_info show_in_state(const rbar_bar_desc *desc, rbar_state state) {
    rbar_bar *bar;
    OK(rbar_bar_create(context, desc, &bar));
    const rbar_target target = next_cell();
    OK(rbar_bar_draw(context, &target, bar, &state));
    const rbar_mask_info info = rbar_bar_mask_info(bar);
    rbar_bar_destroy(bar);
    return info;
}

static rbar_mask_info show(const rbar_bar_desc *desc) {
    return show_in_state(desc, (rbar_state){.fill = 0.6});
}

static void show_kinds(void) {
    const rbar_kind kinds[] = {RBAR_KIND_RING, RBAR_KIND_BAR, RBAR_KIND_ORB, RBAR_KIND_PIE,
                               RBAR_KIND_HUE_WHEEL};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        const rbar_bar_desc desc = bar_of(kinds[i]);
        CHECK(desc.kind == kinds[i]);
        show(&desc);
    }
}

static void show_directions(void) {
    const rbar_direction directions[] = {
        RBAR_DIRECTION_CW,      RBAR_DIRECTION_CCW,     RBAR_DIRECTION_SPLIT,
        RBAR_DIRECTION_RIGHT,   RBAR_DIRECTION_LEFT,    RBAR_DIRECTION_UP,
        RBAR_DIRECTION_DOWN,    RBAR_DIRECTION_SPLIT_X, RBAR_DIRECTION_SPLIT_Y,
        RBAR_DIRECTION_OUTWARD, RBAR_DIRECTION_INWARD,  RBAR_DIRECTION_FOLLOW};
    const rbar_mask_mode as_shape = RBAR_MASK_SHAPE;
    rbar_bar_desc desc = bar_of(RBAR_KIND_IMAGE);
    desc.mask = snake;
    desc.mask_mode = as_shape;
    for (size_t i = 0; i < COUNT(directions); i++) {
        desc.direction = directions[i];
        CHECK(show(&desc).is_shape);
    }
    desc.anchor = &(rbar_point){.x = CELL, .y = 0};
    show(&desc);
}

static void show_rings(void) {
    const rbar_caps round_caps = RBAR_CAPS_ROUND;
    const rbar_filter nearest = RBAR_FILTER_NEAREST;
    const rbar_stop stops[] = {{.at = 0, .color = red}, {.at = 0.8F, .color = green}};
    rbar_bar_desc desc = bar_of(RBAR_KIND_RING);
    desc.start = 225, desc.span = 270, desc.radius = 21, desc.thickness = 8;
    desc.caps = round_caps;
    desc.filled = (rbar_paint){.stops = stops, .stop_count = COUNT(stops)};
    desc.track = (rbar_paint){.color = faint_blue};
    desc.trail_color = white;
    show_in_state(&desc, (rbar_state){.fill = 0.6, .trail = 0.8});

    desc.caps = RBAR_CAPS_FLAT;
    desc.color_by_fill = true, desc.segments = 4, desc.gap = 3;
    desc.border = 1, desc.border_color = white, desc.opacity = 0.8F;
    show(&desc);

    desc = bar_of(RBAR_KIND_RING);
    desc.center = &(rbar_point){.x = 20, .y = 28};
    desc.radius = 18, desc.flip_x = true, desc.rotate = 20;
    show(&desc);
    desc.flip_y = true, desc.no_aa = true;
    show(&desc);

    const rbar_strip strips[] = {RBAR_STRIP_CUT, RBAR_STRIP_SQUEEZE};
    desc = bar_of(RBAR_KIND_RING);
    desc.sides = 7, desc.texture = tile, desc.filled.color = white;
    desc.filter = nearest;
    for (size_t i = 0; i < COUNT(strips); i++) {
        desc.strip = strips[i];
        show(&desc);
    }
}

static void show_gauges(void) {
    const rbar_round rounds[] = {RBAR_ROUND_NEAREST, RBAR_ROUND_UP, RBAR_ROUND_DOWN};
    rbar_bar_desc desc = bar_of(RBAR_KIND_RING);
    desc.range_from = 0.2, desc.range_to = 0.9, desc.snap = 5;
    for (size_t i = 0; i < COUNT(rounds); i++) {
        desc.round = rounds[i];
        show(&desc);
    }

    const double hit_points[] = {500, 1000, 500};
    const rbar_life lives[] = {{.phases = hit_points, .phase_count = 1},
                               {.phases = hit_points + 1, .phase_count = 2}};
    desc = bar_of(RBAR_KIND_RING);
    desc.lives = lives, desc.life_count = COUNT(lives);
    show_in_state(&desc, (rbar_state){.fill = 0.9, .held_back = 0.7});
    desc.no_pips = true;
    show_in_state(&desc, (rbar_state){.fill = 0.9});
}

static void show_straight_bars(void) {
    const float marks[] = {0.25F, 0.75F};
    rbar_bar_desc desc = bar_of(RBAR_KIND_BAR);
    desc.box = (rbar_box){.x = 4, .y = 16, .width = 40, .height = 16};
    desc.corner = 5, desc.slant = 20;
    desc.marks = marks, desc.mark_count = COUNT(marks);
    desc.mark_color = red, desc.mark_width = 3, desc.mark_length = 24;
    show(&desc);

    desc = bar_of(RBAR_KIND_BAR);
    desc.noise = 0.2F, desc.seed = 7, desc.feather = 0.05F;
    show(&desc);
}

static void show_discs(void) {
    rbar_bar_desc desc = bar_of(RBAR_KIND_ORB);
    desc.texture = tile, desc.second_texture = wheel;
    desc.gloss = 0.4F, desc.glow = 0.2F, desc.wave = 2;
    desc.light[0] = 1, desc.light[1] = -1, desc.light[2] = 1;
    show_in_state(&desc, (rbar_state){.fill = 0.6, .time = 0.3});

    desc = bar_of(RBAR_KIND_ORB);
    desc.plain = true, desc.by_area = true;
    show_in_state(&desc, (rbar_state){.fill = 0.25});

    const double slices[] = {30, 12, 58};
    desc = bar_of(RBAR_KIND_PIE);
    desc.slices = slices, desc.slice_count = COUNT(slices);
    show(&desc);
}

static void show_images(void) {
    const rbar_channel channels[] = {RBAR_CHANNEL_R, RBAR_CHANNEL_G, RBAR_CHANNEL_B,
                                     RBAR_CHANNEL_A};
    rbar_bar_desc desc = bar_of(RBAR_KIND_IMAGE);
    desc.mask = ramps, desc.mask_mode = RBAR_MASK_ORDER;
    for (size_t i = 0; i < COUNT(channels); i++) {
        desc.channel = channels[i];
        show(&desc);
    }
    desc.channel = RBAR_CHANNEL_R, desc.mask_mode = RBAR_MASK_AUTO;
    desc.invert = true, desc.normalize = true;
    const rbar_mask_info info = show(&desc);
    CHECK(!info.is_shape && info.low > 0.15F && info.low < 0.25F && info.high > 0.75F);

    desc = bar_of(RBAR_KIND_IMAGE);
    desc.box.height = 32, desc.sprite = wheel, desc.empty = tile, desc.filled.color = white;
    const rbar_method methods[] = {RBAR_METHOD_SHADER, RBAR_METHOD_SLICE};
    const rbar_angles angles[] = {RBAR_ANGLES_BOX, RBAR_ANGLES_TRUE};
    const rbar_bounds bounds[] = {RBAR_BOUNDS_IMAGE, RBAR_BOUNDS_VISIBLE};
    for (size_t i = 0; i < COUNT(methods); i++) {
        desc.method = methods[i], desc.angles = angles[i], desc.bounds = bounds[i];
        show(&desc);
    }
}

static void draw_bars(void) {
    begin_page(6, RBAR_RGBA8);
    show_kinds();
    show_directions();
    show_rings();
    show_gauges();
    show_straight_bars();
    show_discs();
    show_images();
    const rbar_alpha_mode mode = RBAR_ALPHA_BLEED;
    OK(rbar_image_finish(context, &page, mode));
    save(&page, "drawn/client_bars.png", RBAR_FILE_PNG, RBAR_COMPRESS_DEFAULT);
}

static bool shade_stripes(const rbar_fragment *fragment, void *texture, rbar_color *color) {
    const rbar_footprint step = fragment->footprint;
    const rbar_footprint blurred = {
        .dudx = 9 * step.dudx, .dvdx = 9 * step.dvdx, .dudy = step.dudy, .dvdy = step.dvdy};
    *color = rbar_texture_sample(texture, fragment->u, fragment->v, &blurred);
    color->r = fragment->color.r;
    color->a = fragment->values[3];
    return (int)(fragment->x + fragment->y) % 8 != 0;
}

static void show_mesh(const rbar_mesh *mesh) {
    const rbar_target target = next_cell();
    OK(rbar_mesh_draw(context, &target, mesh));
}

static void show_topologies(void) {
    const rbar_vertex corners[] = {
        {.x = 4, .y = 4, .u = 0, .v = 0, .color = white, .values = {[3] = 1}},
        {.x = 44, .y = 6, .u = 2, .v = 0, .color = red, .values = {[3] = 1}},
        {.x = 42, .y = 44, .u = 2, .v = 2, .color = faint_blue},
        {.x = 6, .y = 40, .u = 0, .v = 2, .color = green, .values = {[3] = 1}}};
    const uint32_t indices[] = {0, 1, 3, 2};
    rbar_texture *clamped, *repeated;
    rbar_texture_desc desc = {.image = tile, .filter = RBAR_FILTER_LINEAR, .wrap = RBAR_WRAP_CLAMP};
    OK(rbar_texture_create(context, &desc, &clamped));
    const rbar_wrap repeat = RBAR_WRAP_REPEAT;
    desc.wrap = repeat;
    OK(rbar_texture_create(context, &desc, &repeated));

    const rbar_topology fan = RBAR_TRIANGLE_FAN;
    rbar_mesh mesh = {.vertices = corners, .vertex_count = COUNT(corners), .topology = fan};
    show_mesh(&mesh);
    mesh.topology = RBAR_TRIANGLE_STRIP, mesh.indices = indices, mesh.index_count = COUNT(indices);
    mesh.texture = clamped, mesh.no_aa = true;
    show_mesh(&mesh);
    rbar_shader *const shader = shade_stripes;
    mesh.texture = NULL, mesh.shader = shader, mesh.user = repeated;
    show_mesh(&mesh);
    rbar_texture_destroy(clamped);
    rbar_texture_destroy(repeated);
}

static void show_helpers_upside_down_and_clipped(void) {
    rbar_vertex vertices[12];
    const rbar_color colors[] = {white, red, faint_blue, green};
    rbar_vertex *end = rbar_put_quad(vertices, (rbar_box){4, 4, 40, 24}, colors);
    end = rbar_put_line(end, (rbar_point){4, 44}, (rbar_point){44, 20}, 5, faint_blue);
    const rbar_mesh mesh = {.vertices = vertices,
                            .vertex_count = (size_t)(end - vertices),
                            .topology = RBAR_TRIANGLE_LIST};
    show_mesh(&mesh);

    const rbar_rect place = {.x = next_cell().x, .y = 0, .width = CELL, .height = CELL};
    rbar_image cell;
    OK(rbar_image_crop(context, &page, place, &cell));
    cell.pixels = (char *)cell.pixels + (cell.height - 1) * cell.stride;
    cell.stride = -cell.stride;
    const rbar_target target = {.image = cell, .clip = &(rbar_rect){0, 0, cell.width - 16, CELL}};
    OK(rbar_mesh_draw(context, &target, &mesh));
}

static void count_a_strips_triangles(void) {
    rbar_bar_desc desc = bar_of(RBAR_KIND_RING);
    desc.sides = 7;
    rbar_bar *bar;
    rbar_mesh mesh;
    OK(rbar_bar_create(context, &desc, &bar));
    OK(rbar_bar_triangles(context, bar, &(rbar_state){.fill = 1}, &mesh));
    CHECK(mesh.vertex_count / 3 == 14);
    rbar_bar_destroy(bar);
}

static void draw_meshes(void) {
    begin_page(1, RBAR_RGBA8_PREMUL);
    show_topologies();
    show_helpers_upside_down_and_clipped();
    save(&page, "drawn/client_meshes.png", RBAR_FILE_PNG, RBAR_COMPRESS_FAST);
}

static void write_other_files(void) {
    const rbar_bar_desc ring = bar_of(RBAR_KIND_RING);
    rbar_image mask;
    OK(rbar_image_create(context, CELL, CELL, RBAR_RGBA16, &mask));
    OK(rbar_mask_write(context, &mask, &ring, 1));
    save(&mask, "drawn/client_mask.png", RBAR_FILE_PNG, RBAR_COMPRESS_SMALL);

    OK(rbar_image_finish(context, &ramps, RBAR_ALPHA_PREMULTIPLY));
    CHECK(ramps.format == RBAR_RGBA8_PREMUL);
    save(&ramps, "drawn/client_premultiplied.tga", RBAR_FILE_TGA, RBAR_COMPRESS_DEFAULT);
    OK(rbar_image_finish(context, &snake, RBAR_ALPHA_CLEAR));
    save(&snake, "drawn/client_clear.bmp", RBAR_FILE_BMP, RBAR_COMPRESS_DEFAULT);
}

static void meet_errors(void) {
    rbar_image image;
    CHECK(rbar_image_decode(context, "no picture", 10, &image) == RBAR_INVALID);
    CHECK(rbar_context_error(context)[0] != '\0');
    CHECK(rbar_image_create(context, RBAR_MAX_SIDE + 1, 1, RBAR_RGBA8, &image) == RBAR_LIMIT);
    const rbar_encode_desc nowhere = {.write = write_to_file};
    const rbar_status status = rbar_image_encode(context, &tile, &nowhere);
    CHECK(status == RBAR_IO);
    CHECK(strcmp(rbar_status_string(status), rbar_status_string(RBAR_NO_MEMORY)) != 0);
}

// A limit may rise, and never fall.
static void check_limits(void) {
    const long limits[][2] = {{RBAR_MAX_SIDE, 16384},          {RBAR_MAX_PIXELS, 1L << 26},
                              {RBAR_MAX_COORDINATE, 1L << 21}, {RBAR_MAX_TRIANGLES, 1L << 20},
                              {RBAR_MAX_ITEMS, 1024},          {RBAR_MAX_SIDES, 65536}};
    for (size_t i = 0; i < COUNT(limits); i++)
        CHECK(limits[i][0] >= limits[i][1]);
}

int main(void) {
    CHECK(strcmp(rbar_version(), RBAR_VERSION) == 0);
    const rbar_context_desc desc = {.isa = rbar_isa_name(0)};
    OK(rbar_context_create(&desc, &context));
    CHECK(strcmp(rbar_context_isa(context), "portable") == 0);
    snake = load("inputs/snake.png");
    wheel = load("inputs/wheel.png");
    tile = load("inputs/tile.png");
    ramps = load("inputs/ramps.png");

    draw_bars();
    draw_meshes();
    count_a_strips_triangles();
    write_other_files();
    meet_errors();
    check_limits();

    rbar_image_destroy(&wheel);
    rbar_image_destroy(&tile);
    rbar_context_destroy(context);
    return 0;
}
