// The image bar, and its method of slicing.
#include "core/image.h"
#include "bars/mask/mask.h"
#include "bars/order/follow/follow.h"
#include "bars/parts/placement.h"
#include "bars/techniques/sketch.h"
#include "raster/texture.h"
#include "raster/words.h"

// The fan sliced from an image's box: from the pivot to the start, through each corner passed, to
// where the fill angle leaves the box.

// A corner this many degrees from the end of a fan is that end.
#define SAME_ANGLE 1e-6

static rbar_vertex fan_vertex(const bar_placement *placement, vec2 point, bar_zone zone) {
    rbar_vertex vertex =
        vertex_at(to_screen(&placement->transform, point), (rbar_color){1, 1, 1, 1});
    const vec2 uv = box_uv(placement->source->box, point);
    vertex.u = (float)uv.x;
    vertex.v = (float)uv.y;
    vertex.values[VALUE_ZONE] = (float)zone;
    return vertex;
}

static double distance_out(double heading, double low, double high) {
    return heading == 0 ? INFINITY : (heading > 0 ? high : low) / heading;
}

static vec2 way_out(const bar_source *source, double position) {
    const vec2 heading = rbar_priv_course_heading(&source->ribbon.course, position);
    return vec2_scale(heading,
                      mind(distance_out(heading.x, source->box.low.x, source->box.high.x),
                           distance_out(heading.y, source->box.low.y, source->box.high.y)));
}

// Gives the first corner after a position, and how many degrees on it lies.
static vec2 next_box_corner(const bar_source *source, double position, double *turn) {
    vec2 next = {0, 0};
    *turn = INFINITY;
    for (int i = 0; i < 4; i++) {
        const vec2 corner = box_corner(source->box, i);
        const double ahead = rbar_priv_course_position(&source->ribbon.course, corner) - position;
        const double wrapped = ahead - 360 * floor((ahead - SAME_ANGLE) / 360);
        if (wrapped < *turn && vec2_length(corner) > 0) {
            *turn = wrapped;
            next = corner;
        }
    }
    return next;
}

static void add_fan(const bar_placement *placement, course_stretch stretch, bar_zone zone,
                    triangle_list *list) {
    const bar_source *source = placement->source;
    const rbar_vertex hub = fan_vertex(placement, (vec2){0, 0}, zone);
    rbar_vertex from = fan_vertex(placement, way_out(source, stretch.from), zone);
    for (double position = stretch.from; position < stretch.to;) {
        double turn;
        const vec2 corner = next_box_corner(source, position, &turn);
        const bool is_last = position + turn > stretch.to - SAME_ANGLE;
        const rbar_vertex to =
            fan_vertex(placement, is_last ? way_out(source, stretch.to) : corner, zone);
        rbar_priv_add_triangle(list, &hub, &from, &to);
        from = to;
        position = is_last ? stretch.to : position + turn;
    }
}

static void add_whole_box(const bar_placement *placement, triangle_list *list) {
    static const int strip_order[4] = {0, 1, 3, 2};
    rbar_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            fan_vertex(placement, box_corner(placement->source->box, strip_order[i]), ZONE_FILLED);
    add_quad(list, corners);
}

static void cut(const draw_state *draw, triangle_list *list) {
    const bar_source *source = draw->source;
    const bar_course *course = &source->ribbon.course;
    // A feathered front is no line to cut along, and is left to the shader.
    if (source->desc.feather > 0 || (draw->reading.fill == 1 && course_is_closed(course))) {
        add_whole_box(draw->placement, list);
        return;
    }
    const bool has_unfilled_look = source->empty || source->desc.border > 0;
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++) {
        course_stretch stretches[2];
        zone_stretches(course, &draw->reading, zone, stretches);
        // The track goes on outside the span, right round to the other end.
        if (zone == ZONE_TRACK) {
            stretches[0].to = stretches[1].to + 360;
            stretches[1].from = stretches[1].to;
        }
        for (int i = 0; i < 2 && (draw->paint.colors[zone].a > 0 || has_unfilled_look); i++)
            add_fan(draw->placement, stretches[i], zone, list);
    }
}

// The fan's own edges give the box's, so the spans must not count them too.
static void fan_outline(const bar_source *source, double inset, bar_region *region) {
    (void)source;
    (void)inset;
    rbar_priv_region_add(region, (region_piece){0});
}

// Goes on from the sketch of an image.
static rbar_status sketch_slice(const bar_sketch *sketch) {
    bar_source *source = sketch->source;
    if (source->field.order)
        return FAIL(sketch->context, RBAR_INVALID, "a mask with a ramp cannot be sliced");
    if (source->box.low.x > 0 || source->box.low.y > 0 || source->box.high.x < 0 ||
        source->box.high.y < 0)
        return FAIL(sketch->context, RBAR_INVALID, "slicing needs the center inside the box");
    source->cut = cut;
    source->outline = fan_outline;
    return RBAR_OK;
}

// ---- The image bar: a sprite, an empty image and a mask, stretched to the box.

