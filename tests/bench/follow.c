// The time to prepare `follow`, beside that of reading and writing the picture that it follows.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/scenes.h"

enum {
    SIZES = 3,
    SMALLEST = 1024,
    ROUNDS = 15,
};

// An Archimedean spiral with square ends. Lengths are shares of the size.
#define COILS 3
#define FIRST_RADIUS 0.08
#define PITCH 0.12
#define HALF_WIDTH 0.03
#define ORDER_TOLERANCE 0.025

typedef struct {
    uint8_t *bytes;
    size_t size;
} memory_file;

// How many turns along the nearest coil a pixel is, and how many pixels inside its edge.
static double spiral_at(int x, int y, int size, double *inside) {
    const double u = (x + 0.5) / size - 0.5, v = (y + 0.5) / size - 0.5;
    const double coil = (hypot(u, v) - FIRST_RADIUS) / PITCH, angle = turns_at(u, v);
    const double turns = angle + fmin(fmax(round(coil - angle), 0), COILS - 1);
    *inside = (HALF_WIDTH - fabs(coil - turns) * PITCH) * size;
    return turns;
}

static double length_to(double turns) {
    return turns * (FIRST_RADIUS + PITCH * turns / 2);
}

static rbar_image new_spiral(int size) {
    const canvas frame = new_canvas(size, size);
    memset(frame.pixels, 255, bytes_in(frame));
    for (int i = 0; i < size * size; i++) {
        double inside;
        spiral_at(i % size, i / size, size, &inside);
        frame.pixels[4 * i + 3] = (uint8_t)lround(255 * fmin(fmax(inside + 0.5, 0), 1));
    }
    return (rbar_image){frame.pixels, size, size, 0, RBAR_RGBA8};
}

static bool append(const void *bytes, size_t size, void *user) {
    memory_file *file = user;
    uint8_t *grown = realloc(file->bytes, file->size + size);
    require(grown, "out of memory");
    memcpy(grown + file->size, bytes, size);
    *file = (memory_file){grown, file->size + size};
    return true;
}

static memory_file encode(rbar_context *context, const rbar_image *image) {
    memory_file file = {0};
    check(context,
          rbar_image_encode(context, image, &(rbar_encode_desc){.write = append, .user = &file}));
    return file;
}

static double time_recoding(rbar_context *context, memory_file png) {
    const double start = busy_microseconds();
    rbar_image image;
    check(context, rbar_image_decode(context, png.bytes, png.size, &image));
    free(encode(context, &image).bytes);
    rbar_image_destroy(&image);
    return busy_microseconds() - start;
}

// Whether the bar, drawn at one fill, has filled the spiral that far from its inner end.
static bool follows(rbar_context *context, const rbar_bar *bar, int size) {
    const canvas frame = new_canvas(size, size);
    check(context, rbar_bar_draw(context, &(rbar_target){.image = image_of(frame)}, bar,
                                 &(rbar_state){.fill = FILL}));
    bool right = true;
    for (int y = 0; y < size; y += size / SMALLEST) {
        for (int x = 0; x < size; x += size / SMALLEST) {
            double inside;
            const double order = length_to(spiral_at(x, y, size, &inside)) / length_to(COILS);
            if (inside > 1 && fabs(order - FILL) > ORDER_TOLERANCE)
                right &= frame.pixels[4 * (y * size + x) + 3] == (order < FILL ? 255 : 0);
        }
    }
    free(frame.pixels);
    return right;
}

static double time_following(rbar_context *context, rbar_image spiral, bool *right) {
    const float size = (float)spiral.width;
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_IMAGE, size, size);
    desc.sprite = spiral;
    desc.direction = RBAR_DIRECTION_FOLLOW;
    desc.anchor = &(rbar_point){size / 2, size * (float)(0.5 - FIRST_RADIUS)};
    desc.track.color.a = 0;
    rbar_bar *bar = NULL;
    const double start = busy_microseconds();
    check(context, rbar_bar_create(context, &desc, &bar));
    const double time = busy_microseconds() - start;
    *right &= follows(context, bar, spiral.width);
    rbar_bar_destroy(bar);
    return time;
}

static double n_log_n(int size) {
    const double pixels = (double)size * size;
    return pixels * log(pixels);
}

static void print_row(int size, double ours, const char *against, double theirs, double at_most) {
    printf("| %d² |", size);
    print_time(ours);
    printf(" %s |", against);
    print_time(theirs);
    print_verdict((target){.at_most = at_most}, ours, theirs);
    printf("\n");
}

bool measure_following(void) {
    if (!is_chosen("follow"))
        return true;
    rbar_context *context = new_context();
    rbar_image spirals[SIZES];
    double best[SIZES], recoding = INFINITY;
    for (int i = 0; i < SIZES; i++) {
        spirals[i] = new_spiral(SMALLEST << i);
        best[i] = INFINITY;
    }
    const memory_file png = encode(context, &spirals[0]);
    const int rounds = rounds_asked_for() ? rounds_asked_for() : ROUNDS;
    bool right = true;
    for (int round = 0; round < rounds; round++) {
        recoding = fmin(recoding, time_recoding(context, png));
        for (int i = 0; i < SIZES; i++)
            best[i] = fmin(best[i], time_following(context, spirals[i], &right));
    }
    printf("\n### Preparing to follow a spiral (`follow`)\n\n"
           "Best of %d interleaved rounds. The front is %s %g of its true place.\n\n"
           "| Size | Ours | Against | Theirs | Ratio | Target | Result |\n"
           "|--:|--:|---|--:|--:|--:|---|\n",
           rounds, right ? "within" : "NOT within", ORDER_TOLERANCE);
    print_row(SMALLEST, best[0], "decoding and re-encoding its PNG", recoding, 4);
    for (int i = 1; i < SIZES; i++)
        print_row(SMALLEST << i, best[i], "the first row, grown as n log n",
                  best[0] * n_log_n(SMALLEST << i) / n_log_n(SMALLEST), 1);
    for (int i = 0; i < SIZES; i++)
        free(spirals[i].pixels);
    free(png.bytes);
    rbar_context_destroy(context);
    return right;
}
