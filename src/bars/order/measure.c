// Measures the orders within each pixel of a spans.
#include <stdlib.h>

#include "bars/geometry/noise.h"
#include "bars/parts/draft.h"
#include "core/context.h"

typedef struct {
    int row;
    float order;
} remembered_order;

typedef struct {
    const bar_draft *draft;
    bar_seam seam;
    bool in_place;  // each pixel is one of the mask's texels, with no noise on top
    vec2 footprint; // the mask's texels that a pixel spans
    // Slopes ask for each pixel three times, so the last three rows are kept.
    remembered_order *memory;
} order_source;

static float mask_order(const order_source *source, int x, int y, vec2 point) {
    const bar_draft *draft = source->draft;
    const rbar_rect area = draft->bar->area;
    const rbar_image *shape = draft->silhouette.pixels ? &draft->silhouette : &draft->sprite;
    if (x < area.x || y < area.y || x >= area.x + area.width || y >= area.y + area.height ||
        alpha_in_area(draft, shape, x, y) == 0)
        return NAN;
    return rbar_priv_field_sample(&draft->mask.field, box_uv(draft->bar->box, point),
                                  source->footprint, draft->desc.filter);
}

// A pixel on the seam has the order of its early side.
static float smooth_order(const order_source *source, int x, int y, vec2 point) {
    const bar_draft *draft = source->draft;
    if (draft->mask.field.order)
        return mask_order(source, x, y, point);
    const double order = rbar_priv_course_order(&draft->bar->ribbon.course, point);
    const bool is_late = order > 0.5 && rbar_priv_seam_share(&source->seam, x, y) > 0;
    return (float)(is_late ? order - 1 : order);
}

// From 0 to 1, about evenly, in patches that scale with the box.
static float roughness(const bar_draft *draft, vec2 point) {
    const vec2 size = box_size(draft->bar->box);
    const double patch = maxd(sqrt(size.x * size.y) / 9, 2);
    const vec2 place = vec2_scale(vec2_sub(point, draft->bar->box.low), 1 / patch);
    const double noise = 2.2 * rbar_priv_noise(place, 1 << 16, patch > 8 ? 3 : 2, draft->desc.seed);
    return (float)(0.5 + 0.5 * noise / sqrt(0.6 + noise * noise));
}

// At a pixel's centre; NaN where it has none. Noise takes a share of the order, which so stays
// within 0..1.
static float compute_order(const order_source *source, int x, int y) {
    const vec2 point = frame_to_local(&source->draft->bar->frame, pixel_centre(x, y));
    const float order = smooth_order(source, x, y, point), noise = source->draft->desc.noise;
    return noise > 0 ? order + (roughness(source->draft, point) - order) * noise : order;
}

static inline float order_at(const order_source *source, int x, int y) {
    const rbar_rect area = source->draft->bar->area;
    const int row = y - area.y + 2; // from 1, since 0 stands for nothing remembered
    remembered_order *slot = &source->memory[row % 3 * (area.width + 2) + x - area.x + 1];
    if (slot->row != row)
        *slot = (remembered_order){row, compute_order(source, x, y)};
    return slot->order;
}

// Sets `orders[0]` to `orders[count - 1]` for some pixels of a row.
static void read_orders(const order_source *source, int x, int y, int count, float *orders) {
    const rbar_rect area = source->draft->bar->area;
    const order_field field = source->draft->mask.field;
    if (source->in_place)
        for (int i = 0; i < count; i++)
            orders[i] = field_at(&field, x + i - area.x, y - area.y);
    else
        for (int i = 0; i < count; i++)
            orders[i] = order_at(source, x + i, y);
}

static void measure_run(const order_source *source, const bar_run *run, int y) {
    const bool hard = source->draft->desc.no_aa;
    order_range *ranges = source->draft->orders + run->at;
    float above[MAX_RUN], here[MAX_RUN + 2], below[MAX_RUN];
    read_orders(source, run->x, y - 1, run->count, above);
    read_orders(source, run->x - 1, y, run->count + 2, here);
    read_orders(source, run->x, y + 1, run->count, below);
    for (int i = 0; i < run->count; i++) {
        const float order = isnan(here[i + 1]) ? 0 : here[i + 1];
        const float across = gentler_slope(here[i], order, here[i + 2]),
                    down = gentler_slope(above[i], order, below[i]);
        const float half = hard ? 0 : sqrtf(across * across + down * down) / 2;
        ranges[i] = (order_range){order - half, order + half};
    }
}

rbar_status rbar_priv_measure_order(bar_draft *draft) {
    if (!draft_needs_orders(draft))
        return RBAR_OK;
    const bar_spans *spans = &draft->bar->spans;
    const order_field *field = &draft->mask.field;
    const vec2 size = box_size(draft->bar->box);
    const order_source source = {
        draft,
        rbar_priv_draft_seam(draft),
        field->order && draft->desc.noise == 0 &&
            rbar_priv_draft_is_in_place(draft, field->width, field->height),
        {field->width / size.x, field->height / size.y},
        calloc(3 * ((size_t)spans->area.width + 2), sizeof(remembered_order))};
    draft->orders = malloc(((size_t)spans->pixel_count + 1) * sizeof *draft->orders);
    const bool allocated = source.memory && draft->orders;
    if (allocated) {
        FOR_EACH_RUN (spans, y, run)
            measure_run(&source, run, y);
    }
    free(source.memory);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}
