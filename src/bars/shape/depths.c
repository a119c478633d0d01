// How far inside an image bar's outline each pixel lies, for its border.
//
// The outline is where the alpha passes half its peak, found between pixels' centres.
#include <stdlib.h>

#include "bars/geometry/nearest.h"
#include "bars/parts/draft.h"
#include "core/context.h"

// Fills the depths with the alpha of the box and the images, from -1/2 to 1/2 of its peak.
static void measure_alpha(const bar_draft *draft) {
    const rbar_rect area = draft->bar->area;
    region_piece box;
    bar_region region = {draft->bar->frame, draft->desc.no_aa, &box, 0};
    rbar_priv_region_add(&region, rbar_priv_box_piece(draft->bar->box));
    float peak = 1e-6F;
    for (int y = area.y; y < area.y + area.height; y++) {
        float *row = draft->depths + (ptrdiff_t)(y - area.y) * area.width;
        rbar_priv_region_cover(&region, y, (row_span){area.x, area.x + area.width}, row);
        for (int i = 0; i < area.width; i++) {
            if (draft->sprite.pixels)
                row[i] *= (float)alpha_in_area(draft, &draft->sprite, area.x + i, y);
            if (draft->silhouette.pixels)
                row[i] *= (float)alpha_in_area(draft, &draft->silhouette, area.x + i, y);
            peak = maxf(peak, row[i]);
        }
    }
    for (ptrdiff_t i = 0; i < (ptrdiff_t)area.width * area.height; i++)
        draft->depths[i] = draft->depths[i] / peak - 0.5F;
}

static float level_at(const seed_map *map, const float *levels, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? levels[(ptrdiff_t)y * map->width + x] : -0.5F;
}

// Gives the outline's point nearest a pixel, if the pixel is the last one inside it.
static bool find_crossing(const seed_map *map, const float *levels, int x, int y,
                          rbar_point *seed) {
    const float here = level_at(map, levels, x, y);
    vec2 outward = {0, 0}; // the sum of unit steps, each over the distance to its crossing
    double nearest = INFINITY;
    for (int side = 0; side < 4 && here >= 0; side++) {
        const int dx = side < 2 ? 2 * side - 1 : 0, dy = side < 2 ? 0 : 2 * side - 5;
        const float there = level_at(map, levels, x + dx, y + dy);
        if (there >= 0)
            continue;
        const double distance = maxd(here / (here - there), 1e-3);
        outward = vec2_add(outward, (vec2){dx / distance, dy / distance});
        nearest = mind(nearest, distance);
    }
    if (isinf(nearest))
        return false;
    const double distance = mind(1 / maxd(vec2_length(outward), 1), nearest);
    const vec2 point = vec2_add(pixel_centre(x, y), vec2_scale(vec2_unit(outward), distance));
    *seed = (rbar_point){(float)point.x, (float)point.y};
    return true;
}

static void measure_depths(const seed_map *map, rbar_point *seeds, float *depths) {
    int32_t count = 0;
    for (int y = 0, i = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++, i++)
            map->nearest[i] = find_crossing(map, depths, x, y, &seeds[count]) ? count++ : NO_SEED;
    rbar_priv_spread_seeds(map);
    for (int y = 0, i = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++, i++)
            depths[i] = depths[i] < 0 ? -1 : sqrtf(squared_distance(seeds[map->nearest[i]], x, y));
}

rbar_status rbar_priv_draft_depths(bar_draft *draft) {
    const rbar_rect area = draft->bar->area;
    const size_t count = (size_t)area.width * (size_t)area.height;
    rbar_point *seeds = calloc(count, sizeof *seeds);
    const seed_map map = {area.width, area.height, calloc(count, sizeof(int32_t)), seeds, NULL};
    draft->depths = calloc(count, sizeof *draft->depths);
    const bool allocated = seeds && map.nearest && draft->depths;
    if (allocated) {
        measure_alpha(draft);
        measure_depths(&map, seeds, draft->depths);
    }
    free(seeds);
    free(map.nearest);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}
