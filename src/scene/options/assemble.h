// Puts a scene together from its file, the flags and a preset.
#ifndef RBAR_SCENE_OPTIONS_ASSEMBLE_H
#define RBAR_SCENE_OPTIONS_ASSEMBLE_H

#include "scene/options/scene.h"

// Reads the scene's text, if it has any, lays the flags over its top level, and any preset under
// it. Each layer then inherits what can apply to it, and what makes no sense is refused.
bool rbar_priv_scene_assemble(scene_maker *maker, const rbar_scene_desc *desc,
                              const settings *flags, scene *result);

#endif
