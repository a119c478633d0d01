// The scene that a command line means, with the files that it names.
#ifndef CLI_FILES_SCENES_H
#define CLI_FILES_SCENES_H

#include "base/run.h"
#include "scene/options/flags.h"
#include "scene/scene.h"

typedef struct scene_request {
    const command_line *line;   // its flags go to the scene, but for the tool's own
    const char *path;           // of a scene file, or NULL
    const char *implied_option; // one more word for the scene, or NULL
    bool has_no_fill;           // here --fill speaks of frames, and not of the scene
    bool keeps_images;          // in the layers' descriptions
    // Unless NULL, this may refuse the picture's size before the cost of preparing it.
    bool (*accept_bounds)(rbar_rect bounds, void *user);
    void *user;
} scene_request;

// The scene lasts until the run ends. Its notes wait for run_print_notes().
bool scene_load(run_state *run, scene_request request, const rbar_scene **loaded);

#endif
