// The built-in looks: the scene files of this folder, compiled in.
#ifndef CLI_PRESETS_PRESETS_H
#define CLI_PRESETS_PRESETS_H

#include "options/scene.h"

typedef struct preset {
    const char *name;
    const char *summary;
    const char *json;
} preset;

// In the order of the choices of --preset.
extern const preset presets[];
extern const size_t preset_count;

// Fits the scene's preset to the scene's box or size. The preset's top level then fills the
// gaps in the scene's, and its layers go behind the scene's.
bool preset_lay_under(run_state *run, scene *whole);

#endif
