// Which of a pixel's 64 samples a triangle covers.
#ifndef RBAR_RASTER_KERNELS_SAMPLE_MASK_H
#define RBAR_RASTER_KERNELS_SAMPLE_MASK_H

#include "core/image.h"
#include "raster/simd.h"
#include "raster/triangle.h"

// In subpixels from the centre. No two share a row or a column, so level and upright edges have 64
// steps. The rows were shuffled by simulated annealing to make the worst error, at any angle,
// small: about 10 of 255 for an edge, and 16 for a sliver between two.
static const int32_t sample_x[64] = {
    -126, -122, -118, -114, -110, -106, -102, -98, -94, -90, -86, -82, -78, -74, -70, -66,
    -62,  -58,  -54,  -50,  -46,  -42,  -38,  -34, -30, -26, -22, -18, -14, -10, -6,  -2,
    2,    6,    10,   14,   18,   22,   26,   30,  34,  38,  42,  46,  50,  54,  58,  62,
    66,   70,   74,   78,   82,   86,   90,   94,  98,  102, 106, 110, 114, 118, 122, 126};
static const int32_t sample_y[64] = {
    58,  -42, 14,   -122, -82, 82,  126,  -14, 94,  30,   -58, -90,  -34, 46,   6,   -114,
    106, 70,  -78,  -22,  22,  -46, -102, 90,  50,  122,  -74, 18,   -18, -118, 66,  98,
    -62, -2,  34,   -98,  -30, 110, -54,  42,  2,   86,   -86, -126, -26, 62,   114, -66,
    26,  -6,  -106, 78,   54,  -38, -70,  118, -10, -110, 38,  102,  10,  -94,  74,  -50};

// For an edge whose spread fits 32 bits, which is any edge shorter than 47,000 pixels.
INLINE uint64_t samples_inside_short_edge(int32_t a, int32_t b, int32_t at_centre) {
    uint64_t mask = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 64; i += LANES) {
        const ints x = (ints)load_pixels(sample_x + i), y = (ints)load_pixels(sample_y + i);
        mask |= (uint64_t)lane_bits(x * a + y * b > ~at_centre) << i;
    }
    return mask;
}

static uint64_t samples_inside_any_edge(const edge_function *edge, int64_t at_centre) {
    uint64_t mask = 0;
    for (int i = 0; i < 64; i++)
        mask |= (uint64_t)(sample_x[i] * edge->a + sample_y[i] * edge->b + at_centre >= 0) << i;
    return mask;
}

static uint64_t sample_mask(const raster_triangle *triangle, int x, int y) {
    uint64_t mask = UINT64_MAX;
    for (const edge_function *edge = triangle->edges; edge < triangle->edges + 3; edge++) {
        const int64_t at_centre = edge_at_pixel(edge, x, y), spread = edge_spread(edge);
        if (at_centre < -spread)
            return 0;
        if (at_centre >= spread)
            continue;
        mask &= spread <= INT32_MAX ? samples_inside_short_edge((int32_t)edge->a, (int32_t)edge->b,
                                                                (int32_t)at_centre)
                                    : samples_inside_any_edge(edge, at_centre);
    }
    return mask;
}

// The same for a triangle so small that its edge functions fit 32 bits all over its bounds. What
// each sample adds to them is worked out once, and a sample is inside if no sum is negative.
INLINE void cover_small(const raster_triangle *triangle, rbar_rect area, uint64_t *masks,
                        int stride) {
    ints offsets[3][64 / LANES];
    int32_t spreads[3], steps[3];
#pragma GCC unroll 3
    for (int e = 0; e < 3; e++) {
        const edge_function *edge = &triangle->edges[e];
        spreads[e] = (int32_t)edge_spread(edge);
        steps[e] = (int32_t)edge->a * SUBPIXELS;
#pragma GCC unroll 8
        for (int i = 0; i < 64; i += LANES)
            offsets[e][i / LANES] = (ints)load_pixels(sample_x + i) * (int32_t)edge->a +
                                    (ints)load_pixels(sample_y + i) * (int32_t)edge->b;
    }
    for (int y = area.y; y < area.y + area.height; y++, masks += stride) {
        int32_t a = (int32_t)edge_at_pixel(&triangle->edges[0], area.x, y),
                b = (int32_t)edge_at_pixel(&triangle->edges[1], area.x, y),
                c = (int32_t)edge_at_pixel(&triangle->edges[2], area.x, y);
        for (int x = 0; x < area.width; x++, a += steps[0], b += steps[1], c += steps[2]) {
            if (((a + spreads[0]) | (b + spreads[1]) | (c + spreads[2])) < 0 ||
                masks[x] == UINT64_MAX)
                continue;
            uint64_t outside = 0;
#pragma GCC unroll 8
            for (int i = 0; i < 64 / LANES; i++)
                outside |= (uint64_t)sign_bits((offsets[0][i] + a) | (offsets[1][i] + b) |
                                               (offsets[2][i] + c))
                           << i * LANES;
            masks[x] |= ~outside;
        }
    }
}

static void cover_samples(const raster_triangle *triangle, rbar_rect band, uint64_t *masks) {
    const int small_side = 100; // 2 * (100 * 256)² is within 32 bits
    const rbar_rect bounds = rbar_priv_pixel_bounds(triangle->corners, 3, SAMPLE_REACH);
    const rbar_rect area = rbar_priv_rect_intersect(bounds, band);
    if (rect_is_empty(area))
        return;
    masks += (area.y - band.y) * band.width + area.x - band.x;
    if (bounds.width <= small_side && bounds.height <= small_side) {
        cover_small(triangle, area, masks, band.width);
        return;
    }
    for (int y = 0; y < area.height; y++, masks += band.width)
        for (int x = 0; x < area.width; x++)
            masks[x] |= sample_mask(triangle, area.x + x, area.y + y);
}

#endif
