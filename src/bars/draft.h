// A bar while it is being prepared.
//
// A technique sketches it: frame, course, shape and images. The steps after that are the same for
// every technique, so that each look works on all of them.
#ifndef RBAR_BARS_DRAFT_H
#define RBAR_BARS_DRAFT_H

#include "bars/bar.h"
#include "bars/mask/mask.h"

typedef struct {
    vec2 origin, along, later; // on the screen; `later` points across it, up the order
} bar_seam;

typedef struct {
    rbar_context *context;
    const rbar_bar_desc *desc;
    rbar_bar *bar;

    bar_frame frame;
    local_box box;
    rbar_rect area; // the pixels that the bar can touch

    mask_reading mask;
    // RGBA8 images of the area, where the bar has them.
    rbar_image sprite, empty, silhouette;
} bar_draft;

static inline int alpha_in_area(const bar_draft *draft, const rbar_image *image, int x, int y) {
    const uint8_t *row = (const uint8_t *)image->pixels + (y - draft->area.y) * image->stride;
    return row[4 * (x - draft->area.x) + 3];
}

// Refuses a description that is not sound, before anything relies on it.
rbar_status rbar_priv_check_bar(rbar_context *context, const rbar_bar_desc *desc);

// The techniques.
rbar_status rbar_priv_sketch_ring(bar_draft *draft);
rbar_status rbar_priv_sketch_image(bar_draft *draft);

// Sets the frame and the box. The pivot is the description's, or else `middle`, which is measured
// from the box's corner too.
void rbar_priv_draft_pivot(bar_draft *draft, vec2 middle);

// Sets the area to the pixels that some points span.
rbar_status rbar_priv_draft_area(bar_draft *draft, const vec2 *points, int count);

// Gives the bar's shape room for its pieces.
rbar_status rbar_priv_draft_shape(bar_draft *draft, int pieces);

// Stretches an image to the box, and gives the area's pixels of it.
rbar_status rbar_priv_draft_place(const bar_draft *draft, const rbar_image *image,
                                  rbar_image *placed);

// Whether the front needs an order for each pixel, rather than the course's edge.
static inline bool draft_needs_onsets(const bar_draft *draft) {
    return draft->mask.field.order || draft->desc->feather > 0;
}

// Whether the order jumps from 1 back to 0 along a ray, which needs anti-aliasing.
static inline bool draft_has_seam(const bar_draft *draft) {
    const bar_course *course = &draft->bar->course;
    return course_is_closed(course) && course->back == 0 && !draft->mask.field.order &&
           !draft->desc->no_aa;
}

bar_seam rbar_priv_draft_seam(const bar_draft *draft);

// The share of a pixel that lies before the seam, if that crosses it, or else 0.
float rbar_priv_seam_share(const bar_seam *seam, int x, int y);

// The steps that follow the sketch, in their order.
rbar_status rbar_priv_trace_shape(bar_draft *draft);
rbar_status rbar_priv_bake_order(bar_draft *draft);
rbar_status rbar_priv_bake_paint(bar_draft *draft);

#endif
