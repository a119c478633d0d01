// Bakes the looks that vary from pixel to pixel: images, gradients and a wrapped texture.
#include "bars/parts/draft.h"
#include "core/context.h"

static rbar_color texture_color(const bar_draft *draft, const rbar_texture *texture, int x, int y,
                                order_range orders) {
    const rbar_bar *bar = draft->bar;
    const double v = draft->across(draft, frame_to_local(&bar->frame, pixel_centre(x, y)));
    // A pixel is as wide one way as another, so its footprint may as well lie along u and v.
    const rbar_footprint footprint = {.dudx = orders.high - orders.low,
                                      .dvdy = (float)(0.5 / bar->ribbon.half_width)};
    return rbar_texture_sample(texture, (orders.low + orders.high) / 2, (float)v, &footprint);
}

// The gradient, the texture, or their product.
static rbar_status bake_look(bar_draft *draft, plane_id plane, const rbar_paint *gradient,
                             const rbar_texture *texture) {
    bar_spans *spans = &draft->bar->spans;
    if (!gradient && !texture)
        return RBAR_OK;
    TRY(rbar_priv_spans_add_plane(spans, draft->context, plane));
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0; i < run->count; i++) {
            const order_range orders = draft->orders[run->at + i];
            const rbar_color tint = gradient ? rbar_priv_gradient_mean(gradient, orders) : WHITE;
            const rbar_color texel =
                texture ? texture_color(draft, texture, run->x + i, y, orders) : WHITE;
            put_color(&spans->planes[plane][run->at + i], multiply_colors(tint, texel));
        }
    }
    return RBAR_OK;
}

static rbar_status bake_filled_look(bar_draft *draft) {
    const rbar_texture_desc source = {draft->desc.texture, draft->desc.filter, RBAR_WRAP_CLAMP};
    rbar_texture *texture = NULL;
    if (source.image.pixels)
        TRY(rbar_texture_create(draft->context, &source, &texture));
    const rbar_status status =
        bake_look(draft, PLANE_FILLED_PAINT, draft_gradient(draft, ZONE_FILLED), texture);
    rbar_texture_destroy(texture);
    return status;
}

// A pixel on the seam holds a gradient's first colour, and needs its last as well.
static void keep_late_colors(bar_draft *draft) {
    rbar_bar *bar = draft->bar;
    for (bar_zone zone = 0; zone < ZONE_COUNT && bar->spans.planes[PLANE_LATE]; zone++) {
        const rbar_paint *gradient = draft_gradient(draft, zone);
        bar->has_late_color[zone] =
            gradient && !(zone == ZONE_FILLED && draft->desc.texture.pixels);
        if (bar->has_late_color[zone])
            bar->late_colors[zone] = rbar_priv_gradient_mean(gradient, (order_range){0.9999F, 1});
    }
}

rbar_status rbar_priv_bake_looks(bar_draft *draft) {
    bar_spans *spans = &draft->bar->spans;
    if (draft->sprite.pixels)
        TRY(rbar_priv_spans_add_image(spans, draft->context, PLANE_SPRITE, &draft->sprite));
    if (draft->empty.pixels)
        TRY(rbar_priv_spans_add_image(spans, draft->context, PLANE_EMPTY, &draft->empty));
    keep_late_colors(draft);
    TRY(bake_filled_look(draft));
    TRY(bake_look(draft, PLANE_TRACK_PAINT, draft_gradient(draft, ZONE_TRACK), NULL));
    for (plane_id plane = PLANE_FILLED_PAINT; plane <= PLANE_EMPTY; plane++)
        rbar_priv_spans_find_opaque(spans, plane);
    return RBAR_OK;
}
