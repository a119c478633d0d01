// The animate command. Each thread draws and encodes a frame, and waits for its turn to write it,
// so no more frames are in memory than there are threads.
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/progress.h"
#include "commands/commands.h"
#include "files/apng.h"
#include "files/fast_deflate.h"
#include "files/input.h"
#include "io/png_indexed.h"
#include "sheet/intro.h"

typedef struct frame_queue {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    int turn;
    bool has_failed;
    apng_writer writer;
    progress meter;
} frame_queue;

typedef struct animation {
    const series *frames;
    frame_queue *queue;
} animation;

static bool append(const void *bytes, size_t size, void *user) {
    file_bytes *file = user;
    char *grown = realloc(file->bytes, file->size + size);
    NEED(grown);
    memcpy(grown + file->size, bytes, size);
    *file = (file_bytes){grown, file->size + size};
    return true;
}

static rbar_status encode_frame(rbar_context *context, const series *frames, int index,
                                file_bytes *png) {
    const rbar_encode_desc desc = {.write = append,
                                   .user = png,
                                   .compression = frames->compression,
                                   .deflate = deflater_for(frames->compression)};
    rbar_image image = {0};
    rbar_status status =
        rbar_image_create(context, frames->width, frames->height, RBAR_RGBA8, &image);
    if (status == RBAR_OK)
        status = series_draw(context, frames, index, image);
    if (status == RBAR_OK)
        status = rbar_priv_encode_indexed(context, &image, frames->reduced.palette, &desc);
    rbar_image_destroy(&image);
    return status == RBAR_IO ? RBAR_NO_MEMORY : status;
}

// A frame that has failed takes its turn too, or the later ones would wait for ever.
static rbar_status add_frame(rbar_context *context, int index, const void *shared) {
    const animation *all = shared;
    frame_queue *queue = all->queue;
    file_bytes png = {0};
    rbar_status status = encode_frame(context, all->frames, index, &png);
    pthread_mutex_lock(&queue->lock);
    while (queue->turn != index)
        pthread_cond_wait(&queue->moved, &queue->lock);
    if (status == RBAR_OK && !queue->has_failed &&
        !apng_add_frame(&queue->writer, (const uint8_t *)png.bytes, png.size))
        status = RBAR_IO;
    queue->has_failed |= status != RBAR_OK;
    queue->turn++;
    progress_add_frame(&queue->meter);
    pthread_cond_broadcast(&queue->moved);
    pthread_mutex_unlock(&queue->lock);
    free(png.bytes);
    return status;
}

static bool write_frames(run_state *run, series *frames, output_file *output) {
    frame_queue queue = {
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .moved = PTHREAD_COND_INITIALIZER,
        .writer = {.output = output, .frame_count = frames->frame_count, .fps = frames->fps},
    };
    const animation all = {frames, &queue};
    parallel_work work = {add_frame, &all, frames->frame_count, frames->thread_count};
    progress_begin(&queue.meter, frames->frame_count);
    const bool is_written = parallel_run(run, &work);
    progress_end(&queue.meter);
    frames->thread_count = work.thread_count;
    return is_written;
}

static bool plan_output(run_state *run, const char *path, output_file **output) {
    NEED(output_plan(run, path, output));
    return output_is_in_place(*output) || rbar_priv_has_extension(path, ".png") ||
           rbar_priv_has_extension(path, ".apng") ||
           FAIL(path, "an animation's name must end in .png or .apng");
}

static bool animate(run_state *run, const command_line *line) {
    const settings *flags = &line->flags;
    series frames;
    output_file *output;
    if (!is_given(flags, OPT_OUTPUT))
        return FAIL("animate", "needs an output, such as -o bar.png");
    NEED(series_read(run, scene_of(line), &frames));
    NEED(plan_output(run, flags->of[OPT_OUTPUT].text, &output));
    frames.intros_at = intros_at;
    NEED(series_fit(run, &frames, false) && write_frames(run, &frames, output) && output_commit());

    run_print_notes(run);
    if (frames.fps > FASTEST_APNG_FPS)
        report_note("--fps", "Chromium plays an APNG of over %d frames a second at 10; lower it",
                    FASTEST_APNG_FPS);
    NEED(!flags->of[OPT_STATS].is_on ||
         print_picture_stats(run, frames.drawn, frames.thread_count));
    report_result("wrote %s: %s, in a loop of %.4g s at %g fps", output_name(output),
                  series_summary(&frames).text, frames.frame_count / frames.fps, frames.fps);
    return true;
}

static exit_status perform(run_state *run, const command_line *line) {
    return animate(run, line) ? EXIT_DONE : EXIT_ERROR;
}

const command animate_command = {
    .name = "animate",
    .usage = "[SCENE] [options] -o FILE",
    .summary = "Writes a sheet's frames as a looping animated PNG.",
    .examples = "  radialbar animate --preset boss-ring --from 1 --to 0 --ease out -o fight.png\n"
                "  radialbar animate --preset spinner --fill 0.75 --time-frames 30 -o wait.png\n",
    .max_operands = 1,
    .perform = perform,
};
