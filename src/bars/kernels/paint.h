// Mixes the zones' paints by the area that each has in a pixel, so an edge is counted once.
#ifndef RBAR_BARS_KERNELS_PAINT_H
#define RBAR_BARS_KERNELS_PAINT_H

#include "bars/shader.h"
#include "raster/kernels/planes.h"

INLINE colors look_at(const bar_batch *values, plane_id plane, int i) {
    return unpack_premultiplied(load_pixels(values->planes[plane] + i));
}

static void paint_batch(bar_shader *shader, pixel_batch *batch) {
    const bar_batch *values = &shader->values;
    float *const *planes = shader->bar->stencil.planes;
    const bool has_reach = planes[PLANE_REACH], has_trail = shader->has_trail;
    const bool has_sprite = planes[PLANE_SPRITE], has_empty = planes[PLANE_EMPTY];
    for (int i = 0, count = batch->count; i < count; i += LANES) {
        const floats cover = load(values->planes[PLANE_COVER] + i);
        const floats reach = has_reach ? cover * load(values->planes[PLANE_REACH] + i) : cover;
        const floats filled = reach * load(values->filled + i);
        const floats trailed = has_trail ? vmax(reach * load(values->trailed + i), filled) : filled;
        const floats unfilled = vmax(cover - trailed, splat(0));

        colors color = colors_add(colors_scale(splat_color(shader->inks[ZONE_FILLED]), filled),
                                  colors_scale(splat_color(shader->inks[ZONE_TRACK]), unfilled));
        if (has_trail)
            color = colors_add(
                color, colors_scale(splat_color(shader->inks[ZONE_TRAIL]), trailed - filled));
        if (has_sprite)
            color = colors_multiply(color, look_at(values, PLANE_SPRITE, i));
        if (has_empty)
            color = colors_add(color, colors_scale(look_at(values, PLANE_EMPTY, i), unfilled));
        color.a = vmin(color.a, splat(1));
        store_colors(batch->color, i, color);
    }
}

#endif
