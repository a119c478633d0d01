#include "reduce/fit.h"

#include "base/parallel.h"
#include "core/image.h"
#include "io/bytes.h"
#include "reduce/faint.h"
#include "reduce/quantize.h"

enum {
    // Each needs a histogram, and more would spend on merging what they save on drawing.
    MOST_THREADS = 16
};

typedef struct survey {
    const reduction *step;
    const frame_source *frames;
    histogram *counts; // one for each share of the frames
    int share_count;
} survey;

// Of a given palette with room to spare, the only question is whether any pixel is transparent.
static bool knows_enough(const reduction *step, const histogram *counts) {
    return step->wanted_count == 0 && step->palette->count < PALETTE_MAX_COLORS &&
           counts->has_clear;
}

// Under a given palette, this counts the colours that the frame will take from it.
static rbar_status count_frame(rbar_context *context, const survey *all, int index,
                               histogram *counts) {
    rbar_image image;
    const rbar_status status = frame_source_draw(context, all->frames, index, &image);
    if (status == RBAR_OK) {
        if (all->step->has_hard_alpha)
            recolor_harden_alpha(&image);
        if (all->step->colors)
            recolor(all->step->colors, &image);
        histogram_add_image(counts, &image);
    }
    rbar_image_destroy(&image);
    return status;
}

static rbar_status count_share(rbar_context *context, int share, const void *shared) {
    const survey *all = shared;
    histogram *counts = &all->counts[share];
    counts->has_clear = all->frames->has_gaps;
    rbar_status status = RBAR_OK;
    for (int i = share; i < all->frames->frame_count; i += all->share_count) {
        if (status == RBAR_OK && !knows_enough(all->step, counts))
            status = count_frame(context, all, i, counts);
    }
    return status;
}

static const histogram *count_colors(run_state *run, const reduction *step,
                                     const frame_source *frames) {
    const int share_count = mini(mini(frames->thread_count, frames->frame_count), MOST_THREADS);
    const survey all = {step, frames, run_allocate(run, (size_t)share_count, sizeof(histogram)),
                        share_count};
    if (!all.counts ||
        !parallel_run(run, &(parallel_work){count_share, &all, share_count, share_count}))
        return NULL;
    for (int i = 1; i < share_count; i++)
        histogram_merge(all.counts, &all.counts[i]);
    return all.counts;
}

// A pixel takes the first index that has its colour.
static bool is_in_use(const color_palette *palette, int index, const histogram *used) {
    const uint32_t color = load_le32(palette->colors[index]);
    for (int i = 0; i < index; i++)
        NEED(load_le32(palette->colors[i]) != color);
    for (int i = 0; i < used->bin_count; i++) {
        if (used->keys[i] == color)
            return true;
    }
    return false;
}

// It goes after the last, so the others keep their indices. A full palette gives up its last colour
// that no pixel has.
static bool add_clear_color(const reduction *step, const histogram *used) {
    color_palette *palette = step->palette;
    int index = mini(palette->count, PALETTE_MAX_COLORS - 1);
    if (index == palette->count)
        palette->count++;
    else
        while (index >= 0 && is_in_use(palette, index, used))
            index--;
    if (index < 0)
        return FAIL(step->source,
                    "the picture uses all %d colours, which leaves no index for its transparent "
                    "pixels; take one colour out of the palette",
                    PALETTE_MAX_COLORS);
    store_le32(palette->colors[index], 0);
    return true;
}

static bool fit_given_colors(run_state *run, reduction *step, const frame_source *frames) {
    step->colors = recolor_create(run, step->palette, step->dithers);
    NEED(step->colors);
    if (rbar_priv_clear_index(step->palette) >= 0)
        return true;
    const histogram *used = count_colors(run, step, frames);
    return used && (!used->has_clear || add_clear_color(step, used));
}

static bool fit_best_colors(run_state *run, reduction *step, const frame_source *frames) {
    const histogram *counts = count_colors(run, step, frames);
    NEED(counts && quantize(run, counts, step->wanted_count, step->palette));
    step->colors = recolor_create(run, step->palette, step->dithers);
    NEED(step->colors);
    // The palette is stored as the frames are.
    rbar_image row = {step->palette->colors, step->palette->count, 1, 0, RBAR_RGBA8};
    return run_check(run, NULL, rbar_image_finish(run->context, &row, step->alpha_mode));
}

bool fit_to_frames(run_state *run, reduction *step, const frame_source *frames) {
    if (!step->palette)
        return true;
    NEED(!step->has_hard_alpha || faint_note(run, frames));
    return step->wanted_count > 0 ? fit_best_colors(run, step, frames)
                                  : fit_given_colors(run, step, frames);
}

static rbar_rect bounds_of_picture(int index, const void *drawn) {
    const rbar_image *picture = drawn;
    (void)index;
    return (rbar_rect){0, 0, picture->width, picture->height};
}

static rbar_status copy_picture(rbar_context *context, int index, const void *drawn,
                                rbar_image image) {
    (void)context;
    (void)index;
    for (int y = 0; y < image.height; y++)
        memcpy(image_row(&image, y), image_row(drawn, y), 4 * (size_t)image.width);
    return RBAR_OK;
}

bool fit_to_picture(run_state *run, reduction *step, rbar_image drawn) {
    const frame_source one = {bounds_of_picture, copy_picture, &drawn, .frame_count = 1,
                              .thread_count = 1};
    return fit_to_frames(run, step, &one);
}
