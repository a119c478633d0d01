// The three wheels differ only in their wedges: the strip, the pie and the hue wheel.
#include "bars/techniques/wheel.h"

#include <stdlib.h>

#include "core/context.h"

#define RIM_TOLERANCE 0.1 // pixels

static rbar_status gradient_texture(const bar_draft *draft, const rbar_paint *paint,
                                    rbar_texture **texture) {
    // A texel for each pixel of the centre line, so that a hard change is a pixel wide.
    const bar_ribbon *ribbon = &draft->bar->ribbon;
    const int width =
        (int)clampd(ribbon->middle * ribbon->course.ahead * (PI / 180), 16, RBAR_MAX_SIDE);
    rbar_texture_desc desc = {.filter =
                                  draft->desc.no_aa ? RBAR_FILTER_NEAREST : RBAR_FILTER_LINEAR};
    TRY(rbar_image_create(draft->context, width, 1, RBAR_RGBA8, &desc.image));
    for (int x = 0; x < width; x++) {
        const order_range texel = {(float)x / (float)width, (float)(x + 1) / (float)width};
        put_color((uint32_t *)desc.image.pixels + x, rbar_priv_gradient_mean(paint, texel));
    }
    const rbar_status status = rbar_texture_create(draft->context, &desc, texture);
    rbar_image_destroy(&desc.image);
    return status;
}

static rbar_status add_wheel(bar_draft *draft, size_t wedge_room) {
    const rbar_bar_desc *desc = &draft->desc;
    rbar_bar *bar = draft->bar;
    bar_wheel *wheel = bar->wheel = calloc(1, sizeof *wheel + wedge_room * sizeof(wheel_wedge));
    if (!wheel)
        return OUT_OF_MEMORY(draft->context);
    bar->tessellate = rbar_priv_wheel_tessellate;
    bar->is_cut = true;
    wheel->squeeze = desc->strip == RBAR_STRIP_SQUEEZE;
    wheel->border = desc->border;
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++)
        if (draft_gradient(draft, zone))
            TRY(gradient_texture(draft, draft_gradient(draft, zone), &wheel->gradients[zone]));
    const rbar_texture_desc texture = {desc->texture, desc->filter, RBAR_WRAP_CLAMP};
    return texture.image.pixels ? rbar_texture_create(draft->context, &texture, &wheel->texture)
                                : RBAR_OK;
}

void rbar_priv_wheel_destroy(bar_wheel *wheel) {
    if (!wheel)
        return;
    rbar_texture_destroy(wheel->texture);
    for (bar_zone zone = 0; zone < ZONE_COUNT; zone++)
        rbar_texture_destroy(wheel->gradients[zone]);
    free(wheel);
}

// Cuts a part of the course, given in shares of all of it, into equal wedges of one colour.
static void add_wedges(rbar_bar *bar, double from, double to, int count, rbar_color color) {
    const course_stretch all = course_filled(&bar->ribbon.course, 1);
    double start = lerp(all.from, all.to, from);
    for (int n = 1; n <= count; n++) {
        const double end =
            lerp(all.from, all.to, n < count ? lerp(from, to, (double)n / count) : to);
        bar->wheel->wedges[bar->wheel->wedge_count++] =
            (wheel_wedge){start, end, color, color, false};
        start = end;
    }
}

// A chord of angle a lies r a^2 / 8 inside its arc at most.
static int smooth_sides(const rbar_bar_desc *desc) {
    const double widest = mind(sqrt(8 * RIM_TOLERANCE / desc->radius) * (180 / PI), 45);
    return ceil_to_int(desc->span / widest);
}

static int sides_of(const rbar_bar_desc *desc) {
    return desc->sides ? desc->sides : smooth_sides(desc);
}

rbar_status rbar_priv_sketch_strip(bar_draft *draft) {
    const int sides = sides_of(&draft->desc);
    TRY(add_wheel(draft, (size_t)sides));
    add_wedges(draft->bar, 0, 1, sides, WHITE);
    return RBAR_OK;
}

static rbar_color full_hue(double turns) {
    const double sixths = 6 * (turns - floor(turns));
    return clamp_color((rbar_color){(float)(fabs(sixths - 3) - 1), (float)(2 - fabs(sixths - 2)),
                                    (float)(2 - fabs(sixths - 4)), 1});
}

rbar_status rbar_priv_sketch_hue_wheel(bar_draft *draft) {
    draft->desc.filled = (rbar_paint){.color = WHITE};
    TRY(rbar_priv_draft_annulus(draft, draft->desc.thickness));
    TRY(rbar_priv_sketch_strip(draft));
    bar_wheel *wheel = draft->bar->wheel;
    const double turns_per_degree = draft->bar->ribbon.course.sign / 360;
    for (wheel_wedge *wedge = wheel->wedges; wedge < wheel->wedges + wheel->wedge_count; wedge++)
        *wedge = (wheel_wedge){wedge->from, wedge->to, full_hue(wedge->from * turns_per_degree),
                               full_hue(wedge->to * turns_per_degree), true};
    return RBAR_OK;
}

rbar_status rbar_priv_sketch_pie(bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    const rbar_paint palette = desc->filled;
    const size_t count = desc->slice_count ? desc->slice_count : 1;
    const double *sizes = desc->slice_count ? desc->slices : (double[]){1};
    const int sides = sides_of(desc);
    draft->desc.filled = (rbar_paint){.color = WHITE};
    TRY(rbar_priv_draft_annulus(draft, desc->thickness));
    TRY(add_wheel(draft, (size_t)sides + 3 * count));

    double total = 0, before = 0;
    for (size_t n = 0; n < count; n++)
        total += sizes[n];
    for (size_t n = 0; n < count; n++) {
        const double share = sizes[n] / total;
        const int fewest = desc->span * share < 359 ? 2 : 3; // each must be below half a turn
        const int segments = maxi(fewest, ceil_to_int(sides * share - 1e-9));
        const rbar_color color =
            palette.stop_count ? palette.stops[n % palette.stop_count].color : palette.color;
        if (sizes[n] > 0)
            add_wedges(draft->bar, before / total, (before + sizes[n]) / total, segments,
                       clamp_color(color));
        before += sizes[n];
    }
    return RBAR_OK;
}
