#include "bars/order/order.h"

enum {
    FEW_RUNS = 1024
};

static const order_kernels *kernels_of(const bar_draft *draft) {
    const isa_id isa = draft->context->isa;
    // Bounding only a few runs is too little work to pay for waking the wide units.
    const bool is_long = draft_needs_orders(draft) || draft->placement->spans.run_count > FEW_RUNS;
    return is_long ? WIDE_KERNELS_FOR(isa, rbar_priv_order) : KERNELS_FOR(isa, rbar_priv_order);
}

// The onsets and rates are made from the lows and highs value by value, so they can take their
// place.
static rbar_status take_orders(bar_draft *draft) {
    bar_spans *spans = &draft->placement->spans;
    if (needs_onsets(draft->source)) {
        TRY(draft_add_plane(draft, PLANE_ONSET));
        TRY(draft_add_plane(draft, PLANE_RATE));
    }
    if (needs_slopes(draft->source)) {
        TRY(draft_add_plane(draft, PLANE_ORDER));
        TRY(draft_add_plane(draft, PLANE_SLOPE));
    }
    const bool share = needs_onsets(draft->source) && !draft->keeps_orders;
    draft->lows =
        share ? spans->planes[PLANE_ONSET] : take_plane(draft->scratch, spans->pixel_count);
    draft->highs =
        share ? spans->planes[PLANE_RATE] : take_plane(draft->scratch, spans->pixel_count);
    return draft->lows && draft->highs ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

rbar_status rbar_priv_measure_order(bar_draft *draft) {
    if (!draft_measures_orders(draft))
        return RBAR_OK;
    TRY(take_orders(draft));
    const order_field *field = &draft->source->field;
    const int stride = (draft->window.width / WIDEST_VECTOR + 3) * WIDEST_VECTOR;
    const size_t count = 3 * (size_t)stride;
    const order_memory memory = {
        draft,
        rbar_priv_seam_of(draft),
        field->order && draft->source->desc.noise == 0 &&
            rbar_priv_is_in_place(draft->placement, field->width, field->height),
        stride,
        rbar_priv_take_zeros(draft->scratch, count * sizeof(float)),
        rbar_priv_take_zeros(draft->scratch, count * sizeof(int32_t))};
    if (!memory.orders || !memory.rows)
        return OUT_OF_MEMORY(draft->context);
    kernels_of(draft)->measure(&memory);
    return RBAR_OK;
}

void rbar_priv_measure_few(const bar_draft *draft, const bar_seam *seam, pixel_span span,
                           float lows[WIDEST_VECTOR], float highs[WIDEST_VECTOR]) {
    kernels_of(draft)->measure_few(draft, seam, span, lows, highs);
}

void rbar_priv_bake_fronts(const bar_draft *draft) {
    if (needs_onsets(draft->source))
        kernels_of(draft)->bake_onsets(draft);
    if (!fills_by_onsets(draft->source))
        kernels_of(draft)->bound_runs(draft->placement);
}
