#include "base/bands.h"

#include "base/parallel.h"
#include "base/platform.h"

enum {
    // With fewer pixels than this to draw, a thread costs more to start than it saves.
    PIXELS_PER_THREAD = 256 * 256,
    // Bands differ in cost, so each thread takes a few and none waits long for the last.
    BANDS_PER_THREAD = 4,
};

typedef struct bands {
    const rbar_image *image;
    const rbar_scene *drawn;
    rbar_state state;
    int count;
} bands;

static rbar_status draw_band(rbar_context *context, int index, const void *shared) {
    const bands *all = shared;
    const int top = all->image->height * index / all->count;
    const int bottom = all->image->height * (index + 1) / all->count;
    const rbar_rect band = {0, top, all->image->width, bottom - top};
    const rbar_target target = {.image = *all->image, .clip = &band};
    return rbar_scene_draw(context, &target, all->drawn, &all->state);
}

bool bands_draw(run_state *run, const rbar_image *image, const rbar_scene *drawn,
                int *thread_count) {
    const int worthwhile = maxi(image->width * image->height / PIXELS_PER_THREAD, 1);
    const int wanted = *thread_count ? *thread_count : mini(platform_core_count(), worthwhile);
    const int threads = mini(wanted, image->height);
    const int band_count = threads == 1 ? 1 : mini(threads * BANDS_PER_THREAD, image->height);
    const bands all = {image, drawn, rbar_scene_state(drawn), band_count};
    parallel_work work = {draw_band, &all, band_count, threads};
    NEED(parallel_run(run, &work));
    *thread_count = work.thread_count;
    return true;
}
