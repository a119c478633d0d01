// An orb on one thread or two. Two take bands of it in turn, as the tool's threads do.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "bench/scenes.h"

enum {
    BANDS = 8
};

typedef struct {
    task task; // its variant is the number of threads
    rbar_context *contexts[2];
    rbar_bar *bar;
    rbar_state state;
    atomic_int next_band;
} job;

static void *prepare(const task *todo) {
    job *self = allocate(sizeof *self);
    *self = (job){*todo, .contexts = {new_context(), new_context()}};
    const rbar_bar_desc desc =
        rbar_bar_defaults(RBAR_KIND_ORB, (float)todo->size, (float)todo->size);
    check(self->contexts[0], rbar_bar_create(self->contexts[0], &desc, &self->bar));
    return self;
}

static void draw_bands(job *self, rbar_context *context) {
    const canvas frame = self->task.frame;
    const int height = frame.height / BANDS;
    for (int n; (n = atomic_fetch_add(&self->next_band, 1)) < BANDS;) {
        const rbar_rect band = {0, n * height, frame.width, height};
        clear_canvas(
            (canvas){frame.pixels + bytes_in(frame) / BANDS * (size_t)n, frame.width, height});
        const rbar_target where = {image_of(frame), .clip = &band};
        check(context, rbar_bar_draw(context, &where, self->bar, &self->state));
    }
}

static void *help(void *prepared) {
    job *self = prepared;
    draw_bands(self, self->contexts[1]);
    return NULL;
}

static void draw(void *prepared, double fill) {
    job *self = prepared;
    self->state = (rbar_state){.fill = fill, .time = fill};
    self->next_band = 0;
    pthread_t second;
    const bool shared = self->task.variant == 2;
    require(!shared || pthread_create(&second, NULL, help, self) == 0, "no second thread");
    draw_bands(self, self->contexts[0]);
    if (shared)
        pthread_join(second, NULL);
}

static void release(void *prepared) {
    job *self = prepared;
    rbar_bar_destroy(self->bar);
    rbar_context_destroy(self->contexts[0]);
    rbar_context_destroy(self->contexts[1]);
    free(self);
}

const routine orb_in_bands = {prepare, draw, .release = release};