// Narrows `bounds`, which is in u and v, to an image's visible pixels.
static local_box within_visible(local_box bounds, const rbar_image *image) {
    if (!image->pixels)
        return bounds;
    int left = image->width, top = image->height, right = 0, bottom = 0;
    for (int y = 0; y < image->height; y++) {
        int from = 0, to = image->width;
        while (from < to && !read_alpha(image, from, y))
            from++;
        if (from == to)
            continue;
        while (to > right && !read_alpha(image, to - 1, y))
            to--;
        left = mini(left, from);
        right = to;
        top = mini(top, y);
        bottom = y + 1;
    }
    const double width = image->width, height = image->height;
    return (local_box){{maxd(bounds.low.x, left / width), maxd(bounds.low.y, top / height)},
                       {mind(bounds.high.x, right / width), mind(bounds.high.y, bottom / height)}};
}

// What the order runs over, measured from the box's corner.
static local_box order_bounds(const bar_source *source, const rbar_image *silhouette) {
    const bar_desc *desc = &source->desc;
    const local_box whole = {{0, 0}, {1, 1}};
    local_box bounds = source->desc.figure ? source->figure_place : whole;
    if (desc->bounds == RBAR_BOUNDS_VISIBLE) {
        const local_box seen = within_visible(within_visible(bounds, &desc->sprite), silhouette);
        if (box_size(seen).x > 0 && box_size(seen).y > 0)
            bounds = seen;
    }
    const double width = desc->box.width, height = desc->box.height;
    return (local_box){{bounds.low.x * width, bounds.low.y * height},
                       {bounds.high.x * width, bounds.high.y * height}};
}

// Fainter texels cannot be seen to fill.
enum {
    LEAST_SEEN_ALPHA = UINT16_MAX / 20
};

// A texel of an image that is stretched to the box.
static local_box texel_box(const bar_source *source, const rbar_image *image, int x, int y) {
    const vec2 size = box_size(source->box), step = {size.x / image->width, size.y / image->height};
    const vec2 low = vec2_add(source->box.low, (vec2){x * step.x, y * step.y});
    return (local_box){low, vec2_add(low, step)};
}

// Makes a radial course run from the shape's nearest point to its farthest. An opaque texel counts
// to its corners. The outline passes through any other, which counts to its centre.
static void fit_radii(const bar_source *source, const rbar_image *image, course_ground *ground) {
    double nearest = INFINITY, farthest = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const int alpha = read_alpha(image, x, y);
            if (alpha < LEAST_SEEN_ALPHA)
                continue;
            const local_box texel = texel_box(source, image, x, y);
            const vec2 centre = vec2_lerp(texel.low, texel.high, 0.5),
                       half = vec2_scale(box_size(texel), 0.5);
            const vec2 away = {fabs(centre.x), fabs(centre.y)};
            const vec2 near = {maxd(away.x - half.x, 0), maxd(away.y - half.y, 0)};
            const vec2 far = alpha == UINT16_MAX ? vec2_add(away, half) : away;
            const bool counts_whole = alpha == UINT16_MAX || (near.x == 0 && near.y == 0);
            nearest = mind(nearest, counts_whole ? vec2_dot(near, near) : vec2_dot(away, away));
            farthest = maxd(farthest, vec2_dot(far, far));
        }
    }
    if (farthest > nearest) {
        ground->inner_radius = sqrt(nearest);
        ground->outer_radius = sqrt(farthest);
    }
}

static void add_stretch(const bar_course *course, double from, double to, order_range *range) {
    const order_range own =
        rbar_priv_course_orders(course, (course_stretch){.from = from, .to = to});
    if (own.low < own.high)
        *range = (order_range){minf(range->low, own.low), maxf(range->high, own.high)};
}

// Widens a range by the orders in a run of texels, whose positions lie between its corners'. A
// sweep's positions wrap opposite its middle, so a run may have some at either end instead.
static void add_orders(const bar_course *course, local_box run, order_range *range) {
    const double middle = (course->ahead - course->back) / 2;
    double first = INFINITY, last = -INFINITY, last_early = -INFINITY, first_late = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const double position = rbar_priv_course_position(course, box_corner(run, corner));
        first = mind(first, position);
        last = maxd(last, position);
        last_early = position < middle ? maxd(last_early, position) : last_early;
        first_late = position < middle ? first_late : mind(first_late, position);
    }
    const bool is_sweep = course->type == COURSE_ANGULAR;
    if (is_sweep && run.low.x <= 0 && run.low.y <= 0 && run.high.x >= 0 && run.high.y >= 0) {
        *range = (order_range){0, 1};
    } else if (is_sweep && last - first > 180) {
        add_stretch(course, middle - 180, last_early, range);
        add_stretch(course, first_late, middle + 180, range);
    } else {
        add_stretch(course, first, last, range);
    }
}

// The first texel of an RGBA8 row from `x` on that is seen to fill, or that is not; or its width.
static int next_texel(const uint8_t *row, int width, int x, bool is_seen) {
    const int least = (LEAST_SEEN_ALPHA + 256) / 257;
    for (; x + LANES <= width; x += LANES) {
        const ints seen = byte_of(load_pixels(row + (ptrdiff_t)4 * x), 3) >= least;
        if (lane_bits(is_seen ? seen : ~seen))
            break;
    }
    while (x < width && (row[(ptrdiff_t)4 * x + 3] >= least) != is_seen)
        x++;
    return x;
}

