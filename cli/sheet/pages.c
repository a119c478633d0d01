// Threads take the frames in order. The first to reach a page allocates it, and the one that draws
// its last frame writes and frees it, while the others go on to the next. So nobody waits, and
// there are never more pages in memory than threads.
#include "sheet/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/platform.h"
#include "base/progress.h"

enum {
    PIXEL_SIZE = 4
};

typedef struct page {
    void *pixels;
    atomic_int frames_drawn;
} page;

typedef struct bake {
    const series *frames;
    const sheet_layout *layout;
    output_file *const *outputs;
    page *pages;
    pthread_mutex_t *allocation_lock;
    progress *meter;
} bake;

static uint8_t *pixel_at(const rbar_image *image, int x, int y) {
    return (uint8_t *)image->pixels + y * image->stride + (ptrdiff_t)x * PIXEL_SIZE;
}

// The frame is a part of its page, with room around it.
static void extrude(const rbar_image *frame, int reach) {
    const int right = frame->width - 1, bottom = frame->height - 1;
    for (int y = 0; y <= bottom; y++) {
        for (int step = 1; step <= reach; step++) {
            memcpy(pixel_at(frame, -step, y), pixel_at(frame, 0, y), PIXEL_SIZE);
            memcpy(pixel_at(frame, right + step, y), pixel_at(frame, right, y), PIXEL_SIZE);
        }
    }
    const size_t row_size = (size_t)(frame->width + 2 * reach) * PIXEL_SIZE;
    for (int step = 1; step <= reach; step++) {
        memcpy(pixel_at(frame, -reach, -step), pixel_at(frame, -reach, 0), row_size);
        memcpy(pixel_at(frame, -reach, bottom + step), pixel_at(frame, -reach, bottom), row_size);
    }
}

// Gives no pixels if there is no memory.
static rbar_image reach_page(const bake *all, page *reached, page_layout size) {
    pthread_mutex_lock(all->allocation_lock);
    if (!reached->pixels) {
        const size_t bytes = (size_t)size.width * (size_t)size.height * PIXEL_SIZE;
        reached->pixels = calloc(bytes, 1);
        if (reached->pixels)
            platform_will_use(reached->pixels, bytes);
    }
    const rbar_image image = {reached->pixels, size.width, size.height,
                              (ptrdiff_t)size.width * PIXEL_SIZE, RBAR_RGBA8};
    pthread_mutex_unlock(all->allocation_lock);
    return image;
}

static rbar_status bake_frame(rbar_context *context, int index, const void *shared) {
    const bake *all = shared;
    const int number = layout_page_of(all->layout, index);
    const page_layout size = layout_page(all->layout, number);
    page *own = &all->pages[number];
    rbar_image image = reach_page(all, own, size);
    if (!image.pixels)
        return RBAR_NO_MEMORY;

    const rbar_rect cell = layout_frame(all->layout, index);
    const rbar_image frame = {pixel_at(&image, cell.x, cell.y), cell.width, cell.height,
                              image.stride, image.format};
    const rbar_status status = series_draw(context, all->frames, index, frame);
    if (status != RBAR_OK)
        return status;
    extrude(&frame, all->layout->extrude);
    progress_add_frame(all->meter);
    if (++own->frames_drawn < size.frame_count)
        return RBAR_OK;

    // A frame that is visible up to its edge has its fringe in the padding.
    if (all->layout->padding > 0 && all->frames->reduced.alpha_mode == RBAR_ALPHA_BLEED &&
        rbar_image_finish(context, &image, RBAR_ALPHA_BLEED) != RBAR_OK)
        return RBAR_NO_MEMORY;
    own->pixels = NULL;
    output_use_palette(all->outputs[number], all->frames->reduced.palette);
    return output_write_and_free_image(context, all->outputs[number], image) ? RBAR_OK : RBAR_IO;
}

// However many cores there are, the pages in memory add up to no more than two of the largest.
static int affordable_threads(const sheet_layout *layout, int wanted) {
    const page_layout size = layout_page(layout, 0);
    const int most_pages = 2 * MAX_PAGE_PIXELS / (size.width * size.height);
    return layout->page_count > most_pages && wanted > most_pages ? most_pages : wanted;
}

static bool has_gaps(const sheet_layout *layout) {
    const int reach = 2 * layout->extrude;
    const int64_t cell = (int64_t)(layout->frame_width + reach) * (layout->frame_height + reach);
    for (int i = 0; i < layout->page_count; i++) {
        const page_layout size = layout_page(layout, i);
        if (size.frame_count * cell < (int64_t)size.width * size.height)
            return true;
    }
    return false;
}

bool pages_bake(run_state *run, series *frames, const sheet_layout *layout,
                output_file *const *outputs) {
    pthread_mutex_t allocation_lock = PTHREAD_MUTEX_INITIALIZER;
    progress meter;
    page *pages = run_allocate(run, (size_t)layout->page_count, sizeof *pages);
    NEED(pages && series_fit(run, frames, has_gaps(layout)));
    const bake all = {frames, layout, outputs, pages, &allocation_lock, &meter};
    parallel_work work = {bake_frame, &all, frames->frame_count,
                          affordable_threads(layout, frames->thread_count)};
    platform_return_large_blocks();
    progress_begin(&meter, frames->frame_count);
    const bool is_baked = parallel_run(run, &work);
    progress_end(&meter);
    for (int i = 0; i < layout->page_count; i++)
        free(pages[i].pixels);
    frames->thread_count = work.thread_count;
    return is_baked;
}
