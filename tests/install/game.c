// A game that needs no image files from the library, so it also builds with the sources embedded.
#include <radialbar.h>
#include <stdio.h>

enum {
    SIDE = 64,
};

static unsigned char pixels[SIDE * SIDE][4];

static bool draw(rbar_context *context) {
    const rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, SIDE, SIDE);
    const rbar_target target = {.image = {.pixels = pixels, .width = SIDE, .height = SIDE}};
    rbar_bar *bar = NULL;
    const bool drawn = rbar_bar_create(context, &desc, &bar) == RBAR_OK &&
                       rbar_bar_draw(context, &target, bar, &(rbar_state){.fill = 0.7}) == RBAR_OK;
    rbar_bar_destroy(bar);
    return drawn;
}

static bool save_tga(const char *path) {
    // Plain 32-bit pixels, top row first.
    const unsigned char header[18] = {[2] = 2, [12] = SIDE, [14] = SIDE, [16] = 32, [17] = 0x28};
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fwrite(header, 1, sizeof header, file);
    for (int i = 0; i < SIDE * SIDE; i++)
        fprintf(file, "%c%c%c%c", pixels[i][2], pixels[i][1], pixels[i][0], pixels[i][3]);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    rbar_context *context;
    if (argc != 2 || rbar_context_create(NULL, &context) != RBAR_OK)
        return 1;
    puts(rbar_version());
    const bool done = draw(context) && save_tga(argv[1]);
    rbar_context_destroy(context);
    return !done;
}
