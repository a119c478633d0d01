#include <math.h>

#include "base/parallel.h"
#include "base/platform.h"
#include "picture/picture.h"

enum {
    // With fewer pixels than this to draw, a thread costs more to start than it saves.
    PIXELS_PER_THREAD = 256 * 256,
    // Bands differ in cost, so each thread takes a few and none waits long for the last.
    BANDS_PER_THREAD = 4,
};

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static rbar_rect intersect(rbar_rect a, rbar_rect b) {
    const int x = larger(a.x, b.x), y = larger(a.y, b.y);
    return (rbar_rect){x, y, larger(smaller(a.x + a.width, b.x + b.width) - x, 0),
                       larger(smaller(a.y + a.height, b.y + b.height) - y, 0)};
}

static rbar_state capped(const picture *prepared, const picture_layer *layer, rbar_state state,
                         const double *intros) {
    if (intros && layer->described)
        state.held_back = fmax(state.held_back, 1 - intros[layer - prepared->layers]);
    return state;
}

rbar_status picture_draw_with_intros(rbar_context *context, const rbar_target *target,
                                     const picture *prepared, rbar_state state,
                                     const double *intros) {
    const rbar_rect frame = {target->x, target->y, prepared->width, prepared->height};
    const rbar_rect clip = target->clip ? intersect(frame, *target->clip) : frame;
    rbar_target framed = *target;
    framed.clip = &clip;
    rbar_status status = RBAR_OK;
    for (size_t i = 0; status == RBAR_OK && i < prepared->stack_size; i++)
        status = layer_draw(context, &framed, &prepared->stack[i],
                            capped(prepared, &prepared->stack[i], state, intros));
    for (size_t i = 0; status == RBAR_OK && i < prepared->layer_count; i++)
        status = layer_draw_wireframe(context, &framed, &prepared->layers[i],
                                      capped(prepared, &prepared->layers[i], state, intros));
    if (status == RBAR_OK && prepared->top_label)
        status = label_draw(context, &framed, prepared->top_label, state.fill);
    return status;
}

rbar_status picture_draw(rbar_context *context, const rbar_target *target, const picture *prepared,
                         rbar_state state) {
    return picture_draw_with_intros(context, target, prepared, state, NULL);
}

typedef struct bands {
    const rbar_image *image;
    const picture *prepared;
    rbar_state state;
    int count;
} bands;

static rbar_status draw_band(rbar_context *context, int index, const void *shared) {
    const bands *all = shared;
    const int top = all->image->height * index / all->count;
    const int bottom = all->image->height * (index + 1) / all->count;
    const rbar_rect band = {0, top, all->image->width, bottom - top};
    const rbar_target target = {.image = *all->image, .clip = &band};
    return picture_draw(context, &target, all->prepared, all->state);
}

bool picture_draw_in_bands(run_state *run, const rbar_image *image, const picture *prepared,
                           rbar_state state, int *thread_count) {
    const int worthwhile = larger(image->width * image->height / PIXELS_PER_THREAD, 1);
    const int wanted = *thread_count ? *thread_count : smaller(platform_core_count(), worthwhile);
    const int threads = smaller(wanted, image->height);
    const int band_count = threads == 1 ? 1 : smaller(threads * BANDS_PER_THREAD, image->height);
    const bands all = {image, prepared, state, band_count};
    parallel_work work = {draw_band, &all, band_count, threads};
    TRY(parallel_run(run, &work));
    *thread_count = work.thread_count;
    return true;
}
