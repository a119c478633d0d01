// Wheels: rings, discs and pies that are built of straight-sided wedges.
#ifndef RBAR_BARS_WHEEL_H
#define RBAR_BARS_WHEEL_H

#include "bars/parts/draft.h"

typedef struct {
    double from, to;                 // positions on the course
    rbar_color from_color, to_color; // at the rim; they tint the filled colour
    bool white_hub;                  // they fade to white toward the pivot
} wheel_wedge;

struct bar_wheel {
    bool squeeze;
    double border;
    rbar_texture *texture;               // of the filled zone
    rbar_texture *gradients[ZONE_COUNT]; // one row, along the order
    size_t wedge_count;
    wheel_wedge wedges[];
};

static inline bool wheel_uses_order(const rbar_bar *bar) {
    return bar->feather > 0 || bar->wheel->gradients[ZONE_FILLED] ||
           bar->wheel->gradients[ZONE_TRACK];
}

rbar_status rbar_priv_sketch_strip(bar_draft *draft);

void rbar_priv_wheel_tessellate(const rbar_bar *bar, const bar_moment *moment, triangle_list *list);

rbar_status rbar_priv_wheel_draw(rbar_context *context, const rbar_target *target,
                                 const rbar_bar *bar, const bar_moment *moment,
                                 const rbar_mesh *mesh);

// How far out the wheel's sides are at a position, as a share of the radius of their corners.
double rbar_priv_wheel_reach(const rbar_bar *bar, double position);

void rbar_priv_wheel_destroy(bar_wheel *wheel);

#endif
