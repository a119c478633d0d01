#include "property/subjects.h"

rbar_direction direction_between(rbar_direction first, rbar_direction last) {
    return (rbar_direction)random_int((int)first, (int)last);
}

rbar_bar_desc plain_orb(int side) {
    rbar_bar_desc desc = measuring_bar(RBAR_KIND_ORB, side, side);
    desc.plain = true;
    desc.border = desc.gloss = desc.glow = desc.wave = 0;
    return desc;
}

rbar_image uneven_ramp(int side) {
    const rbar_image mask = blank_picture(side, side, one_in(2) ? RBAR_RGBA8 : RBAR_RGBA16);
    const double power = random_magnitude(0.4, 3), gain = random_float(0.5, 1.3);
    FOR_EACH_PIXEL(mask) {
        const double out = hypot(x - side / 2.0, y - side / 2.0) / side;
        paint_grey(mask, x, y, gain * pow((x + 0.3 * y) / (1.3 * side), power), (0.5 - out) * 8);
    }
    return mask;
}

rbar_bar_desc shaped_bar(int side) {
    const figure which = (figure)random_int(0, FIGURE_COUNT - 1);
    const stroke line = random_stroke(which, side, random_float(0.5, 1));
    rbar_bar_desc desc =
        bar_with_mask(one_in(3) ? random_blobs(side, side) : silhouette_of(&line).image);
    if (one_in(3)) {
        desc.sprite = desc.mask;
        desc.mask = (rbar_image){0};
    }
    if (one_in(3))
        desc.box.width *= random_float(0.7, 2);
    return desc;
}
