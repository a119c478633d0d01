// The level of a rippling front, which changes with the time and so is searched for in each draw.
//
// The search sees the orb as a grid of parcels, each of which fills like one large pixel. A small
// orb has a parcel for each pixel, since there a single one can be more than the area may be off.
#include <stdlib.h>

#include "bars/order/by_area/levels.h"
#include "bars/order/by_area/tally.h"
#include "bars/order/front.h"
#include "bars/paint/kernels/share.h"
#include "core/context.h"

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

static int parcel_of(const rbar_bar *bar, int at, double across, double middle) {
    const int side = bar->no_aa ? HARD_GRID : SOFT_GRID;
    if (bar->spans.pixel_count <= side * side)
        return at;
    const int row = (int)clampd((middle - bar->feather) * side, 0, side - 1);
    return row * side + (int)clampd((across + 1) / 2 * side, 0, side - 1);
}

static void add_pixel(const rbar_bar *bar, parcel_sums *all, int at, double area) {
    float *const *planes = bar->spans.planes;
    const double across = planes[PLANE_ACROSS][at], width = 1.0 / planes[PLANE_RATE][at],
                 middle = planes[PLANE_ONSET][at] + width / 2;
    parcel_sums *sums = &all[parcel_of(bar, at, across, middle)];
    sums->area += area;
    sums->across += area * across;
    sums->middle += area * middle;
    sums->middle_squared += area * middle * middle;
    sums->width_squared += area * width * width;
}

// A parcel fills with the mean and the variance of its pixels. A ramp's variance is a 12th of its
// width squared, and a smoothstep's a 20th.
static void add_parcel(const rbar_bar *bar, parcel_sums sums, double whole) {
    const double middle = sums.middle / sums.area,
                 variance = maxd(sums.middle_squared / sums.area - middle * middle, 0),
                 width =
                     sqrt(sums.width_squared / sums.area + (bar->feather > 0 ? 20 : 12) * variance);
    area_parcels *parcels = bar->parcels;
    const int n = parcels->count++;
    parcels->share[n] = (float)(sums.area / whole);
    parcels->onset[n] = (float)(middle - width / 2);
    parcels->rate[n] = (float)(1 / width);
    parcels->across[n] = (float)(sums.across / sums.area);
}

static void gather_parcels(const bar_draft *draft, parcel_sums *sums) {
    FOR_EACH_RUN (&draft->bar->spans, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(draft->bar, sums, run->at + i, pixel_area(draft, run, i, y));
    double whole = 0;
    for (int n = 0; n < MOST_PARCELS; n++)
        whole += sums[n].area;
    for (int n = 0; n < MOST_PARCELS; n++)
        if (sums[n].area > 0)
            add_parcel(draft->bar, sums[n], whole);
}

rbar_status rbar_priv_gather_parcels(bar_draft *draft) {
    parcel_sums *sums = calloc(MOST_PARCELS, sizeof *sums);
    draft->bar->parcels = calloc(1, sizeof(area_parcels));
    const bool allocated = sums && draft->bar->parcels;
    if (allocated)
        gather_parcels(draft, sums);
    free(sums);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

// In four lanes whatever the instruction set, since the order of a sum decides its last bits.
static double share_at(const rbar_bar *bar, const float *ripples, double level) {
    const area_parcels *parcels = bar->parcels;
    const float threshold = front_threshold(bar, level), wave = front_wave(bar, level);
    floats sum = splat(0);
    for (int i = 0; i < parcels->count; i += LANES) {
        const floats lead = threshold - load(parcels->onset + i) + wave * load(ripples + i);
        sum += load(parcels->share + i) * filled_share(bar, lead, load(parcels->rate + i));
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

// Halving, unlike a faster search, never gives a lower level for a larger share.
double rbar_priv_rippling_level(const rbar_bar *bar, double share, float time) {
    float ripples[MOST_PARCELS];
    for (int i = 0; i < bar->parcels->count; i += LANES)
        store(ripples + i, ripple(load(bar->parcels->across + i), time));
    struct {
        double level, share;
    } ends[] = {{0, 0}, {1, 1}};
    for (int round = 0; round < HALVINGS; round++) {
        const double level = (ends[0].level + ends[1].level) / 2,
                     found = share_at(bar, ripples, level);
        ends[found >= share].level = level;
        ends[found >= share].share = found;
    }
    // A hard pixel may lie between the two.
    return ends[ends[1].share - share < share - ends[0].share].level;
}
