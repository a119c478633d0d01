// The pictures that have changed on purpose since the release. Each row is a correction that
// CHANGELOG.md names, and the narrowest test of a description that covers it.
#include "released/library/corrections.h"

#include "released/hidden_ends.h"

typedef struct {
    const char *name;
    bool (*may_change)(const rbar_bar_desc *desc);
} correction;

static bool is_solid_at(const rbar_image *image, int x, int y) {
    const void *row = (const char *)image->pixels + y * image->stride;
    return image->format == RBAR_RGBA16 ? ((const uint16_t *)row)[4 * x + 3] > UINT16_MAX / 2
                                        : ((const uint8_t *)row)[4 * x + 3] > UINT8_MAX / 2;
}

// No column of the rings, discs and waves that are drawn here crosses them more than twice. Tails,
// heads and chains come only of noise, and of a ring that is squashed until its sides merge.
static bool follows_more_than_a_stroke(const rbar_bar_desc *desc) {
    const rbar_image *image = desc->mask.pixels ? &desc->mask : &desc->sprite;
    const bool is_squashed = image->width > 4 * image->height || image->height > 4 * image->width;
    for (int x = 0; x < image->width && desc->direction == RBAR_DIRECTION_FOLLOW; x++) {
        int crossings = 0;
        for (int y = 0; y < image->height; y++)
            crossings += is_solid_at(image, x, y) && (y == 0 || !is_solid_at(image, x, y - 1));
        if (crossings > (is_squashed ? 1 : 2))
            return true;
    }
    return false;
}

static bool has_open_cells(const rbar_bar_desc *desc) {
    return desc->segments > 2 && desc->gap > 0 && (desc->kind == RBAR_KIND_BAR || desc->span < 360);
}

// Two marks can meet only if there are two, as a split and a boss have of each.
static bool may_blend_marks_twice(const rbar_bar_desc *desc) {
    const bool is_split =
        desc->direction == RBAR_DIRECTION_SPLIT || desc->direction >= RBAR_DIRECTION_SPLIT_X;
    return desc->mark_color.a > 0 && desc->mark_color.a < 1 &&
           (desc->life_count || desc->mark_count > (is_split ? 0 : 1));
}

static bool has_hard_mirror(const rbar_bar_desc *desc) {
    const rbar_direction way = desc->direction;
    const bool is_split = way == RBAR_DIRECTION_SPLIT || way == RBAR_DIRECTION_SPLIT_X ||
                          way == RBAR_DIRECTION_SPLIT_Y;
    return desc->no_aa && desc->kind < RBAR_KIND_PIE &&
           (is_split || (desc->kind == RBAR_KIND_RING && desc->segments));
}

static int green_at(const rbar_image *image, int x, int y) {
    const void *row = (const char *)image->pixels + y * image->stride;
    return image->format == RBAR_RGBA16 ? ((const uint16_t *)row)[4 * x + 1] >> 8
                                        : ((const uint8_t *)row)[4 * x + 1];
}

static bool is_peak(int before, int here, int after) {
    return (here - before) * (here - after) > 64;
}

// The ramps that are drawn here have a peak on one line at most.
static bool has_speckled_mask(const rbar_bar_desc *desc) {
    const rbar_image *mask = &desc->mask;
    int peaks = 0;
    for (int y = 0; y < mask->height; y++) {
        for (int x = 0; x < mask->width; x++) {
            const int here = green_at(mask, x, y);
            peaks += (x > 0 && x + 1 < mask->width &&
                      is_peak(green_at(mask, x - 1, y), here, green_at(mask, x + 1, y))) ||
                     (y > 0 && y + 1 < mask->height &&
                      is_peak(green_at(mask, x, y - 1), here, green_at(mask, x, y + 1)));
        }
    }
    return peaks >= 8 && desc->mask_mode != RBAR_MASK_SHAPE;
}

static const correction corrections[] = {
    {"a mask of unrelated texels has no slopes", has_speckled_mask},
    {"centres on an edge fall evenly", has_hard_mirror},
    {"overlapping marks blend once", may_blend_marks_twice},
    {"the cells of an open shape are equal", has_open_cells},
    {"follow runs from end to end", follows_more_than_a_stroke},
    {NULL, NULL},
};

const char *correction_of(const rbar_bar_desc *desc) {
    const correction *row = corrections;
    while (row->name && !row->may_change(desc))
        row++;
    return row->name;
}

const char *correction_of_state(const rbar_bar_desc *desc, const rbar_state *state) {
    const bool moves = may_come_into_view(desc, state->fill) ||
                       may_come_into_view(desc, fmax(state->trail, state->fill)) ||
                       is_near_hidden_end(desc, 1 - state->held_back);
    return moves ? "the ends of a fill show beside a border" : NULL;
}
