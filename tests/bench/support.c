#define _POSIX_C_SOURCE 200809L

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/bench.h"

enum {
    CACHE_LINE = 64
};

void give_up(const char *complaint) {
    fprintf(stderr, "bench: %s\n", complaint);
    exit(EXIT_FAILURE);
}

void check(const rbar_context *context, rbar_status status) {
    if (status != RBAR_OK)
        give_up(rbar_context_error(context));
}

void *allocate(size_t size) {
    void *memory = aligned_alloc(CACHE_LINE, (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    require(memory, "out of memory");
    return memset(memory, 0, size);
}

size_t heap_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

rbar_context *new_context(void) {
    rbar_context *context = NULL;
    require(rbar_context_create(NULL, &context) == RBAR_OK, "no context");
    return context;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double microseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double busy_microseconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

size_t bytes_in(canvas frame) {
    return (size_t)frame.width * (size_t)frame.height * 4;
}

canvas new_canvas(int width, int height) {
    canvas frame = {NULL, width, height};
    frame.pixels = allocate(bytes_in(frame));
    return frame;
}

rbar_image image_of(canvas frame) {
    return (rbar_image){frame.pixels, frame.width, frame.height, 0, RBAR_RGBA8_PREMUL};
}

void clear_canvas(canvas frame) {
    memset(frame.pixels, 0, bytes_in(frame));
}

void swap_red_and_blue(canvas frame) {
    for (uint8_t *pixel = frame.pixels; pixel < frame.pixels + bytes_in(frame); pixel += 4) {
        const uint8_t red = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = red;
    }
}
