// Ours, through the public API.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

typedef struct {
    rbar_context *context;
    rbar_target target;
    rbar_bar *bar;
} job;

static rbar_context *new_context(void) {
    rbar_context *context = NULL;
    require(rbar_context_create(NULL, &context) == RBAR_OK, "no context");
    return context;
}

static void check(const job *self, rbar_status status) {
    require(status == RBAR_OK, rbar_context_error(self->context));
}

static void *prepare_bar(canvas frame, const rbar_bar_desc *desc) {
    job *self = allocate(sizeof *self);
    self->context = new_context();
    self->target.image = (rbar_image){frame.pixels, frame.size, frame.size, 0, RBAR_RGBA8_PREMUL};
    check(self, rbar_bar_create(self->context, desc, &self->bar));
    return self;
}

static void *prepare_ring(canvas frame) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, (float)frame.size, (float)frame.size);
    desc.radius = (float)(RING_RADIUS * frame.size);
    desc.thickness = (float)(RING_THICKNESS * frame.size);
    desc.filled.color = RING_COLOR;
    desc.track.color = RING_TRACK;
    return prepare_bar(frame, &desc);
}

static void draw_bar(void *prepared, double fill) {
    const job *self = prepared;
    const rbar_image *image = &self->target.image;
    memset(image->pixels, 0, (size_t)image->width * (size_t)image->height * 4);
    check(self,
          rbar_bar_draw(self->context, &self->target, self->bar, &(rbar_state){.fill = fill}));
}

static void release(void *prepared) {
    job *self = prepared;
    rbar_bar_destroy(self->bar);
    rbar_context_destroy(self->context);
    free(self);
}

static const char *describe(void) {
    static char text[64];
    rbar_context *context = new_context();
    snprintf(text, sizeof text, "%s, %s", rbar_version(), rbar_context_isa(context));
    rbar_context_destroy(context);
    return text;
}

static const method methods[] = {
    {&ring_work, "ring", prepare_ring, draw_bar, release},
    {0},
};

const peer radialbar_peer = {.name = "radialbar", .describe = describe, .methods = methods};
