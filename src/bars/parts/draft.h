// A bar while it is being prepared.
//
// A technique sketches it: frame, ribbon, outline and images. The steps after that are the same for
// every technique, so that each look works on all of them.
#ifndef RBAR_BARS_DRAFT_H
#define RBAR_BARS_DRAFT_H

#include "bars/mask/mask.h"
#include "bars/parts/bar.h"

typedef struct bar_draft bar_draft;

struct bar_draft {
    rbar_context *context;
    rbar_bar_desc desc; // without what its kind does not read
    rbar_bar *bar;
    bool keeps_orders; // even if the bar has no use for them

    // Adds the shape, moved in by `inset`, as at most `outline_pieces`.
    void (*outline)(const bar_draft *draft, double inset, bar_region *region);
    int outline_pieces;
    // A wrapped texture's v at a point.
    double (*across)(const bar_draft *draft, vec2 point);
    // Optional: bakes what is the technique's own, once the spans is made.
    rbar_status (*finish)(bar_draft *draft);

    mask_reading mask;
    // RGBA8 images of the area, where the bar has them.
    rbar_image sprite, empty, silhouette;
    rbar_image copies[3]; // those of them that are not the description's own
    int copy_count;
    // For each pixel of the area, how far inside the images' shape it lies. Only for a border.
    float *depths;
    // For each pixel of the spans, the orders within it. Only if something varies with them.
    order_range *orders;
};

// Refuses a description that is not sound, and else gives it without what its kind does not read.
rbar_status rbar_priv_check_bar(rbar_context *context, const rbar_bar_desc *desc,
                                rbar_bar_desc *checked);

// Makes the bar of a draft that has only its context. Whether or not this succeeds, the bar is the
// caller's, and the draft must be discarded.
rbar_status rbar_priv_draft_prepare(bar_draft *draft, const rbar_bar_desc *desc);
void rbar_priv_draft_discard(bar_draft *draft);

// The techniques.
rbar_status rbar_priv_sketch_ring(bar_draft *draft);
rbar_status rbar_priv_sketch_image(bar_draft *draft);
rbar_status rbar_priv_sketch_slice(bar_draft *draft); // goes on from an image's sketch
rbar_status rbar_priv_sketch_straight(bar_draft *draft);
rbar_status rbar_priv_sketch_orb(bar_draft *draft);
rbar_status rbar_priv_sketch_pie(bar_draft *draft);
rbar_status rbar_priv_sketch_hue_wheel(bar_draft *draft);

// Sets the frame and the box. The pivot is the description's, or else `middle`, which is measured
// from the box's corner too.
void rbar_priv_draft_pivot(bar_draft *draft, vec2 middle);

void rbar_priv_draft_ribbon(bar_draft *draft, bar_course course, double middle, double half_width);

// These set the area to the pixels that some points on the screen span, or that the box does.
rbar_status rbar_priv_draft_area(bar_draft *draft, const vec2 *points, int count);
rbar_status rbar_priv_draft_box_area(bar_draft *draft);

// Sets the frame, the ribbon, the outline and the area of a ring around the pivot.
rbar_status rbar_priv_draft_annulus(bar_draft *draft, double thickness);

// Whether an image of this size, stretched to the box, has its texels exactly on the area's pixels.
bool rbar_priv_draft_is_in_place(const bar_draft *draft, int width, int height);

// Stretches an image to the box, and gives the area's pixels of it.
rbar_status rbar_priv_draft_place(bar_draft *draft, const rbar_image *image, rbar_image *placed);

// Sets the depths from the box and the placed images.
rbar_status rbar_priv_draft_depths(bar_draft *draft);

// The steps that follow the sketch of a bar with a spans, in their order.
rbar_status rbar_priv_trace_shape(bar_draft *draft);
rbar_status rbar_priv_measure_order(bar_draft *draft);
rbar_status rbar_priv_order_by_area(bar_draft *draft);
rbar_status rbar_priv_bake_looks(bar_draft *draft);
rbar_status rbar_priv_break_ties(bar_draft *draft); // after the looks, so that a row has one colour
rbar_status rbar_priv_bake_fronts(bar_draft *draft);

static inline int alpha_in_area(const bar_draft *draft, const rbar_image *image, int x, int y) {
    const rbar_rect area = draft->bar->area;
    return ((const uint8_t *)
                image->pixels)[(y - area.y) * image->stride + (ptrdiff_t)4 * (x - area.x) + 3];
}

// The zone's paint, if that is a gradient along the order.
static inline const rbar_paint *draft_gradient(const bar_draft *draft, bar_zone zone) {
    const rbar_bar_desc *desc = &draft->desc;
    if (zone == ZONE_FILLED && desc->filled.stop_count && !desc->color_by_fill)
        return &desc->filled;
    return zone == ZONE_TRACK && desc->track.stop_count ? &desc->track : NULL;
}

static inline bool draft_needs_orders(const bar_draft *draft) {
    return draft->keeps_orders || draft->bar->by_onsets || draft->bar->liquid ||
           draft->desc.texture.pixels || draft_gradient(draft, ZONE_FILLED) ||
           draft_gradient(draft, ZONE_TRACK);
}

// The ray along which the order jumps from 1 back to 0, on the screen.
typedef struct {
    bool exists; // and needs anti-aliasing
    vec2 origin, along;
    vec2 later; // points across it, up the order
} bar_seam;

bar_seam rbar_priv_draft_seam(const bar_draft *draft);

// The share of a pixel that lies before the seam, if that crosses it, or else 0.
float rbar_priv_seam_share(const bar_seam *seam, int x, int y);

#endif
