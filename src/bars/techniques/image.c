// The image bar: a sprite, an empty look and a mask, stretched to the box.
#include "core/image.h"
#include "bars/order/follow/follow.h"
#include "bars/parts/draft.h"
#include "core/context.h"

// Narrows `bounds`, which is in u and v, to an image's visible pixels.
static local_box within_visible(local_box bounds, const rbar_image *image) {
    if (!image->pixels)
        return bounds;
    int left = image->width, top = image->height, right = 0, bottom = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (read_alpha(image, x, y)) {
                left = mini(left, x);
                right = maxi(right, x + 1);
                top = mini(top, y);
                bottom = y + 1;
            }
        }
    }
    const double width = image->width, height = image->height;
    return (local_box){{maxd(bounds.low.x, left / width), maxd(bounds.low.y, top / height)},
                       {mind(bounds.high.x, right / width), mind(bounds.high.y, bottom / height)}};
}

// What the order runs over, measured from the box's corner.
static local_box order_bounds(const bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    local_box bounds = {{0, 0}, {1, 1}};
    if (desc->bounds == RBAR_BOUNDS_VISIBLE) {
        const local_box seen =
            within_visible(within_visible(bounds, &desc->sprite), &draft->mask.shape);
        if (box_size(seen).x > 0 && box_size(seen).y > 0)
            bounds = seen;
    }
    const double width = desc->box.width, height = desc->box.height;
    return (local_box){{bounds.low.x * width, bounds.low.y * height},
                       {bounds.high.x * width, bounds.high.y * height}};
}

static void set_course(bar_draft *draft) {
    const local_box bounds = order_bounds(draft);
    rbar_priv_draft_pivot(draft, vec2_lerp(bounds.low, bounds.high, 0.5));
    const vec2 corner = draft->bar->box.low;
    const course_ground ground =
        box_ground((local_box){vec2_add(bounds.low, corner), vec2_add(bounds.high, corner)},
                   draft->desc.angles == RBAR_ANGLES_BOX);
    const bar_course course = rbar_priv_course(&draft->desc, &ground);
    rbar_priv_draft_ribbon(draft, course, 0, 0);
    draft->bar->fills_whole = draft->mask.field.order || course_covers_all(&course);
}

// The border follows the images' alpha instead, so there is no inset.
static void outline(const bar_draft *draft, double inset, bar_region *region) {
    (void)inset;
    rbar_priv_region_add(region, rbar_priv_box_piece(draft->bar->box));
}

static rbar_status place_if_given(bar_draft *draft, const rbar_image *image, rbar_image *placed) {
    return image->pixels ? rbar_priv_draft_place(draft, image, placed) : RBAR_OK;
}

static rbar_status follow_shape(bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    const rbar_point at = desc->anchor ? *desc->anchor : (rbar_point){0};
    const vec2 anchor = {(double)at.x / desc->box.width, (double)at.y / desc->box.height};
    const follow_desc follow = {desc->mask.pixels ? &draft->mask.shape : &desc->sprite,
                                desc->anchor ? &anchor : NULL, desc->start};
    return rbar_priv_follow(&draft->mask.field, draft->context, &follow);
}

rbar_status rbar_priv_sketch_image(bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    if (desc->mask.pixels)
        TRY(rbar_priv_mask_read(&draft->mask, draft->context, desc));
    draft->bar->mask_info = draft->mask.info;
    if (desc->direction == RBAR_DIRECTION_FOLLOW)
        TRY(follow_shape(draft));
    set_course(draft);
    draft->outline = outline;
    if (desc->method == RBAR_METHOD_SLICE)
        TRY(rbar_priv_sketch_slice(draft));
    TRY(rbar_priv_draft_box_area(draft));

    TRY(place_if_given(draft, &desc->sprite, &draft->sprite));
    TRY(place_if_given(draft, &desc->empty, &draft->empty));
    TRY(place_if_given(draft, &draft->mask.shape, &draft->silhouette));
    return desc->border > 0 ? rbar_priv_draft_depths(draft) : RBAR_OK;
}
