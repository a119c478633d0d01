// These are promised: a release may add to them, but not change them.
#include "core/maths.h"
#include "radialbar/bar.h"

// Whole levels, so that each colour has an exact spelling as #rrggbbaa.
static rbar_color hex(uint32_t rgba) {
    return (rbar_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255,
                        (float)(rgba >> 8 & 255) / 255, (float)(rgba & 255) / 255};
}

rbar_bar_desc rbar_bar_defaults(rbar_kind kind, float width, float height) {
    const float radius = minf(width, height) / 2 * (15.0F / 16);
    return (rbar_bar_desc){
        .kind = kind,
        .box = {0, 0, width, height},
        .radius = radius,
        .thickness = radius / 4,
        .span = 360,
        .filled = {.color = hex(0x35c96bff)},
        // Translucent, so that it is dim on dark and on light alike.
        .track = {.color = hex(0x80808050)},
    };
}
