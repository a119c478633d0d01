// Parts count as equal if their sizes and 64-bit hashes are. Among the most frames that a sheet can
// have, two different ones meet by chance in one of 10^9 bakes.
#include "sheet/survey.h"

#include <stdlib.h>

#include "base/parallel.h"
#include "base/progress.h"
#include "core/image.h"
#include "io/bytes.h"

static const uint32_t ALPHA_BITS = 0xff000000;

typedef struct fingerprint {
    uint64_t hash;
    int width, height;
    int frame;
} fingerprint;

typedef struct survey {
    const frame_set *frames;
    bool trims;
    fingerprint *prints;
    progress *meter;
} survey;

static bool is_visible(const uint8_t *row, ptrdiff_t x) {
    return row[4 * x + 3] != 0;
}

static rbar_rect visible_rect(const rbar_image *frame) {
    rbar_rect all = {0};
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = image_row(frame, y);
        int left = 0, end = frame->width;
        while (left < end && !is_visible(row, left))
            left++;
        while (left < end && !is_visible(row, end - 1))
            end--;
        all = rbar_priv_rect_union(all, (rbar_rect){left, y, end - left, 1});
    }
    return rect_is_empty(all) ? (rbar_rect){0, 0, 1, 1} : all;
}

// The word is scrambled on its own first, so that no change in it can be undone by a simple change
// in the next. Only the last multiplication has to wait for the hash so far.
static uint64_t hash_with(uint64_t hash, uint64_t word) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    word = (word ^ word >> 29) * golden;
    word = (word ^ word >> 32) * golden;
    return ((hash << 27 | hash >> 37) ^ word ^ word >> 29) * golden + 1;
}

// Two pixels at a time. An odd row's last one counts twice.
static uint64_t hash_part(const rbar_image *frame, frame_part *part) {
    const rbar_rect rect = part->rect;
    uint64_t hash = 0;
    uint32_t common_bits = ALPHA_BITS;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *pixel = image_row(frame, y) + 4 * (ptrdiff_t)rect.x;
        for (int left = rect.width; left > 0; left -= 2, pixel += 8) {
            const uint32_t first = load_le32(pixel),
                           second = left > 1 ? load_le32(pixel + 4) : first;
            hash = hash_with(hash, (uint64_t)second << 32 | first);
            common_bits &= first & second;
        }
    }
    part->is_opaque = common_bits == ALPHA_BITS;
    return hash;
}

static rbar_status survey_frame(rbar_context *context, int index, const void *shared) {
    const survey *all = shared;
    // What bleeding adds follows from the visible pixels, so it would tell nothing.
    series own = *frames_scene_of(all->frames, index);
    if (own.reduced.alpha_mode == RBAR_ALPHA_BLEED)
        own.reduced.alpha_mode = RBAR_ALPHA_CLEAR;
    rbar_image frame = {0};
    rbar_status status = rbar_image_create(context, own.width, own.height, RBAR_RGBA8, &frame);
    if (status == RBAR_OK)
        status = series_draw(context, &own, index % own.frame_count, frame);
    if (status == RBAR_OK) {
        frame_part *part = &all->frames->parts[index];
        if (all->trims)
            part->rect = visible_rect(&frame);
        all->prints[index] =
            (fingerprint){hash_part(&frame, part), part->rect.width, part->rect.height, index};
    }
    rbar_image_destroy(&frame);
    all->meter->frames_drawn++;
    return status;
}

static int compare_pixels(const fingerprint *a, const fingerprint *b) {
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->width != b->width ? a->width - b->width : a->height - b->height;
}

static int compare_prints(const void *first, const void *second) {
    const fingerprint *a = first, *b = second;
    const int order = compare_pixels(a, b);
    return order ? order : a->frame - b->frame;
}

static void find_originals(const frame_set *frames, fingerprint *prints) {
    qsort(prints, (size_t)frames->frame_count, sizeof *prints, compare_prints);
    for (int i = 1; i < frames->frame_count; i++) {
        if (compare_pixels(&prints[i - 1], &prints[i]) == 0)
            frames->parts[prints[i].frame].original = frames->parts[prints[i - 1].frame].original;
    }
}

bool survey_frames(run_state *run, frame_set *frames, bool trims) {
    progress meter;
    const survey all = {
        frames, trims, run_allocate(run, (size_t)frames->frame_count, sizeof(fingerprint)), &meter};
    NEED(all.prints);
    progress_begin(&meter, frames->frame_count);
    const bool is_done = parallel_run(
        run, &(parallel_work){survey_frame, &all, frames->frame_count, frames->thread_count});
    progress_end(&meter);
    NEED(is_done);
    find_originals(frames, all.prints);
    return true;
}
