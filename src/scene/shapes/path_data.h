// SVG path data, as in the `d` of a <path>.
#ifndef RBAR_SCENE_SHAPES_PATH_DATA_H
#define RBAR_SCENE_SHAPES_PATH_DATA_H

#include "bars/mask/figure.h"
#include "core/pool.h"

enum {
    PATH_DATA_MAX_LENGTH = 16384
};

// `source` is what messages are about. The figure has an area, and lasts as long as the pool.
bool rbar_priv_read_path_data(memory_pool *pool, const char *source, const char *text,
                              bar_figure *figure);

#endif
