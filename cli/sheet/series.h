// The frames of a sheet or an animation: one picture, at a series of fills and times.
#ifndef CLI_SHEET_SERIES_H
#define CLI_SHEET_SERIES_H

#include "files/scenes.h"

// Frame i * time_count + j is fill i at time j. Threads may share it.
typedef struct series {
    const rbar_scene *drawn;
    int width, height;
    int fill_count, time_count, frame_count;
    double from, to;
    easing ease;
    bool steps_time; // or else every frame has the scene's
    double fps;
    rbar_alpha_mode alpha_mode;
    rbar_compression compression;
    int thread_count; // at most one for each frame
} series;

// Loads the scene, and reads the flags that speak of frames.
bool series_read(run_state *run, scene_request request, series *frames);

rbar_state series_state(const series *frames, int index);

// Draws and finishes a frame, in transparent pixels of its size. `intros` may be NULL.
rbar_status series_draw(rbar_context *context, const series *frames, int index,
                        const double *intros, rbar_image frame);

// "101 frames of 256x256"
phrase series_summary(const series *frames);

#endif
