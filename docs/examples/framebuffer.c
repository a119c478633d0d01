// A stamina wheel in a game's own framebuffer. The bar is prepared once. Each frame draws it at a
// new fill and place, straight into the game's pixels, and after the first allocates nothing.
#include <string.h>

#include "example.h"

enum {
    WIDTH = 480,
    HEIGHT = 200,
    PITCH = 512, // pixels from row to row, which video memory often rounds up
    GROUND = 168,
    FRAMES = 120,
};

static unsigned char framebuffer[HEIGHT][PITCH][4];

static const rbar_image screen = {
    .pixels = framebuffer,
    .width = WIDTH,
    .height = HEIGHT,
    .stride = sizeof framebuffer[0],
    .format = RBAR_RGBA8_PREMUL,
};

// The game's own drawing, which owes nothing to the library.
static void fill_rect(int left, int top, int width, int height, int red, int green, int blue) {
    const unsigned char pixel[4] = {(unsigned char)red, (unsigned char)green, (unsigned char)blue,
                                    255};
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            memcpy(framebuffer[y][x], pixel, sizeof pixel);
}

static void draw_world(int hero_x) {
    for (int y = 0; y < GROUND; y++)
        fill_rect(0, y, WIDTH, 1, 24 + y * y / 150, 30 + y / 2, 72 + y / 4);
    for (int i = 0; i < WIDTH / 24; i++) {
        const int height = 14 + i * i * 37 % 43;
        fill_rect(24 * i, GROUND - height, 24, height, 58, 44, 84);
    }
    fill_rect(0, GROUND, WIDTH, HEIGHT - GROUND, 22, 26, 35);
    fill_rect(hero_x, GROUND - 36, 20, 36, 255, 209, 102);
    fill_rect(hero_x + 10, GROUND - 29, 10, 5, 22, 26, 35);
}

static rbar_bar *prepare_wheel(rbar_context *context) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 64, 64);
    desc.thickness = 12;
    desc.filled.color = rgb(0x5cf28c);
    desc.track.color = (rbar_color){0, 0, 0, 0.45f};
    rbar_bar *wheel;
    check(context, rbar_bar_create(context, &desc, &wheel));
    return wheel;
}

// The hero runs to the right, and tires.
static void draw_frame(rbar_context *context, const rbar_bar *wheel, int frame) {
    const int hero_x = 20 + 2 * frame;
    draw_world(hero_x);

    const rbar_target beside_hero = {.image = screen, .x = hero_x + 16, .y = GROUND - 108};
    const rbar_state stamina = {.fill = 1 - frame / 360.0};
    check(context, rbar_bar_draw(context, &beside_hero, wheel, &stamina));
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, WIDTH, HEIGHT);

    rbar_bar *wheel = prepare_wheel(page.context);
    for (int frame = 0; frame < FRAMES; frame++)
        draw_frame(page.context, wheel, frame);
    rbar_bar_destroy(wheel);

    // A screenshot of the last frame.
    unsigned char(*rows)[WIDTH][4] = page.target.image.pixels;
    for (int y = 0; y < HEIGHT; y++)
        memcpy(rows[y], framebuffer[y], sizeof rows[y]);
    save_and_close(&page);
    return 0;
}
