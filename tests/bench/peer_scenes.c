// Scenes through radialbar/scene.h, and the speedometer's layers made by hand.
#include <math.h>
#include <stdlib.h>

#include "bench/scenes.h"

#define HEX(rgb)                                                                                   \
    { (float)((rgb) >> 16) / 255, (float)((rgb) >> 8 & 255) / 255, (float)((rgb)&255) / 255, 1 }

enum {
    DIAL_BARS = 6,
    GAUGE = 4, // the one that follows the fill; the needle lies over it
    NEEDLE_VERTICES = 8,
};

typedef struct {
    task task;
    rbar_context *context;
    rbar_target target;
    rbar_scene *scene;
    rbar_bar *bars[DIAL_BARS];
} job;

static void *new_job(const task *todo) {
    job *self = allocate(sizeof *self);
    *self = (job){*todo, new_context(), .target = {.image = image_of(todo->frame)}};
    return self;
}

static void unmake(job *self) {
    rbar_scene_destroy(self->scene);
    for (int n = 0; n < DIAL_BARS; n++)
        rbar_bar_destroy(self->bars[n]);
    *self = (job){self->task, self->context, .target = self->target};
}

static void release(void *prepared) {
    unmake(prepared);
    rbar_context_destroy(((job *)prepared)->context);
    free(prepared);
}

static void make_scene(job *self) {
    const rbar_scene_desc desc = {.json = self->task.work->scenes[self->task.variant]};
    check(self->context, rbar_scene_create(self->context, &desc, &self->scene));
}

static void *prepare_scene(const task *todo) {
    job *self = new_job(todo);
    make_scene(self);
    return self;
}

static void draw_scene(void *prepared, double fill) {
    const job *self = prepared;
    clear_canvas(self->task.frame);
    check(self->context,
          rbar_scene_draw(self->context, &self->target, self->scene, &(rbar_state){.fill = fill}));
}

static rbar_bar_desc dial_ring(float radius, float thickness, rbar_color color) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 256, 256);
    const bool is_disc = thickness == radius;
    desc.start = is_disc ? 0 : 235;
    desc.span = is_disc ? 360 : 250;
    desc.radius = radius;
    desc.thickness = thickness;
    desc.filled.color = color;
    return desc;
}

static rbar_bar_desc dial_disc(float radius, rbar_color color, float border,
                               rbar_color border_color) {
    rbar_bar_desc desc = dial_ring(radius, radius, color);
    desc.border = border;
    desc.border_color = border_color;
    return desc;
}

static rbar_bar_desc dial_ticks(float length, float width, rbar_color color, const float *marks,
                                size_t count) {
    rbar_bar_desc desc = dial_ring(99, length, (rbar_color){0});
    desc.marks = marks;
    desc.mark_count = count;
    desc.mark_width = width;
    desc.mark_color = color;
    return desc;
}

static void make_by_hand(job *self) {
    static const float minor[] = {0.05F, 0.15F, 0.25F, 0.35F, 0.45F,
                                  0.55F, 0.65F, 0.75F, 0.85F, 0.95F};
    static const float major[] = {0, 0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F, 0.8F, 0.9F, 1};
    static const rbar_stop zones[] = {
        {0.6F, HEX(0x35c96b)}, {0.6F, HEX(0xffc531)}, {0.8F, HEX(0xffc531)}, {0.8F, HEX(0xf0402f)}};
    rbar_bar_desc descs[DIAL_BARS] = {
        dial_disc(125, (rbar_color)HEX(0x141820), 5, (rbar_color)HEX(0x59637a)),
        dial_ring(113, 9, (rbar_color){0}),
        dial_ticks(8, 2, (rbar_color)HEX(0x7d879c), minor, 10),
        dial_ticks(16, 3.5F, (rbar_color)HEX(0xe6ebf5), major, 11),
        dial_ring(72, 7, (rbar_color)HEX(0x38c8ff)),
        dial_disc(14, (rbar_color)HEX(0x222836), 3.5F, (rbar_color)HEX(0xaab3c5)),
    };
    descs[1].filled = (rbar_paint){.stops = zones, .stop_count = 4};
    descs[GAUGE].caps = RBAR_CAPS_ROUND;
    descs[GAUGE].track.color = (rbar_color){1, 1, 1, 24.0F / 255};
    for (int n = 0; n < DIAL_BARS; n++)
        check(self->context, rbar_bar_create(self->context, &descs[n], &self->bars[n]));
}

static void *prepare_by_hand(const task *todo) {
    job *self = new_job(todo);
    make_by_hand(self);
    return self;
}

static void draw_needle(const job *self, double fill) {
    static const rbar_point corners[] = {{0, -104}, {1.5F, -102}, {6, 24}, {0, 24}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    static const rbar_color halves[] = {HEX(0xff6a55), HEX(0xe0321f)};
    const double angle = (235 + 250 * fill) / 360 * TURN, c = cos(angle), s = sin(angle);
    rbar_vertex vertices[NEEDLE_VERTICES];
    for (int n = 0; n < NEEDLE_VERTICES; n++) {
        const double x = n < 4 ? -corners[n].x : corners[n - 4].x, y = corners[n % 4].y;
        vertices[n] = (rbar_vertex){(float)(128 + x * c - y * s), (float)(128 + x * s + y * c),
                                    .color = halves[n / 4]};
    }
    const rbar_mesh needle = {vertices, NEEDLE_VERTICES, .indices = triangles, .index_count = 12};
    check(self->context, rbar_mesh_draw(self->context, &self->target, &needle));
}

static void draw_by_hand(void *prepared, double fill) {
    const job *self = prepared;
    clear_canvas(self->task.frame);
    for (int n = 0; n < DIAL_BARS; n++) {
        const rbar_state state = {.fill = n == GAUGE ? fill : 1};
        check(self->context, rbar_bar_draw(self->context, &self->target, self->bars[n], &state));
        if (n == GAUGE)
            draw_needle(self, fill);
    }
}

static void make_again(void *prepared, double fill) {
    job *self = prepared;
    void (*make)(job *) = self->scene ? make_scene : make_by_hand;
    (void)fill;
    unmake(self);
    make(self);
}

static void show_what_was_made(void *prepared, canvas frame) {
    (void)frame;
    (((job *)prepared)->scene ? draw_scene : draw_by_hand)(prepared, FILL);
}

const routine scene_frames = {prepare_scene, draw_scene, .release = release};
const routine scene_creation = {prepare_scene, make_again, release, .fetch = show_what_was_made};
const routine dial_frames = {prepare_by_hand, draw_by_hand, .release = release};
const routine dial_creation = {prepare_by_hand, make_again, release, .fetch = show_what_was_made};
