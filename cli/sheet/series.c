#include "sheet/series.h"

#include <math.h>

#include "base/platform.h"
#include "reduce/fit.h"

static bool check_flags(const settings *flags) {
    static const option_id replaced[] = {OPT_FRAMES, OPT_FROM, OPT_TO};
    for (size_t i = 0; i < COUNT_OF(replaced); i++) {
        if (is_given(flags, OPT_FILL) && is_given(flags, replaced[i]))
            return FAIL(flags->of[replaced[i]].source,
                        "cannot go with --fill V, which is short for --frames 1 --to V");
    }
    if (is_given(flags, OPT_TIME) && is_given(flags, OPT_TIME_FRAMES))
        return FAIL(flags->of[OPT_TIME].source,
                    "cannot go with --time-frames, which gives each frame its time");
    return true;
}

static bool read_flags(const settings *flags, series *frames) {
    const bool has_one_fill = is_given(flags, OPT_FILL);
    *frames = (series){
        .fill_count = has_one_fill ? 1 : (int)number_of(flags, OPT_FRAMES),
        .time_count = (int)number_of(flags, OPT_TIME_FRAMES),
        .from = number_of(flags, OPT_FROM),
        .to = number_of(flags, has_one_fill ? OPT_FILL : OPT_TO),
        .ease = (easing)flags->of[OPT_EASE].choice,
        .steps_time = is_given(flags, OPT_TIME_FRAMES),
        .fps = number_of(flags, OPT_FPS),
    };
    frames->frame_count = frames->fill_count * frames->time_count;
    if (frames->frame_count > MAX_FRAMES)
        return FAIL(flags->of[OPT_TIME_FRAMES].source,
                    "%d for each of %d fills make %d frames; the limit is %d, so lower --frames or "
                    "give one --fill",
                    frames->time_count, frames->fill_count, frames->frame_count, MAX_FRAMES);
    if (frames->ease != EASE_LINEAR && frames->fill_count == 1)
        return FAIL(flags->of[OPT_EASE].source, "paces the fill, so it needs more than one");
    const int wanted =
        is_given(flags, OPT_THREADS) ? (int)number_of(flags, OPT_THREADS) : platform_core_count();
    frames->thread_count = wanted < frames->frame_count ? wanted : frames->frame_count;
    return true;
}

bool series_read(run_state *run, scene_request request, series *frames) {
    const settings *flags = &request.line->flags;
    request.has_no_fill = true;
    NEED(check_flags(flags) && read_flags(flags, frames) &&
         scene_load(run, request, &frames->drawn));
    NEED(reduce_read(run, &frames->drawn->described.top, false, &frames->reduced));
    frames->width = rbar_scene_bounds(frames->drawn).width * frames->reduced.pixel_scale;
    frames->height = rbar_scene_bounds(frames->drawn).height * frames->reduced.pixel_scale;
    frames->compression = run->compression;
    return true;
}

static double eased(easing ease, double t) {
    const double rest = 1 - t;
    switch (ease) {
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return 1 - rest * rest;
    case EASE_IN_OUT:
        return t < 0.5 ? 2 * t * t : 1 - 2 * rest * rest;
    default:
        return t;
    }
}

static double fill_at(const series *frames, int step) {
    const int last = frames->fill_count - 1;
    // The sum below can miss the end by a rounding, and only exactly 0 and 1 are empty and full.
    if (step == last)
        return frames->to;
    return frames->from + (frames->to - frames->from) * eased(frames->ease, (double)step / last);
}

rbar_state series_state(const series *frames, int index) {
    rbar_state state =
        rbar_priv_scene_state_at(frames->drawn, fill_at(frames, index / frames->time_count));
    state.time = frames->steps_time ? (double)(index % frames->time_count) / frames->time_count
                                    : state.time - floor(state.time);
    return state;
}

rbar_status series_draw_unreduced(rbar_context *context, int index, const void *shared,
                                  rbar_image image) {
    const series *frames = shared;
    const rbar_state state = series_state(frames, index);
    double intros[2 * SCENE_MAX_LAYERS]; // a preset's layers come on top of a file's
    if (frames->intros_at)
        frames->intros_at(frames, index, intros);
    return rbar_priv_scene_draw_with_intros(context, &(rbar_target){.image = image}, frames->drawn,
                                            &state, frames->intros_at ? intros : NULL);
}

bool series_fit(run_state *run, series *frames, bool has_gaps) {
    const rbar_rect bounds = rbar_scene_bounds(frames->drawn);
    const frame_source source = {
        series_draw_unreduced, frames,  bounds.width, bounds.height, frames->frame_count,
        frames->thread_count,  has_gaps};
    return fit_to_frames(run, &frames->reduced, &source);
}

rbar_status series_draw(rbar_context *context, const series *frames, int index, rbar_image frame) {
    const rbar_status status =
        series_draw_unreduced(context, index, frames, reduce_drawn_part(&frames->reduced, frame));
    return status == RBAR_OK ? reduce(context, &frames->reduced, frame) : status;
}

phrase series_summary(const series *frames) {
    phrase summary = {0};
    rbar_priv_phrase_add(&summary, "%d frame%s of %dx%d", frames->frame_count,
                         frames->frame_count == 1 ? "" : "s", frames->width, frames->height);
    return summary;
}
