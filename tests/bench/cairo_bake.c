// What someone would write in place of our tool: the ring or a sheet of it, by Cairo, as a PNG.
#include <stdio.h>
#include <stdlib.h>

#include "bench/cairo_ring.h"

static int whole_number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv) {
    if (argc != 6) {
        fprintf(stderr, "usage: cairo_bake SIZE FRAMES FILL_OF_ONE_FRAME STROKES FILE\n");
        return EXIT_FAILURE;
    }
    const int size = whole_number(argv[1]), frames = whole_number(argv[2]);
    const int columns = sheet_columns(frames);
    cairo_surface_t *sheet =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns * size, sheet_rows(frames) * size);
    const cairo_ring ring = {cairo_create(sheet), .strokes = whole_number(argv[4]) == STROKED};
    for (int i = 0; i < frames; i++) {
        const int column = i % columns, row = i / columns;
        cairo_identity_matrix(ring.cairo);
        cairo_translate(ring.cairo, column * size, row * size);
        draw_cairo_ring(&ring, size, frames > 1 ? i / (frames - 1.0) : strtod(argv[3], NULL));
    }
    const cairo_status_t status = cairo_surface_write_to_png(sheet, argv[5]);
    cairo_destroy(ring.cairo);
    cairo_surface_destroy(sheet);
    return status == CAIRO_STATUS_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
