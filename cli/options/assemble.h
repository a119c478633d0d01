// Puts a scene together from its file, the flags and a preset.
#ifndef CLI_OPTIONS_ASSEMBLE_H
#define CLI_OPTIONS_ASSEMBLE_H

#include "options/scene.h"

// Reads the file, unless `path` is NULL, lays the flags over its top level, and any preset under
// it. Each layer then inherits what can apply to it, and what makes no sense is refused.
bool scene_assemble(run_state *run, const char *path, const settings *flags, scene *result);

#endif
