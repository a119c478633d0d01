// The image bar: a sprite, an empty image and a mask, stretched to the box.
#include "core/image.h"
#include "bars/mask/mask.h"
#include "bars/order/follow/follow.h"
#include "bars/order/follow/path.h"
#include "bars/techniques/sketch.h"
#include "raster/texture.h"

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
static local_box order_bounds(const bar_source *source, const rbar_image *silhouette) {
    const rbar_bar_desc *desc = &source->desc;
    const local_box whole = {{0, 0}, {1, 1}};
    local_box bounds = source->extras.figure ? source->figure_place : whole;
    if (desc->bounds == RBAR_BOUNDS_VISIBLE) {
        const local_box seen = within_visible(within_visible(bounds, &desc->sprite), silhouette);
        if (box_size(seen).x > 0 && box_size(seen).y > 0)
            bounds = seen;
    }
    const double width = desc->box.width, height = desc->box.height;
    return (local_box){{bounds.low.x * width, bounds.low.y * height},
                       {bounds.high.x * width, bounds.high.y * height}};
}

static void set_course(bar_source *source, const rbar_image *silhouette) {
    const local_box bounds = order_bounds(source, silhouette);
    rbar_priv_sketch_box(source, vec2_lerp(bounds.low, bounds.high, 0.5));
    const vec2 corner = source->box.low;
    source->bounds = (local_box){vec2_add(bounds.low, corner), vec2_add(bounds.high, corner)};
    const course_ground ground = box_ground(source->bounds, source->desc.angles == RBAR_ANGLES_BOX);
    const bar_course course = rbar_priv_course(&source->desc, &ground);
    rbar_priv_sketch_ribbon(source, course, 0, 0);
    source->ends_short = !source->field.order && !course_covers_all(&course);
}

// The border follows the images' alpha instead, so there is no inset.
static void outline(const bar_source *source, double inset, bar_region *region) {
    (void)inset;
    rbar_priv_region_add(region, rbar_priv_box_piece(source->box));
}

static rbar_status keep_image(const bar_sketch *sketch, const rbar_image *image,
                              rbar_texture **texture) {
    if (!image->pixels)
        return RBAR_OK;
    const vec2 size = box_size(sketch->source->box);
    const rbar_texture_desc desc = {*image, sketch->source->desc.filter, RBAR_WRAP_CLAMP};
    return rbar_priv_texture_create(sketch->context, &desc,
                                    maxd(image->width / size.x, image->height / size.y), texture);
}

static rbar_status follow_shape(const bar_sketch *sketch, const rbar_image *silhouette) {
    const rbar_bar_desc *desc = &sketch->source->desc;
    const bar_extras *extras = &sketch->source->extras;
    const rbar_image *image = silhouette->pixels ? silhouette : &desc->sprite;
    const vec2 texel = {(double)desc->box.width / image->width,
                        (double)desc->box.height / image->height};
    if (extras->path)
        return rbar_priv_follow_path(&sketch->source->field, sketch->context,
                                     &(path_desc){image, texel, extras->path, extras->path_count});
    const rbar_point at = desc->anchor ? *desc->anchor : (rbar_point){0};
    const vec2 anchor = {(double)at.x / desc->box.width, (double)at.y / desc->box.height};
    const follow_desc follow = {image,
                                desc->anchor ? &anchor : NULL,
                                desc->start,
                                {extras->bridge / texel.x, extras->bridge / texel.y}};
    return rbar_priv_follow(&sketch->source->field, sketch->context, &follow);
}

// The source takes the mask's field over.
static rbar_status sketch_with_mask(const bar_sketch *sketch, mask_reading *mask) {
    bar_source *source = sketch->source;
    const rbar_bar_desc *desc = &source->desc;
    if (desc->mask.pixels)
        TRY(rbar_priv_mask_read(mask, sketch->context, desc));
    source->mask_info = mask->info;
    source->field = mask->field;
    mask->field.order = NULL;
    if (desc->direction == RBAR_DIRECTION_FOLLOW)
        TRY(follow_shape(sketch, &mask->shape));
    set_course(source, &mask->shape);
    source->outline = outline;
    rbar_priv_sketch_shown(source, NULL);
    if (desc->method == RBAR_METHOD_SLICE)
        TRY(rbar_priv_sketch_slice(sketch));
    TRY(keep_image(sketch, &desc->sprite, &source->sprite));
    TRY(keep_image(sketch, &desc->empty, &source->empty));
    return keep_image(sketch, &mask->shape, &source->silhouette);
}

rbar_status rbar_priv_sketch_image(const bar_sketch *sketch) {
    mask_reading mask = {0};
    const rbar_status status = sketch_with_mask(sketch, &mask);
    rbar_priv_mask_destroy(&mask);
    return status;
}
