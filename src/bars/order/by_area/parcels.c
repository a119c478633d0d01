// The level of a rippling front, which changes with the time and so is searched for in each draw.
//
// The search sees the orb as a grid of parcels, each of which fills like one large pixel. A small
// orb has a parcel for each pixel, since there a single one can be more than the area may be off.
#include "bars/order/by_area/levels.h"
#include "bars/order/by_area/tally.h"
#include "bars/order/kernels/share.h"
#include "bars/order/threshold.h"

enum {
    SOFT_GRID = 32, // parcels to a side
    HARD_GRID = 64, // hard pixels fill in jumps, which a parcel of several smooths over
    MOST_PARCELS = HARD_GRID * HARD_GRID,
    HALVINGS = 20,
};

struct area_parcels {
    int count;
    float share[MOST_PARCELS], onset[MOST_PARCELS], rate[MOST_PARCELS], across[MOST_PARCELS];
};

// Over a parcel's pixels, weighted by their area.
typedef struct {
    double area, across, middle, middle_squared, width_squared;
} parcel_sums;

static int parcel_of(const bar_placement *placement, int at, double across, double middle) {
    const int side = placement->source->desc.no_aa ? HARD_GRID : SOFT_GRID;
    if (placement->spans.pixel_count <= side * side)
        return at;
    const int row = (int)clampd((middle - placement->source->desc.feather) * side, 0, side - 1);
    return row * side + (int)clampd((across + 1) / 2 * side, 0, side - 1);
}

static void add_pixel(const bar_placement *placement, parcel_sums *all, int at, double area) {
    float *const *planes = placement->spans.planes;
    const double across = planes[PLANE_ACROSS][at], width = 1.0 / planes[PLANE_RATE][at],
                 middle = planes[PLANE_ONSET][at] + width / 2;
    parcel_sums *sums = &all[parcel_of(placement, at, across, middle)];
    sums->area += area;
    sums->across += area * across;
    sums->middle += area * middle;
    sums->middle_squared += area * middle * middle;
    sums->width_squared += area * width * width;
}

// A parcel fills with the mean and the variance of its pixels. A ramp's variance is a 12th of its
// width squared, and a smoothstep's a 20th.
static void add_parcel(const bar_placement *placement, parcel_sums sums, double whole) {
    const double middle = sums.middle / sums.area,
                 variance = maxd(sums.middle_squared / sums.area - middle * middle, 0),
                 width = sqrt(sums.width_squared / sums.area +
                              (placement->source->desc.feather > 0 ? 20 : 12) * variance);
    area_parcels *parcels = placement->parcels;
    const int n = parcels->count++;
    parcels->share[n] = (float)(sums.area / whole);
    parcels->onset[n] = (float)(middle - width / 2);
    parcels->rate[n] = (float)(1 / width);
    parcels->across[n] = (float)(sums.across / sums.area);
}

static void gather_parcels(const bar_draft *draft, parcel_sums *sums) {
    FOR_EACH_RUN (&draft->placement->spans, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(draft->placement, sums, run->at + i, pixel_area(draft, run, i, y));
    double whole = 0;
    for (int n = 0; n < MOST_PARCELS; n++)
        whole += sums[n].area;
    for (int n = 0; n < MOST_PARCELS; n++)
        if (sums[n].area > 0)
            add_parcel(draft->placement, sums[n], whole);
}

rbar_status rbar_priv_gather_parcels(const bar_draft *draft) {
    parcel_sums *sums = rbar_priv_take_zeros(draft->scratch, MOST_PARCELS * sizeof *sums);
    draft->placement->parcels = rbar_priv_take_zeros(draft->kept, sizeof(area_parcels));
    if (!sums || !draft->placement->parcels)
        return OUT_OF_MEMORY(draft->context);
    gather_parcels(draft, sums);
    return RBAR_OK;
}

// In four lanes whatever the instruction set, since the order of a sum decides its last bits.
static double share_at(const bar_placement *placement, const float *ripples, double level) {
    const area_parcels *parcels = placement->parcels;
    const float threshold = front_threshold(placement->source, level),
                wave = front_wave(placement->source, level);
    floats sum = splat(0);
    for (int i = 0; i < parcels->count; i += LANES) {
        const floats lead = threshold - load(parcels->onset + i) + wave * load(ripples + i);
        sum += load(parcels->share + i) *
               filled_share(placement->source->desc.feather, lead, load(parcels->rate + i));
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

// Halving, unlike a faster search, never gives a lower level for a larger share.
double rbar_priv_rippling_level(const bar_placement *placement, double share, float time) {
    float ripples[MOST_PARCELS];
    for (int i = 0; i < placement->parcels->count; i += LANES)
        store(ripples + i, ripple(load(placement->parcels->across + i), time));
    struct {
        double level, share;
    } ends[] = {{0, 0}, {1, 1}};
    for (int round = 0; round < HALVINGS; round++) {
        const double level = (ends[0].level + ends[1].level) / 2,
                     found = share_at(placement, ripples, level);
        ends[found >= share].level = level;
        ends[found >= share].share = found;
    }
    // A hard pixel may lie between the two.
    return ends[ends[1].share - share < share - ends[0].share].level;
}
