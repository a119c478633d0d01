#include "bars/parts/draft.h"

#include "bars/geometry/area.h"
#include "core/context.h"
#include "core/image.h"
#include "raster/texture.h"

void rbar_priv_draft_pivot(bar_draft *draft, vec2 middle) {
    const rbar_bar_desc *desc = &draft->desc;
    const vec2 pivot = desc->center ? (vec2){desc->center->x, desc->center->y} : middle;
    const vec2 up = rbar_priv_heading(desc->rotate);
    draft->bar->frame = (bar_frame){{desc->box.x + pivot.x, desc->box.y + pivot.y},
                                    vec2_scale(vec2_turn(up), desc->flip_x ? -1 : 1),
                                    vec2_scale(up, desc->flip_y ? 1 : -1)};
    draft->bar->box =
        (local_box){{-pivot.x, -pivot.y}, {desc->box.width - pivot.x, desc->box.height - pivot.y}};
}

void rbar_priv_draft_ribbon(bar_draft *draft, bar_course course, double middle, double half_width) {
    draft->bar->ribbon = rbar_priv_ribbon(&draft->desc, course, middle, half_width);
    draft->outline_pieces = ribbon_piece_count(&draft->bar->ribbon);
}

rbar_status rbar_priv_draft_area(bar_draft *draft, const vec2 *points, int count) {
    local_box span = {points[0], points[0]};
    for (int i = 1; i < count; i++)
        span = box_including(span, points[i]);
    span =
        (local_box){{floor(span.low.x), floor(span.low.y)}, {ceil(span.high.x), ceil(span.high.y)}};
    const vec2 size = {maxd(box_size(span).x, 1), maxd(box_size(span).y, 1)};
    TRY(rbar_priv_check_size(draft->context, "the bar, by its box, radius and rotation,", size.x,
                             size.y));
    if (mind(span.low.x, span.low.y) < -RBAR_MAX_COORDINATE ||
        maxd(span.high.x, span.high.y) >= RBAR_MAX_COORDINATE)
        return FAIL(draft->context, RBAR_LIMIT,
                    "the bar is at %.0f,%.0f; the limit is %ld (2^21) pixels from the origin",
                    span.low.x, span.low.y, RBAR_MAX_COORDINATE);
    draft->bar->area = (rbar_rect){(int)span.low.x, (int)span.low.y, (int)size.x, (int)size.y};
    return RBAR_OK;
}

rbar_status rbar_priv_draft_box_area(bar_draft *draft) {
    vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = frame_to_screen(&draft->bar->frame, box_corner(draft->bar->box, i));
    return rbar_priv_draft_area(draft, corners, 4);
}

bar_seam rbar_priv_draft_seam(const bar_draft *draft) {
    const bar_course *course = &draft->bar->ribbon.course;
    const bar_frame *frame = &draft->bar->frame;
    const vec2 along = rbar_priv_course_heading(course, 0);
    return (bar_seam){
        .exists = course_is_closed(course) && course->back == 0 && !draft->mask.field.order &&
                  !draft->desc.no_aa,
        .origin = frame->pivot,
        .along = frame_direction(frame, along),
        .later = frame_direction(frame, vec2_scale(vec2_turn(along), course->sign)),
    };
}

float rbar_priv_seam_share(const bar_seam *seam, int x, int y) {
    const vec2 offset = vec2_sub(pixel_centre(x, y), seam->origin);
    const double past = vec2_dot(offset, seam->later);
    if (!seam->exists || fabs(past) >= PIXEL_REACH || vec2_dot(offset, seam->along) <= 0)
        return 0;
    const double share = rbar_priv_area_behind(seam->later, -past);
    return share < 0.999 ? (float)share : 0;
}

// A corner of the area, with the place in the box that it shows.
static rbar_vertex placing_corner(const bar_draft *draft, int corner) {
    const vec2 at =
        box_corner((local_box){{0, 0}, {draft->bar->area.width, draft->bar->area.height}}, corner);
    const vec2 screen = vec2_add(at, (vec2){draft->bar->area.x, draft->bar->area.y});
    const vec2 uv = box_uv(draft->bar->box, frame_to_local(&draft->bar->frame, screen));
    return (rbar_vertex){(float)at.x, (float)at.y, (float)uv.x, (float)uv.y, .color = {1, 1, 1, 1}};
}

bool rbar_priv_draft_is_in_place(const bar_draft *draft, int width, int height) {
    const rbar_vertex first = placing_corner(draft, 0), second = placing_corner(draft, 1);
    const rbar_vertex last = placing_corner(draft, 2);
    return first.u == 0 && first.v == 0 && second.v == 0 && last.u == 1 && last.v == 1 &&
           last.x == (float)width && last.y == (float)height;
}

rbar_status rbar_priv_draft_place(bar_draft *draft, const rbar_image *image, rbar_image *placed) {
    rbar_context *context = draft->context;
    const bool in_place = rbar_priv_draft_is_in_place(draft, image->width, image->height);
    if (in_place && image->format == RBAR_RGBA8)
        return rbar_image_crop(context, image, (rbar_rect){0, 0, image->width, image->height},
                               placed);
    TRY(rbar_image_create(context, draft->bar->area.width, draft->bar->area.height, RBAR_RGBA8,
                          placed));
    draft->copies[draft->copy_count++] = *placed;
    if (in_place) {
        for (int y = 0; y < image->height; y++)
            rbar_priv_read_row(image, y, image_row(placed, y));
        return RBAR_OK;
    }
    rbar_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = placing_corner(draft, i);
    const vec2 size = box_size(draft->bar->box);
    const rbar_texture_desc source = {*image, draft->desc.filter, RBAR_WRAP_CLAMP};
    rbar_texture *texture;
    TRY(rbar_priv_texture_create(context, &source,
                                 maxd(image->width / size.x, image->height / size.y), &texture));
    const rbar_mesh quad = {corners, 4, .topology = RBAR_TRIANGLE_FAN, .no_aa = true,
                            .texture = texture};
    const rbar_status status = rbar_mesh_draw(context, &(rbar_target){.image = *placed}, &quad);
    rbar_texture_destroy(texture);
    return status;
}
