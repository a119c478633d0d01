#include "scene/textures.h"

static void release_texture(void *texture) {
    rbar_texture_destroy(texture);
}

bool rbar_priv_pool_texture(memory_pool *pool, const char *source, const rbar_texture_desc *desc,
                            const rbar_texture **texture) {
    rbar_texture *made;
    NEED(rbar_priv_pool_check(pool, source, rbar_texture_create(pool->context, desc, &made)));
    *texture = made;
    return rbar_priv_pool_adopt(pool, made, release_texture);
}