// The orders that a straight or an angular course has within a shape.
static order_range orders_of_shape(const bar_source *source, const rbar_image *image) {
    order_range range = {1, 0};
    for (int y = 0; y < image->height && (range.low > 0 || range.high < 1); y++) {
        const uint8_t *row = image_row(image, y);
        for (int x = 0; x < image->width;) {
            const int first = next_texel(row, image->width, x, true);
            x = next_texel(row, image->width, first, false);
            if (x > first)
                add_orders(&source->ribbon.course,
                           (local_box){texel_box(source, image, first, y).low,
                                       texel_box(source, image, x - 1, y).high},
                           &range);
        }
    }
    return range;
}

// Where the order begins or ends outside a plain shape, the fills near that end are moved into
// view. A mask that lies far from an end is a part of a larger bar, and waits its turn.
static void skip_margins(bar_source *source, const rbar_image *silhouette) {
    const order_range range = orders_of_shape(source, silhouette);
    const float least_margin = 0.01F, most_margin = source->desc.figure ? 1 : 0.3F;
    if (range.low >= range.high || maxf(range.low, 1 - range.high) > most_margin)
        return;
    // Noise brings that share of the order into play everywhere.
    const float calm = 1 - source->desc.noise;
    const float first = range.low * calm, last = (1 - range.high) * calm;
    source->shown =
        (order_range){first < least_margin ? 0 : first, last < least_margin ? 1 : 1 - last};
}

static void set_course(bar_source *source, const rbar_image *silhouette) {
    const bar_desc *desc = &source->desc;
    const local_box bounds = order_bounds(source, silhouette);
    rbar_priv_sketch_box(source, vec2_lerp(bounds.low, bounds.high, 0.5));
    const vec2 corner = source->box.low;
    source->bounds = (local_box){vec2_add(bounds.low, corner), vec2_add(bounds.high, corner)};
    course_ground ground = box_ground(source->bounds, desc->angles == RBAR_ANGLES_BOX);
    // A ramp has its own ends, and filling by area passes over what is empty.
    const bool may_idle = !source->field.order && !desc->by_area;
    const bool is_radial =
        desc->direction == RBAR_DIRECTION_OUTWARD || desc->direction == RBAR_DIRECTION_INWARD;
    const rbar_image *shape = silhouette->pixels ? silhouette : &desc->sprite;
    if (may_idle && is_radial && shape->pixels)
        fit_radii(source, shape, &ground);
    const bar_course course = rbar_priv_course(desc, &ground);
    rbar_priv_sketch_ribbon(source, course, 0, 0);
    source->ends_short = !source->field.order && !course_covers_all(&course);
    if (may_idle && !is_radial && silhouette->pixels)
        skip_margins(source, silhouette);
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
    const bar_desc *desc = &sketch->source->desc;

    const rbar_image *image = silhouette->pixels ? silhouette : &desc->sprite;
    const vec2 texel = {(double)desc->box.width / image->width,
                        (double)desc->box.height / image->height};
    if (desc->path)
        return rbar_priv_follow_path(&sketch->source->field, sketch->context,
                                     &(path_desc){image, texel, desc->path, desc->path_count});
    const rbar_point at = desc->anchor ? *desc->anchor : (rbar_point){0};
    const vec2 anchor = {(double)at.x / desc->box.width, (double)at.y / desc->box.height};
    const follow_desc follow = {image,
                                desc->anchor ? &anchor : NULL,
                                desc->start,
                                {desc->bridge / texel.x, desc->bridge / texel.y}};
    return rbar_priv_follow(&sketch->source->field, sketch->context, &follow);
}

// The source takes the mask's field over.
static rbar_status sketch_with_mask(const bar_sketch *sketch, mask_reading *mask) {
    bar_source *source = sketch->source;
    const bar_desc *desc = &source->desc;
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
    if (desc->skew != 0)
        TRY(rbar_priv_sketch_skew(sketch));
    if (desc->method == RBAR_METHOD_SLICE)
        TRY(sketch_slice(sketch));
    TRY(keep_image(sketch, &desc->sprite, &source->sprite));
    TRY(keep_image(sketch, &desc->empty, &source->empty));
    // A figure was drawn straight into its texture.
    if (source->silhouette)
        return RBAR_OK;
    // One texel stands for a ramp that is opaque all over.
    rbar_image shape = mask->shape;
    if (mask->is_solid && desc->kind == RBAR_KIND_IMAGE)
        shape.width = shape.height = 1;
    return keep_image(sketch, &shape, &source->silhouette);
}

rbar_status rbar_priv_sketch_image(const bar_sketch *sketch) {
    mask_reading mask = {0};
    const rbar_status status = sketch_with_mask(sketch, &mask);
    rbar_priv_mask_destroy(&mask);
    return status;
}
