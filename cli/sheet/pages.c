// Threads take the cells in order. The first to reach a page allocates it, and the one that draws
// its last cell writes and frees it, while the others go on to the next. So nobody waits, and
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
    atomic_int cells_drawn;
} page;

typedef struct bake {
    const frame_set *frames;
    const sheet_layout *layout;
    output_file *const *outputs;
    page *pages;
    pthread_mutex_t *allocation_lock;
    progress *meter;
} bake;

static uint8_t *pixel_at(const rbar_image *image, int x, int y) {
    return (uint8_t *)image->pixels + y * image->stride + (ptrdiff_t)x * PIXEL_SIZE;
}

// The frame lies in its page, with room around it.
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

static rbar_status write_page(rbar_context *context, const bake *all, int number,
                              rbar_image image) {
    const reduction *reduced = &all->frames->scenes->reduced;
    // A frame that is visible up to its edge has its fringe in the padding.
    if (all->layout->rules.padding > 0 && reduced->alpha_mode == RBAR_ALPHA_BLEED &&
        rbar_image_finish(context, &image, RBAR_ALPHA_BLEED) != RBAR_OK)
        return RBAR_NO_MEMORY;
    all->pages[number].pixels = NULL;
    output_use_palette(all->outputs[number], reduced->palette);
    return output_write_and_free_image(context, all->outputs[number], image) ? RBAR_OK : RBAR_IO;
}

static rbar_status bake_cell(rbar_context *context, int index, const void *shared) {
    const bake *all = shared;
    const cell place = all->layout->cells[index];
    const page_layout size = all->layout->pages[place.page];
    page *own = &all->pages[place.page];
    const rbar_image image = reach_page(all, own, size);
    if (!image.pixels)
        return RBAR_NO_MEMORY;

    const rbar_rect rect = all->frames->parts[place.frame].rect;
    const rbar_image part = {pixel_at(&image, place.x, place.y), rect.width, rect.height,
                             image.stride, image.format};
    const rbar_status status = frames_draw_part(context, all->frames, place.frame, part);
    if (status != RBAR_OK)
        return status;
    extrude(&part, all->layout->rules.extrude);
    all->meter->frames_drawn++;
    return ++own->cells_drawn < size.cell_count ? RBAR_OK
                                                : write_page(context, all, place.page, image);
}

// However many cores there are, the pages in memory add up to no more than two of the largest.
static int affordable_threads(const sheet_layout *layout, int wanted) {
    const page_layout size = layout_largest_page(layout);
    const int most_pages = maxi((int)(2LL * MAX_PAGE_PIXELS / size.width / size.height), 2);
    return layout->page_count > most_pages && wanted > most_pages ? most_pages : wanted;
}

bool pages_bake(run_state *run, frame_set *frames, const sheet_layout *layout,
                output_file *const *outputs) {
    pthread_mutex_t allocation_lock = PTHREAD_MUTEX_INITIALIZER;
    progress meter;
    page *pages = run_allocate(run, (size_t)layout->page_count, sizeof *pages);
    NEED(pages);
    const bake all = {frames, layout, outputs, pages, &allocation_lock, &meter};
    parallel_work work = {bake_cell, &all, layout->cell_count,
                          affordable_threads(layout, frames->thread_count)};
    platform_return_large_blocks();
    progress_begin(&meter, layout->cell_count);
    const bool is_baked = parallel_run(run, &work);
    progress_end(&meter);
    for (int i = 0; i < layout->page_count; i++)
        free(pages[i].pixels);
    frames->thread_count = work.thread_count;
    return is_baked;
}
