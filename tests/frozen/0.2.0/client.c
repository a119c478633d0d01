// Uses every public function, field and constant that release 0.2.0 adds. It runs in a copy of its
// folder, and leaves its pictures in drawn/.
#include <radialbar.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == RBAR_OK)

enum {
    CELL = 48
};

static rbar_context *context;
static int deflations;

static void check(bool holds, const char *condition, int line) {
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s\n%s\n", line, condition,
            context ? rbar_context_error(context) : "");
    exit(1);
}

static bool write_to_file(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static size_t leave_to_library(const void *bytes, size_t size, void *stream, size_t room,
                               void *user) {
    deflations += bytes && size && stream && room && user;
    return 0;
}

// Destroys the image too.
static void save(rbar_image *image, const char *path) {
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL);
    rbar_deflater *const deflater = leave_to_library;
    const rbar_encode_desc desc = {.write = write_to_file, .user = file, .deflate = deflater};
    deflations = 0;
    OK(rbar_image_encode(context, image, &desc));
    CHECK(deflations == 1 && fclose(file) == 0);
    rbar_image_destroy(image);
}

static void show_states(void) {
    const rbar_color red = {1, 0, 0, 1};
    const rbar_state states[] = {
        {.fill = 0.6, .turn = 100}, {.fill = 0.6, .fade = 0.5F}, {.fill = 0.6, .color = &red}};
    const rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, CELL, CELL);
    rbar_image page;
    rbar_bar *bar;
    OK(rbar_image_create(context, 3 * CELL, CELL, RBAR_RGBA8, &page));
    OK(rbar_bar_create(context, &desc, &bar));
    for (int n = 0; n < 3; n++)
        OK(rbar_bar_draw(context, &(rbar_target){.image = page, .x = n * CELL}, bar, &states[n]));
    rbar_bar_destroy(bar);
    save(&page, "drawn/client_states.png");
}

static bool load(const char *name, const void **bytes, size_t *size, void *names) {
    static char content[1 << 16];
    FILE *file = fopen(name, "rb");
    ++*(int *)names;
    *bytes = content;
    *size = file ? fread(content, 1, sizeof content, file) : 0;
    return file && fclose(file) == 0;
}

static void show_scene(void) {
    int names = 0;
    rbar_loader *const loader = load;
    const rbar_scene_desc desc = {
        .json = "{\"preset\": \"speedometer\", \"under\": \"client_states.png#xywh=0,0,48,48\"}",
        .options = (const char *[]){"--size", "96", "--fill=0.6", NULL},
        .load = loader,
        .user = &names,
        .name = "drawn/hud.json",
    };
    rbar_scene *scene;
    rbar_image page;
    OK(rbar_scene_create(context, &desc, &scene));
    const rbar_rect bounds = rbar_scene_bounds(scene);
    const rbar_state state = rbar_scene_state(scene);
    CHECK(names == 1 && bounds.width == 96 && state.fill == 0.6);
    OK(rbar_image_create(context, bounds.width, bounds.height, RBAR_RGBA8, &page));
    OK(rbar_scene_draw(context, &(rbar_target){.image = page}, scene, &state));
    rbar_scene_destroy(scene);
    save(&page, "drawn/client_scene.png");
}

// Each is drawn on zeros, and saved as it stands.
static void show_format(rbar_format format, const char *path) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_HUE_WHEEL, CELL, CELL);
    desc.opacity = 0.8F;
    rbar_image page;
    rbar_bar *bar;
    OK(rbar_image_create(context, CELL, CELL, format, &page));
    OK(rbar_bar_create(context, &desc, &bar));
    OK(rbar_bar_draw(context, &(rbar_target){.image = page}, bar, &(rbar_state){.fill = 0.8}));
    rbar_bar_destroy(bar);
    save(&page, path);
}

static void *allocate(size_t size, void *blocks) {
    ++*(long *)blocks;
    return malloc(size);
}

static void release(void *memory, void *blocks) {
    --*(long *)blocks;
    free(memory);
}

static void check_version(void) {
#if RBAR_VERSION_MAJOR == 0 && RBAR_VERSION_MINOR < 2
#error "this needs release 0.2.0"
#endif
    char text[40];
    snprintf(text, sizeof text, "%d.%d.%d", RBAR_VERSION_MAJOR, RBAR_VERSION_MINOR,
             RBAR_VERSION_PATCH);
    CHECK(strcmp(text, rbar_version()) == 0);
}

static void check_comparing(void) {
    unsigned char golden[] = {10, 20, 30, 255, 0, 0, 0, 255},
                  now[] = {32, 20, 10, 255, 9, 0, 0, 255};
    rbar_difference difference;
    OK(rbar_image_compare(context, &(rbar_image){golden, 2, 1, 0, RBAR_RGBA8},
                          &(rbar_image){now, 2, 1, 0, RBAR_BGRA8}, 2, &difference));
    CHECK(difference.pixels == 1 && difference.largest == 9);
}

int main(void) {
    check_version();
    long blocks = 0;
    const rbar_allocator counting = {.allocate = allocate, .release = release, .user = &blocks};
    OK(rbar_context_create(&(rbar_context_desc){.allocator = counting}, &context));
    CHECK(blocks > 0 && rbar_context_note(context, 0) == NULL);
    check_comparing();
    show_states();
    show_scene();
    show_format(RBAR_BGRA8, "drawn/client_bgra.png");
    show_format(RBAR_BGRA8_PREMUL, "drawn/client_bgra_premultiplied.png");
    show_format(RBAR_BGRX8, "drawn/client_bgrx.png");
    show_format(RBAR_RGB565, "drawn/client_rgb565.png");
    rbar_context_destroy(context);
    context = NULL;
    CHECK(blocks == 0);
    return 0;
}
