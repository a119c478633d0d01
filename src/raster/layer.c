#include "raster/layer.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "raster/draw.h"

enum {
    LAYER_BAND_PIXELS = 1 << 17
};

static rbar_status draw_band(rbar_context *context, const rbar_target *target,
                             const faded_layer *layer, rbar_rect band) {
    // The nearest filter reads a texture's rim only on the right and below.
    const int stride = band.width + 1;
    const size_t size = (size_t)stride * (size_t)(band.height + 1) * sizeof(uint32_t);
    uint32_t *texels = rbar_priv_scratch(context, layer->slot, size);
    if (!texels)
        return OUT_OF_MEMORY(context);
    memset(texels, 0, size);
    const rbar_image image = {texels, band.width, band.height, (ptrdiff_t)stride * 4, RBAR_RGBA8};
    TRY(layer->draw(context, &(rbar_target){image, NULL, -band.x, -band.y}, layer->what));

    const rbar_texture texture = {
        RBAR_FILTER_NEAREST, RBAR_WRAP_CLAMP, 1, {{texels, band.width, band.height, stride}}};
    const rbar_color fade = {1, 1, 1, layer->opacity};
    const rbar_box box = {(float)band.x, (float)band.y, (float)band.width, (float)band.height};
    rbar_vertex quad[6];
    rbar_put_quad(quad, box, (rbar_color[4]){fade, fade, fade, fade});
    return rbar_mesh_draw(context, target,
                          &(rbar_mesh){quad, 6, .no_aa = true, .texture = &texture});
}

rbar_status rbar_priv_reserve_layer(rbar_context *context, scratch_slot slot, rbar_rect area) {
    const int64_t band =
        min64((int64_t)area.width * area.height, maxi(LAYER_BAND_PIXELS, area.width));
    const size_t texels = (size_t)band + (size_t)area.width + (size_t)area.height + 1;
    return rbar_priv_scratch(context, slot, texels * sizeof(uint32_t)) ? RBAR_OK
                                                                       : OUT_OF_MEMORY(context);
}

rbar_status rbar_priv_draw_layer(rbar_context *context, const rbar_target *target,
                                 const faded_layer *layer) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    const rbar_rect area = rbar_priv_rect_intersect(layer->area, surface.clip);
    const int rows = maxi(LAYER_BAND_PIXELS / maxi(area.width, 1), 1),
              bottom = area.y + area.height;
    for (int y = area.y; y < bottom; y += rows)
        TRY(draw_band(context, target, layer,
                      (rbar_rect){area.x, y, area.width, mini(rows, bottom - y)}));
    return RBAR_OK;
}
