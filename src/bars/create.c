// Preparing a bar.
#include <stdlib.h>
#include <string.h>

#include "bars/order/by_area/levels.h"
#include "bars/techniques/wheel.h"
#include "core/context.h"

// One hard-edged quad over the spans, whose shader owns all coverage.
static void tessellate_quad(const rbar_bar *bar, const bar_moment *moment, triangle_list *list) {
    (void)moment;
    rbar_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int x = bar->area.x + i % 2 * bar->area.width,
                  y = bar->area.y + i / 2 * bar->area.height;
        corners[i] = vertex_at((vec2){x, y}, WHITE);
    }
    add_quad(list, corners);
}

static void *copy_of(const void *items, size_t size) {
    void *copy = malloc(size);
    return copy ? memcpy(copy, items, size) : NULL;
}

static rbar_status keep_colors(bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    rbar_bar *bar = draft->bar;
    const rbar_color colors[] = {desc->filled.color, desc->trail_color, desc->track.color,
                                 desc->border_color};
    for (bar_zone zone = 0; zone < COUNT_OF(colors); zone++)
        bar->colors[zone] = draft_gradient(draft, zone) ? WHITE : clamp_color(colors[zone]);
    if (!desc->color_by_fill || !desc->filled.stop_count)
        return RBAR_OK;
    bar->fill_stop_count = desc->filled.stop_count;
    bar->fill_stops = copy_of(desc->filled.stops, bar->fill_stop_count * sizeof(rbar_stop));
    return bar->fill_stops ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

static rbar_status keep_marks(bar_draft *draft) {
    const rbar_bar_desc *desc = &draft->desc;
    bar_marks *marks = &draft->bar->marks;
    const double length =
        desc->mark_length > 0 ? desc->mark_length : 2 * draft->bar->ribbon.half_width;
    *marks = (bar_marks){NULL,   desc->mark_count, clamp_color(desc->mark_color), desc->mark_width,
                         length, !desc->no_pips};
    if (marks->count == 0)
        return RBAR_OK;
    marks->places = copy_of(desc->marks, marks->count * sizeof(float));
    return marks->places ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

static rbar_status run_steps(bar_draft *draft) {
    static rbar_status (*const techniques[])(bar_draft *) = {
        [RBAR_KIND_RING] = rbar_priv_sketch_ring,
        [RBAR_KIND_IMAGE] = rbar_priv_sketch_image,
        [RBAR_KIND_BAR] = rbar_priv_sketch_straight,
        [RBAR_KIND_ORB] = rbar_priv_sketch_orb,
        [RBAR_KIND_PIE] = rbar_priv_sketch_pie,
        [RBAR_KIND_HUE_WHEEL] = rbar_priv_sketch_hue_wheel,
    };
    TRY(techniques[draft->desc.kind](draft));
    TRY(rbar_priv_gauge_create(&draft->bar->gauge, draft->context, &draft->desc));
    TRY(keep_colors(draft));
    TRY(keep_marks(draft));
    if (draft->bar->wheel)
        return RBAR_OK;
    const rbar_bar_desc *desc = &draft->desc;
    draft->bar->by_onsets = draft->mask.field.order || desc->feather > 0 || desc->wave > 0 ||
                            desc->noise > 0 || desc->by_area;
    TRY(rbar_priv_trace_shape(draft));
    TRY(rbar_priv_measure_order(draft));
    if (desc->by_area)
        TRY(rbar_priv_order_by_area(draft));
    TRY(rbar_priv_bake_looks(draft));
    if (desc->by_area && desc->no_aa)
        TRY(rbar_priv_break_ties(draft));
    TRY(rbar_priv_bake_fronts(draft));
    if (draft->finish)
        TRY(draft->finish(draft));
    if (!desc->by_area)
        return RBAR_OK;
    return desc->wave > 0 ? rbar_priv_gather_parcels(draft) : rbar_priv_tabulate_levels(draft);
}

void rbar_priv_draft_discard(bar_draft *draft) {
    rbar_priv_mask_destroy(&draft->mask);
    for (int n = 0; n < draft->copy_count; n++)
        rbar_image_destroy(&draft->copies[n]);
    free(draft->depths);
    free(draft->orders);
}

rbar_status rbar_priv_draft_prepare(bar_draft *draft, const rbar_bar_desc *desc) {
    TRY(rbar_priv_check_bar(draft->context, desc, &draft->desc));
    draft->bar = malloc(sizeof *draft->bar);
    if (!draft->bar)
        return OUT_OF_MEMORY(draft->context);
    *draft->bar = (rbar_bar){
        .no_aa = desc->no_aa,
        .opacity = desc->opacity,
        .tessellate = tessellate_quad,
        .feather = desc->feather,
        .seam_jump = 1 - desc->noise,
        .fills_whole = true,
    };
    return run_steps(draft);
}

rbar_status rbar_bar_create(rbar_context *context, const rbar_bar_desc *desc, rbar_bar **bar) {
    *bar = NULL;
    bar_draft draft = {.context = context};
    const rbar_status status = rbar_priv_draft_prepare(&draft, desc);
    rbar_priv_draft_discard(&draft);
    if (status == RBAR_OK)
        *bar = draft.bar;
    else
        rbar_bar_destroy(draft.bar);
    return status;
}

void rbar_bar_destroy(rbar_bar *bar) {
    if (!bar)
        return;
    rbar_priv_gauge_destroy(&bar->gauge);
    rbar_priv_spans_destroy(&bar->spans);
    rbar_priv_wheel_destroy(bar->wheel);
    free(bar->shape.pieces);
    free(bar->liquid);
    free(bar->area_levels);
    free(bar->parcels);
    free(bar->fill_stops);
    free(bar->marks.places);
    free(bar);
}

rbar_mask_info rbar_bar_mask_info(const rbar_bar *bar) {
    return bar->mask_info;
}
