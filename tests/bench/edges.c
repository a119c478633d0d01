// How far each library's anti-aliasing is from the exact area that an arc has in each pixel.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/scenes.h"
#include "support/random.h"

enum {
    ARCS = 200,
    SIZE = 256,
};

// No edge is this far out, unless the picture is of some other arc.
#define WRONG_PICTURE 192

static arc random_arc(void) {
    arc shape;
    shape.centre.x = random_float(SIZE / 2.0 - 1, SIZE / 2.0 + 1);
    shape.centre.y = random_float(SIZE / 2.0 - 1, SIZE / 2.0 + 1);
    shape.outer = random_float(8, 120);
    shape.inner = shape.outer * random_float(0.3, 0.85);
    shape.from = random_float(0, 360);
    shape.sweep = random_float(10, 350);
    return shape;
}

// The mean is over the pixels that an edge crosses, in truth or in the picture.
static bool measure(const peer *library, const char *how, int variant) {
    printf("| %s%s |", library->name, how);
    if (!is_present(library)) {
        printf(" not run | not run |\n");
        return true;
    }
    const canvas frame = new_canvas(SIZE, SIZE);
    double largest = 0, sum = 0, count = 0;
    seed_random(1);
    for (int n = 0; n < ARCS; n++) {
        const arc shape = random_arc();
        clear_canvas(frame);
        library->driver->draw_arc(frame, shape, variant);
        for (int i = 0; i < SIZE * SIZE; i++) {
            const double exact = 255 * area_in_arc(i % SIZE, i / SIZE, shape);
            const int drawn = frame.pixels[4 * i + 3];
            const double error = fabs(drawn - exact);
            largest = fmax(largest, error);
            sum += error;
            count += drawn % 255 != 0 || error > 1e-3;
        }
    }
    free(frame.pixels);
    printf(" %.1f%s | %.2f |\n", largest, largest < WRONG_PICTURE ? "" : " DIFFERENT", sum / count);
    return largest < WRONG_PICTURE;
}

bool measure_edges(void) {
    if (!is_chosen("edges"))
        return true;
    printf("\n### Edge error (`edges`)\n\n"
           "Alpha against exact area, of 255, over the edge pixels of %d arcs with random radii\n"
           "from 8 to 120 pixels, and random centres, thicknesses and angles.\n\n"
           "| Library | Largest | Mean |\n|---|--:|--:|\n",
           ARCS);
    bool all_agree = measure(peers[0], "", FILLED);
    for (const peer *const *other = (const peer *[]){&cairo_peer, &skia_peer, NULL}; *other;
         other++) {
        all_agree &= measure(*other, ", filled", FILLED);
        all_agree &= measure(*other, ", stroked", STROKED);
    }
    return all_agree;
}
