// The level of a rippling front, which changes with the time and so is searched for in each draw.
//
// The search sees the orb as a grid of patches, each of which fills like one large pixel. A small
// orb has a patch for each pixel, since there a single one can be more than the area may be off.
#include <stdlib.h>

#include "bars/by_area/levels.h"
#include "bars/by_area/tally.h"
#include "bars/front.h"
#include "bars/kernels/share.h"
#include "core/context.h"

enum {
    SOFT_GRID = 32, // patches to a side
    HARD_GRID = 64, // hard pixels fill in jumps, which a patch of several smooths over
    MOST_PATCHES = HARD_GRID * HARD_GRID,
    HALVINGS = 20,
};

struct area_patches {
    int count;
    float share[MOST_PATCHES], onset[MOST_PATCHES], rate[MOST_PATCHES], across[MOST_PATCHES];
};

// Over a patch's pixels, weighted by their area.
typedef struct {
    double area, across, middle, middle_squared, width_squared;
} patch_sums;

static int patch_of(const rbar_bar *bar, int at, double across, double middle) {
    const int side = bar->no_aa ? HARD_GRID : SOFT_GRID;
    if (bar->stencil.pixel_count <= side * side)
        return at;
    const int row = (int)clampd((middle - bar->feather) * side, 0, side - 1);
    return row * side + (int)clampd((across + 1) / 2 * side, 0, side - 1);
}

static void add_pixel(const rbar_bar *bar, patch_sums *all, int at, double area) {
    float *const *planes = bar->stencil.planes;
    const double across = planes[PLANE_ACROSS][at], width = 1.0 / planes[PLANE_RATE][at],
                 middle = planes[PLANE_ONSET][at] + width / 2;
    patch_sums *sums = &all[patch_of(bar, at, across, middle)];
    sums->area += area;
    sums->across += area * across;
    sums->middle += area * middle;
    sums->middle_squared += area * middle * middle;
    sums->width_squared += area * width * width;
}

// A patch fills with the mean and the variance of its pixels. A ramp's variance is a 12th of its
// width squared, and a smoothstep's a 20th.
static void add_patch(const rbar_bar *bar, patch_sums sums, double whole) {
    const double middle = sums.middle / sums.area,
                 variance = maxd(sums.middle_squared / sums.area - middle * middle, 0),
                 width =
                     sqrt(sums.width_squared / sums.area + (bar->feather > 0 ? 20 : 12) * variance);
    area_patches *patches = bar->patches;
    const int n = patches->count++;
    patches->share[n] = (float)(sums.area / whole);
    patches->onset[n] = (float)(middle - width / 2);
    patches->rate[n] = (float)(1 / width);
    patches->across[n] = (float)(sums.across / sums.area);
}

static void gather_patches(const bar_draft *draft, patch_sums *sums) {
    FOR_EACH_RUN (&draft->bar->stencil, y, run)
        for (int i = 0; i < run->count; i++)
            add_pixel(draft->bar, sums, run->at + i, pixel_area(draft, run, i, y));
    double whole = 0;
    for (int n = 0; n < MOST_PATCHES; n++)
        whole += sums[n].area;
    for (int n = 0; n < MOST_PATCHES; n++)
        if (sums[n].area > 0)
            add_patch(draft->bar, sums[n], whole);
}

rbar_status rbar_priv_gather_patches(bar_draft *draft) {
    patch_sums *sums = calloc(MOST_PATCHES, sizeof *sums);
    draft->bar->patches = calloc(1, sizeof(area_patches));
    const bool allocated = sums && draft->bar->patches;
    if (allocated)
        gather_patches(draft, sums);
    free(sums);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

// In four lanes whatever the instruction set, since the order of a sum decides its last bits.
static double share_at(const rbar_bar *bar, const float *ripples, double level) {
    const area_patches *patches = bar->patches;
    const float threshold = front_threshold(bar, level), wave = front_wave(bar, level);
    floats sum = splat(0);
    for (int i = 0; i < patches->count; i += LANES) {
        const floats lead = threshold - load(patches->onset + i) + wave * load(ripples + i);
        sum += load(patches->share + i) * filled_share(bar, lead, load(patches->rate + i));
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

// Halving, unlike a faster search, never gives a lower level for a larger share.
double rbar_priv_rippling_level(const rbar_bar *bar, double share, float time) {
    float ripples[MOST_PATCHES];
    for (int i = 0; i < bar->patches->count; i += LANES)
        store(ripples + i, ripple(load(bar->patches->across + i), time));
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
