// The image bar: a sprite, an empty look and a mask, stretched to the box.
#include "bars/draft.h"
#include "core/context.h"
#include "core/image.h"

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
    const rbar_bar_desc *desc = draft->desc;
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
    course_ground ground = {
        .bounds = {vec2_add(bounds.low, draft->box.low), vec2_add(bounds.high, draft->box.low)},
        .box_angles = draft->desc->angles == RBAR_ANGLES_BOX,
    };
    for (int i = 0; i < 4; i++)
        ground.outer_radius = maxd(ground.outer_radius, vec2_length(box_corner(ground.bounds, i)));
    rbar_bar *bar = draft->bar;
    bar->course = rbar_priv_course(draft->desc, &ground);
    bar->fills_whole = draft->mask.field.order || bar->course.type != COURSE_ANGULAR ||
                       course_is_closed(&bar->course);
}

static rbar_status place_if_given(bar_draft *draft, const rbar_image *image, rbar_image *placed) {
    return image->pixels ? rbar_priv_draft_place(draft, image, placed) : RBAR_OK;
}

rbar_status rbar_priv_sketch_image(bar_draft *draft) {
    const rbar_bar_desc *desc = draft->desc;
    if (desc->mask.pixels)
        TRY(rbar_priv_mask_read(&draft->mask, draft->context, desc));
    draft->bar->mask_info = draft->mask.info;
    set_course(draft);

    vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = frame_to_screen(&draft->frame, box_corner(draft->box, i));
    TRY(rbar_priv_draft_area(draft, corners, 4));
    TRY(rbar_priv_draft_shape(draft, 1));
    rbar_priv_region_add(&draft->bar->shape, rbar_priv_box_piece(draft->box));

    TRY(place_if_given(draft, &desc->sprite, &draft->sprite));
    TRY(place_if_given(draft, &desc->empty, &draft->empty));
    return place_if_given(draft, &draft->mask.shape, &draft->silhouette);
}
