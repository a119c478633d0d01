// These are promised: a release may add to them, but not change them.
#include "core/maths.h"
#include "radialbar/bar.h"

// Whole levels, so that each colour has an exact spelling as #rrggbbaa.
#define HEX(rgba)                                                                                  \
    {                                                                                              \
        (float)((rgba) >> 24) / 255, (float)((rgba) >> 16 & 255) / 255,                            \
            (float)((rgba) >> 8 & 255) / 255, (float)((rgba)&255) / 255                            \
    }

static const rbar_stop pie_colors[] = {
    {0, HEX(0x3f8cf2ffU)}, {0, HEX(0xf5a623ffU)}, {0, HEX(0x35c96bffU)}, {0, HEX(0xe8505bffU)},
    {0, HEX(0x9b6ce6ffU)}, {0, HEX(0x2cc5c9ffU)}, {0, HEX(0xf07fb8ffU)}, {0, HEX(0xa8c93affU)},
    {0, HEX(0x5560d6ffU)}, {0, HEX(0xf2753fffU)}, {0, HEX(0x1f8f7affU)}, {0, HEX(0x9aa3b0ffU)},
};

static rbar_bar_desc ring_defaults(float width, float height) {
    const float side = minf(width, height), radius = side / 2 * (15.0F / 16);
    return (rbar_bar_desc){
        .box = {0, 0, width, height},
        .opacity = 1,
        .range_to = 1,
        .span = 360,
        .filled = {.color = HEX(0x35c96bffU)},
        // Translucent, so that it is dim on dark and on light alike.
        .track = {.color = HEX(0x80808050U)},
        .trail_color = HEX(0xffd166ffU),
        .border_color = HEX(0x14171cffU),
        .radius = radius,
        .thickness = radius / 4,
        .gap = maxf(side / 40, 1),
        .mark_color = HEX(0xffffffffU),
        .mark_width = maxf(side / 64, 1),
        .gloss = 0.75F,
        .glow = 0.625F,
        .light = {-0.625F, -0.75F, 0.125F},
    };
}

rbar_bar_desc rbar_bar_defaults(rbar_kind kind, float width, float height) {
    rbar_bar_desc desc = ring_defaults(width, height);
    desc.kind = kind;
    switch (kind) {
    case RBAR_KIND_BAR:
        desc.direction = RBAR_DIRECTION_RIGHT;
        desc.gap = maxf(minf(minf(width, height) / 8, maxf(width, height) / 40), 1);
        desc.mark_width = maxf(desc.gap / 2, 1);
        break;
    case RBAR_KIND_ORB:
        desc.direction = RBAR_DIRECTION_UP;
        desc.filled.color = (rbar_color)HEX(0xd81828ffU);
        desc.track.color = (rbar_color)HEX(0x24262cd8U);
        desc.border = desc.radius * (3.0F / 32);
        desc.border_color = (rbar_color)HEX(0xb89a62ffU);
        break;
    case RBAR_KIND_PIE:
        desc.thickness = desc.radius;
        desc.filled.stops = pie_colors;
        desc.filled.stop_count = COUNT_OF(pie_colors);
        break;
    case RBAR_KIND_HUE_WHEEL:
        desc.thickness = desc.radius;
        desc.sides = 180;
        break;
    default:
        break;
    }
    return desc;
}
