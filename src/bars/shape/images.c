// Brings a source's images onto the screen, by drawing each as a textured quad.
#include "bars/geometry/nearest.h"
#include "bars/shape/shape.h"
#include "core/image.h"
#include "raster/texture.h"
#include "raster/words.h"

// A corner of the area, with the place in the box that it shows.
static rbar_vertex area_corner(const bar_placement *placement, int corner) {
    const rbar_rect area = placement->area;
    const vec2 at = box_corner((local_box){{0, 0}, {area.width, area.height}}, corner);
    const vec2 screen = vec2_add(at, (vec2){area.x, area.y});
    const vec2 uv = box_uv(placement->source->box, to_local(&placement->transform, screen));
    return (rbar_vertex){(float)at.x, (float)at.y, (float)uv.x, (float)uv.y, .color = WHITE};
}

bool rbar_priv_is_in_place(const bar_placement *placement, int width, int height) {
    const rbar_vertex first = area_corner(placement, 0), second = area_corner(placement, 1);
    const rbar_vertex last = area_corner(placement, 2);
    return first.u == 0 && first.v == 0 && second.v == 0 && last.u == 1 && last.v == 1 &&
           last.x == (float)width && last.y == (float)height;
}

static rbar_status place_image(const bar_draft *draft, const rbar_texture *texture,
                               rbar_image *placed) {
    if (!texture)
        return RBAR_OK;
    const rbar_rect window = draft->window;
    const int top = window.y - draft->placement->area.y;
    const texture_level *full = &texture->levels[0];
    const bool is_in_place = rbar_priv_is_in_place(draft->placement, full->width, full->height);
    // One texel gives the same row throughout.
    const int rows = full->width * full->height == 1 ? 1 : window.height;
    // A block is taken either way, so that a turning bar takes the same ones at every angle.
    const size_t size = is_in_place ? 0 : (size_t)window.width * (size_t)rows * 4;
    *placed = (rbar_image){rbar_priv_take_zeros(draft->scratch, size), window.width, rows,
                           (ptrdiff_t)window.width * 4, RBAR_RGBA8};
    if (!placed->pixels)
        return OUT_OF_MEMORY(draft->context);
    if (is_in_place) {
        placed->pixels = full->texels + (ptrdiff_t)top * full->stride;
        placed->stride = (ptrdiff_t)full->stride * 4;
        return RBAR_OK;
    }
    rbar_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = area_corner(draft->placement, i);
    const rbar_mesh quad = {corners, 4, .topology = RBAR_TRIANGLE_FAN, .no_aa = true,
                            .texture = texture};
    TRY(rbar_mesh_draw(draft->context, &(rbar_target){.image = *placed, .y = -top}, &quad));
    placed->stride = rows == 1 ? 0 : placed->stride;
    placed->height = window.height;
    return RBAR_OK;
}

rbar_status rbar_priv_place_images(bar_draft *draft) {
    TRY(place_image(draft, draft->source->sprite, &draft->sprite));
    TRY(place_image(draft, draft->source->empty, &draft->empty));
    return place_image(draft, draft->source->silhouette, &draft->silhouette);
}

// How far inside an image bar's outline each pixel lies, for its border.
//
// The outline is where the alpha passes half its peak, found between pixels' centres.

INLINE floats image_alphas(const bar_draft *draft, const rbar_image *image, int i, int y) {
    if (!image->pixels)
        return splat(1);
    const uint8_t *first = window_pixel(draft, image, draft->window.x + i, y);
    return channel_of(load_first(first, draft->window.width - i), 3);
}

// Multiplies the box's shares of a row by the images' alpha, and gives the highest.
static float measure_row_alpha(const bar_draft *shared, const pixel_bits *whole, covered_span row) {
    const bar_draft draft = *shared; // the stores below cannot alias a copy
    floats peaks = splat(0);
    for (int i = 0, width = row.to - row.from; i < width; i += LANES) {
        float *depths = draft.depths + row.at + i;
        const ints is_whole = lanes_of_bits((unsigned)bits_from(whole, row.at + i));
        const floats alpha = choose(is_whole, splat(1), (floats)load_first(depths, width - i)) *
                             image_alphas(&draft, &draft.sprite, i, row.y) *
                             image_alphas(&draft, &draft.silhouette, i, row.y);
        store_first(depths, (pixels)alpha, width - i);
        peaks = vmax(peaks, (floats)((ints)alpha & first_lanes(width - i)));
    }
    return highest_lane(peaks);
}

