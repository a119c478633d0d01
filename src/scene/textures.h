// Textures that last as long as a scene.
#ifndef RBAR_SCENE_TEXTURES_H
#define RBAR_SCENE_TEXTURES_H

#include "core/pool.h"
#include "radialbar/texture.h"

// The pool owns the texture. `source` is the option that a failure names, or NULL.
bool rbar_priv_pool_texture(memory_pool *pool, const char *source, const rbar_texture_desc *desc,
                            const rbar_texture **texture);

#endif
