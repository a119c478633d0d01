// The built-in looks: the scene files of this folder, compiled in.
#ifndef RBAR_SCENE_PRESETS_PRESETS_H
#define RBAR_SCENE_PRESETS_PRESETS_H

#include "scene/options/scene.h"

typedef struct preset {
    const char *name;
    const char *summary;
    const char *json;
} preset;

// In the order of the choices of --preset.
extern const preset rbar_priv_presets[];
extern const size_t rbar_priv_preset_count;

// Fits the scene's preset to the scene's box or size. The preset's top level then fills the
// gaps in the scene's, and its layers go behind the scene's.
bool rbar_priv_preset_lay_under(scene_maker *maker, scene *whole);

#endif