// Fills the depths with the alpha of the box and the images, from -1/2 to 1/2 of its peak. They
// come in as the shares of a coverage.
static void measure_alpha(const bar_draft *draft, const pixel_coverage *coverage) {
    const rbar_rect area = draft->window;
    region_piece box;
    bar_region region = {draft->placement->transform, draft->source->desc.no_aa, &box, 0};
    rbar_priv_region_add(&region, rbar_priv_box_piece(draft->source->box));
    float peak = 1e-6F;
    for (int y = area.y, at = 0; y < area.y + area.height; y++, at += area.width) {
        const covered_span row = {y, area.x, area.x + area.width, at};
        KERNELS_FOR(draft->context->isa, rbar_priv_geometry)->coverage(&region, &row, 1, coverage);
        peak = maxf(peak, measure_row_alpha(draft, coverage->whole, row));
    }
    for (int i = 0, count = area.width * area.height; i < count; i += LANES) {
        const floats alpha = (floats)load_first(draft->depths + i, count - i);
        store_first(draft->depths + i, (pixels)(alpha / peak - 0.5F), count - i);
    }
}

static float level_at(const point_map *map, const float *levels, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? levels[(ptrdiff_t)y * map->width + x] : -0.5F;
}

// Gives the outline's point nearest a pixel, if the pixel is the last one inside it.
static bool find_crossing(const point_map *map, const float *levels, int x, int y,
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

// Whether a vector of pixels from `x` on is all outside, or well inside.
INLINE bool is_clear_of_outline(const point_map *map, const float *levels, int x, int y) {
    if (x == 0 || y == 0 || x + LANES >= map->width || y + 1 == map->height)
        return false;
    const float *here = levels + (ptrdiff_t)y * map->width + x;
    const floats around = vmin(vmin(load(here - 1), load(here + 1)),
                               vmin(load(here - map->width), load(here + map->width)));
    return !lane_bits((load(here) >= 0) & (around < 0));
}

static void find_seeds(const point_map *map, const float *levels) {
    for (int y = 0; y < map->height; y++) {
        for (int first = 0; first < map->width; first += LANES) {
            if (is_clear_of_outline(map, levels, first, y))
                continue;
            for (int x = first; x < mini(first + LANES, map->width); x++) {
                rbar_point seed;
                if (!find_crossing(map, levels, x, y, &seed))
                    continue;
                map->x[y * map->stride + x] = seed.x;
                map->y[y * map->stride + x] = seed.y;
            }
        }
    }
}

// Gives a plane of a point map that has no seeds yet, or NULL.
static float *take_places(const bar_draft *draft, ptrdiff_t stride) {
    const size_t count = (size_t)stride * (size_t)draft->window.height + 2 * (size_t)POINT_PADDING;
    float *places = rbar_priv_take(draft->scratch, count * sizeof *places);
    for (size_t i = 0; places && i + LANES <= count; i += LANES)
        store(places + i, splat(INFINITY));
    return places ? places + POINT_PADDING : NULL;
}

rbar_status rbar_priv_measure_depths(bar_draft *draft) {
    const rbar_rect area = draft->window;
    const int count = area.width * area.height;
    const size_t words = (size_t)count / WORD_PIXELS + 2;
    point_map map = {area.width, area.height, .stride = area.width + POINT_PADDING};
    map.x = take_places(draft, map.stride);
    map.y = take_places(draft, map.stride);
    pixel_bits *bits = rbar_priv_take_zeros(draft->scratch, 2 * words * sizeof *bits);
    float *squares = rbar_priv_take(draft->scratch, (size_t)count * sizeof *squares);
    float *depths = rbar_priv_take_zeros(draft->scratch, (size_t)count * sizeof *depths);
    if (!map.x || !map.y || !bits || !squares || !depths)
        return OUT_OF_MEMORY(draft->context);
    draft->depths = depths;
    measure_alpha(draft, &(pixel_coverage){bits, bits + words, depths});
    find_seeds(&map, depths);
    KERNELS_FOR(draft->context->isa, rbar_priv_geometry)->spread_points(&map, squares);
    for (int i = 0; i < count; i += LANES) {
        const floats inside = vsqrt((floats)load_first(squares + i, count - i));
        const ints is_outside = (floats)load_first(depths + i, count - i) < 0;
        store_first(depths + i, (pixels)choose(is_outside, splat(-1), inside), count - i);
    }
    return RBAR_OK;
}
