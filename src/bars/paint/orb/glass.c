#include "bars/paint/orb/glass.h"

#include "bars/paint/orb/kernels.h"
#include "core/color.h"

static vec3 toward_light(const rbar_bar_desc *desc) {
    const double x = desc->light[0], y = desc->light[1], z = desc->light[2];
    const double length = sqrt(x * x + y * y + z * z);
    return (vec3){x / length, y / length, z / length};
}

void rbar_priv_light_glass(const rbar_context *context, const bar_spans *spans,
                           const bar_frame *frame, const rbar_bar_desc *desc, vec2 axis,
                           double rim) {
    const orb_optics optics = {.frame = *frame,
                               .axis = axis,
                               .radius = desc->radius,
                               .rim = mind(rim, desc->radius),
                               .light = toward_light(desc),
                               .gloss = desc->gloss,
                               .rim_color = clamp_color(desc->border_color),
                               .no_aa = desc->no_aa,
                               .shares_latitudes = frame->y_axis.x == 0 && !context->plain_path};
    KERNELS_FOR(context->isa, rbar_priv_orb)->light_glass(spans, &optics);
}
