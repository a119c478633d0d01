#include "bars/order/follow/sides.h"

#define FINE_STEP 0.5
// The outline is at most this much nearer to a place than the clearance of its cell says.
#define CLEARANCE_SLACK 1.75

static double level_at(const silhouette *shape, vec2 place) {
    const int x = (int)clampd(place.x - 0.5, 0, shape->grid.width - 2);
    const int y = (int)clampd(place.y - 0.5, 0, shape->grid.height - 2);
    const vec2 share = {clampd(place.x - 0.5 - x, 0, 1), clampd(place.y - 0.5 - y, 0, 1)};
    const ptrdiff_t upper = (ptrdiff_t)y * shape->grid.width + x, lower = upper + shape->grid.width;
    return lerp(lerp(level_of_cell(shape, upper), level_of_cell(shape, upper + 1), share.x),
                lerp(level_of_cell(shape, lower), level_of_cell(shape, lower + 1), share.x),
                share.y);
}

// Strides by the clearance, and takes fine steps only near the outline.
double rbar_priv_room_toward(const silhouette *shape, vec2 from, vec2 heading, double most) {
    double inside = 0, level_inside = 0;
    for (double room = 0; inside < most;) {
        const vec2 place = vec2_add(from, vec2_scale(heading, room));
        const double stride = shape->clearance[cell_at(&shape->grid, place)] - CLEARANCE_SLACK;
        const double level = stride > FINE_STEP ? shape->peak : level_at(shape, place);
        if (level <= 0 && room == 0)
            return 0;
        if (level <= 0)
            return mind(lerp(inside, room, level_inside / (level_inside - level)), most);
        inside = room;
        level_inside = level;
        room += maxd(stride, FINE_STEP);
    }
    return most;
}

stroke_section rbar_priv_section(const silhouette *shape, vec2 from, vec2 heading, double most) {
    const vec2 side = vec2_turn(heading);
    const double right = rbar_priv_room_toward(shape, from, side, most);
    const double left = rbar_priv_room_toward(shape, from, vec2_scale(side, -1), most);
    return (stroke_section){vec2_add(from, vec2_scale(side, (right - left) / 2)),
                            (right + left) / 2, maxd(right, left) < most && right + left > 0};
}
