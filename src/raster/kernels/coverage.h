// Anti-aliasing: which of a pixel's 64 samples a triangle covers, and their mean colour.
#ifndef RBAR_RASTER_KERNELS_COVERAGE_H
#define RBAR_RASTER_KERNELS_COVERAGE_H

#include "raster/pipeline.h"
#include "raster/simd.h"

// A pixel's samples, in subpixels from its centre. No two share a row or a column, so level and
// upright edges have 64 steps. Simulated annealing chose the rows for a small worst error at any
// angle: about 10 of 255 for an edge, and 16 for a sliver between two.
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

// What each sample adds to each edge's function. For many pixels, that is worked out once.
typedef struct {
    ints of[3][PIXEL_SAMPLES / LANES];
} sample_offsets;

INLINE void find_offsets(const raster_triangle *triangle, sample_offsets *offsets) {
#pragma GCC unroll 3
    for (int e = 0; e < 3; e++) {
        const edge_function *edge = &triangle->edges[e];
#pragma GCC unroll 8
        for (int i = 0; i < PIXEL_SAMPLES; i += LANES)
            offsets->of[e][i / LANES] = (ints)load_pixels(sample_x + i) * (int32_t)edge->a +
                                        (ints)load_pixels(sample_y + i) * (int32_t)edge->b;
    }
}

// From the functions at a pixel's centre. A sample is inside if no sum is negative.
INLINE uint64_t samples_inside(const sample_offsets *offsets, int32_t a, int32_t b, int32_t c) {
    uint64_t outside = 0;
#pragma GCC unroll 8
    for (int i = 0; i < PIXEL_SAMPLES / LANES; i++)
        outside |= (uint64_t)sign_bits((offsets->of[0][i] + a) | (offsets->of[1][i] + b) |
                                       (offsets->of[2][i] + c))
                   << i * LANES;
    return ~outside;
}

// For a triangle so small that its edge functions fit 32 bits all over its bounds.
INLINE void cover_small(const raster_triangle *triangle, rbar_rect area, uint64_t *masks,
                        int stride) {
    sample_offsets offsets;
    int32_t spreads[3], steps[3];
    find_offsets(triangle, &offsets);
#pragma GCC unroll 3
    for (int e = 0; e < 3; e++) {
        spreads[e] = (int32_t)edge_spread(&triangle->edges[e]);
        steps[e] = (int32_t)triangle->edges[e].a * SUBPIXELS;
    }
    for (int y = area.y; y < area.y + area.height; y++, masks += stride) {
        int32_t a = (int32_t)edge_at_pixel(&triangle->edges[0], area.x, y),
                b = (int32_t)edge_at_pixel(&triangle->edges[1], area.x, y),
                c = (int32_t)edge_at_pixel(&triangle->edges[2], area.x, y);
        for (int x = 0; x < area.width; x++, a += steps[0], b += steps[1], c += steps[2]) {
            if (((a + spreads[0]) | (b + spreads[1]) | (c + spreads[2])) < 0 ||
                masks[x] == UINT64_MAX)
                continue;
            masks[x] |= samples_inside(&offsets, a, b, c);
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

// A fast path past the batch. Each edge is cut to its spread, beyond which it has all samples on
// one side, so that its function fits 32 bits.
static void blend_flat_samples(sample_buffer *samples, const raster_triangle *triangle,
                               span_list *list, const float color[4]) {
    const edge_function *edges = triangle->edges;
    const int64_t spreads[] = {edge_spread(edges), edge_spread(edges + 1), edge_spread(edges + 2)};
    const bool is_short = max64(max64(spreads[0], spreads[1]), spreads[2]) < INT32_MAX / 2;
    sample_offsets offsets;
    if (is_short)
        find_offsets(triangle, &offsets);
    for (const pixel_span *span = list->spans, *end = span + list->count; span < end; span++) {
        for (int x = span->from; x < span->to; x++) {
            int32_t at[3];
#pragma GCC unroll 3
            for (int e = 0; e < 3; e++)
                at[e] = (int32_t)min64(max64(edge_at_pixel(edges + e, x, span->y), ~spreads[e]),
                                       spreads[e]);
            const uint64_t mask = is_short ? samples_inside(&offsets, at[0], at[1], at[2])
                                           : sample_mask(triangle, x, span->y);
            blend_samples(samples, x, span->y, mask, color);
        }
    }
    list->count = 0;
}

// In doubles, patches of one colour add up to exactly that colour, and so leave no seam.
static void resolve(const sample_buffer *samples, pixel_batch *batch) {
    int i = 0;
    for (const pixel_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        const uint32_t *heads = head_of(samples, run->x, run->y);
        for (int x = 0; x < run->count; x++, i++) {
            double sum[4] = {0};
            for (uint32_t n = heads[x]; n; n = samples->patches[n].next) {
                const sample_patch *patch = &samples->patches[n];
                const double count = __builtin_popcountll(patch->mask);
#pragma GCC unroll 4
                for (int c = 0; c < 4; c++)
                    sum[c] += patch->color[c] * count;
            }
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++)
                batch->color[c][i] = (float)(sum[c] / PIXEL_SAMPLES);
        }
    }
}

#endif
