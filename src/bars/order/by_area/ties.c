// Gives each hard pixel an order of its own, so that a row or a plateau does not fill all at once.
//
// Pixels of equal order take their turns as text is read, which keeps the filled ones in one run.
#include "bars/order/by_area/tally.h"
#include "bars/order/order.h"

// Sets the area before each bin, and gives all of it.
static double count_areas(const bar_draft *draft, double *before) {
    FOR_EACH_RUN (&draft->placement->spans, y, run)
        for (int i = 0; i < run->count; i++)
            before[bins_of(orders_at(draft, run->at + i)).to] += pixel_area(draft, run, i, y);
    sum_up(before);
    return before[BINS];
}

// A hard pixel fills in the middle of its turn, so the area is never off by more than half of it.
// Under a feather it can take all of its turn.
static order_range take_turn(float feather, double *before, double area, double whole) {
    const float low = (float)(*before / whole), high = (float)((*before + area) / whole),
                middle = (low + high) / 2;
    *before += area;
    return feather > 0 ? (order_range){low, high} : (order_range){middle, middle};
}

rbar_status rbar_priv_break_ties(const bar_draft *draft) {
    double *before = rbar_priv_take_zeros(draft->scratch, TALLY_SIZE * sizeof *before);
    if (!before)
        return OUT_OF_MEMORY(draft->context);
    const double whole = count_areas(draft, before);
    FOR_EACH_RUN (&draft->placement->spans, y, run) {
        for (int i = 0; i < run->count && whole > 0; i++) {
            const int at = run->at + i;
            set_orders(draft, at,
                       take_turn(draft->source->desc.feather,
                                 &before[bins_of(orders_at(draft, at)).from],
                                 pixel_area(draft, run, i, y), whole));
        }
    }
    return RBAR_OK;
}
