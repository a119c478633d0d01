// The levels of a still front, at equal steps of the filled area.
#include "bars/order/by_area/levels.h"
#include "bars/order/by_area/tally.h"
#include "bars/order/threshold.h"

enum {
    STEPS = 1024 // between two of them, the share cannot be off by more than one
};

// A smoothstep's density is a parabola. Summed up twice, these four numbers are its changes.
static void spread_softly(double *changes, order_range range, double area) {
    const row_span bins = bins_of(range);
    const double count = bins.to - bins.from, unit = 6 * area / (count * (count + 1) * (count + 2));
    changes[bins.from] += unit * count;
    changes[bins.from + 1] -= unit * (count + 2);
    changes[bins.to + 1] += unit * (count + 2);
    changes[bins.to + 2] -= unit * count;
}

// Thresholds from 0 to `end` are counted.
typedef struct {
    const bar_draft *draft;
    double *bins;
    float end;
} threshold_tally;

static void add_part(const threshold_tally *tally, float onset, float width, double area) {
    const order_range range = {onset / tally->end, (onset + width) / tally->end};
    (tally->draft->source->desc.feather > 0 ? spread_softly : spread)(tally->bins, range, area);
}

// This must agree with onset_shares() in the kernels.
static void add_pixel(const threshold_tally *tally, const bar_run *run, int i, int y) {
    const bar_source *source = tally->draft->source;
    const bar_spans *spans = &tally->draft->placement->spans;
    const float onset = spans->planes[PLANE_ONSET][run->at + i],
                width = 1 / spans->planes[PLANE_RATE][run->at + i],
                delay = maxf(seam_jump(source) - (source->desc.feather > 0 ? 0 : width), 0);
    const double area = pixel_area(tally->draft, run, i, y),
                 late = edge_value(spans, PLANE_LATE, run, i);
    add_part(tally, onset, width, area * (1 - late));
    if (late > 0)
        add_part(tally, onset + delay, width, area * late);
}

static bool count_shares(threshold_tally *tally) {
    const bar_source *source = tally->draft->source;
    const bar_spans *spans = &tally->draft->placement->spans;
    FOR_EACH_RUN (spans, y, run)
        tally->end = maxf(tally->end, run->order.high);
    FOR_EACH_RUN (spans, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(tally, run, i, y);
    for (int round = 0; round < 2 && source->desc.feather > 0; round++)
        sum_up(tally->bins);
    return accumulate(tally->bins);
}

static void invert(const double *shares, double last_level, float *levels) {
    for (int step = 1, bin = 0; step <= STEPS; step++) {
        // Rounding leaves a trace of area in the bins beyond the last pixel.
        const double share = mind((double)step / STEPS, 1 - 1e-6);
        while (shares[bin + 1] < share)
            bin++;
        const double within = (share - shares[bin]) / (shares[bin + 1] - shares[bin]);
        levels[step] = (float)((bin + within) / BINS * last_level);
    }
}

rbar_status rbar_priv_tabulate_levels(const bar_draft *draft) {
    const bar_source *source = draft->source;
    // Hard pixels have taken their turns by area, and no level could do better.
    if (source->desc.no_aa && source->desc.feather == 0)
        return RBAR_OK;
    threshold_tally tally = {draft,
                             rbar_priv_take_zeros(draft->scratch, TALLY_SIZE * sizeof(double)), 1};
    float *levels = rbar_priv_take_zeros(draft->kept, (STEPS + 1) * sizeof *levels);
    if (!tally.bins || !levels)
        return OUT_OF_MEMORY(draft->context);
    if (count_shares(&tally))
        invert(tally.bins, tally.end / front_threshold(source, 1), levels);
    draft->placement->area_levels = levels;
    return RBAR_OK;
}

double rbar_priv_tabulated_level(const bar_placement *placement, double share) {
    const int step = (int)(share * STEPS);
    return lerp(placement->area_levels[step], placement->area_levels[step + 1],
                share * STEPS - step);
}

double rbar_priv_tabulated_share(const bar_placement *placement, double level) {
    const float *levels = placement->area_levels;
    if (level >= levels[STEPS])
        return 1;
    int step = 0;
    for (int stride = STEPS / 2; stride > 0; stride /= 2)
        step += levels[step + stride] <= level ? stride : 0;
    return (step + (level - levels[step]) / (levels[step + 1] - levels[step])) / STEPS;
}
