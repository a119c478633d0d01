// Bakes a gradient into a plane, and finds the runs in which a plane is opaque.
#ifndef RBAR_BARS_KERNELS_BAKE_H
#define RBAR_BARS_KERNELS_BAKE_H

#include "bars/paint/gradient.h"
#include "bars/paint/shader.h"
#include "raster/doubles.h"
#include "raster/kernels/over.h"

// The part of a gradient between two stops, or beyond the first or the last.
typedef struct {
    float from, to;     // the orders that it holds
    double start, span; // where the colour starts to change, and over how much; 0 if it does not
    float first[4], last[4]; // premultiplied
} gradient_piece;

static gradient_piece piece_at(const rbar_paint *paint, float at) {
    const size_t next = rbar_priv_first_stop_after(paint, at);
    const rbar_stop *before = &paint->stops[next ? next - 1 : 0];
    const rbar_stop *after = &paint->stops[next < paint->stop_count ? next : next - 1];
    gradient_piece piece = {next ? before->at : -INFINITY,
                            next < paint->stop_count ? after->at : INFINITY, before->at,
                            .span = after->at - before->at};
    premultiply_color(before->color, piece.first);
    premultiply_color(after->color, piece.last);
    return piece;
}

// rbar_priv_gradient_mean() as RGBA8, for ranges that lie within one piece.
INLINE pixels piece_means(const gradient_piece *piece, floats low, floats high) {
    const bool is_opaque = piece->first[3] == 1 && piece->last[3] == 1;
    doubles halves[4][2];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const doubles middle = (widen(low, half) + widen(high, half)) * 0.5;
        const doubles t = piece->span > 0 ? (middle - piece->start) / piece->span : dsplat(0);
        const doubles alpha = dlerp(dsplat(piece->first[3]), dsplat(piece->last[3]), t);
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            const doubles sum = dlerp(dsplat(piece->first[c]), dsplat(piece->last[c]), t);
            halves[c][half] = is_opaque ? sum : donly(alpha > 0, sum / alpha);
        }
        halves[3][half] = alpha;
    }
    pixels bytes = {0};
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++)
        bytes |= round_to_channel(saturate(narrow(halves[c][0], halves[c][1])) * 255, c);
    return bytes;
}

INLINE ints lie_within(const gradient_piece *piece, floats low, floats high) {
    return (low >= piece->from) & (low < piece->to) & (high <= piece->to);
}

// The lanes may lie in several pieces, and some across a stop. This leaves `piece` at the last.
static pixels mixed_means(const rbar_paint *paint, gradient_piece *piece, floats low, floats high) {
    pixels bytes = {0};
    for (unsigned open = (1U << LANES) - 1; open;) {
        const int lane = __builtin_ctz(open);
        if (!lie_within(piece, low, high)[lane])
            *piece = piece_at(paint, low[lane]);
        const ints within = lie_within(piece, low, high);
        bytes = (pixels)choose(within, (floats)piece_means(piece, low, high), (floats)bytes);
        if (!within[lane]) {
            uint32_t pixel;
            put_color(&pixel, rbar_priv_gradient_mean(paint, (order_range){low[lane], high[lane]}));
            bytes[lane] = pixel;
        }
        open &= ~(lane_bits(within) | 1U << lane);
    }
    return bytes;
}

static void bake_gradient(const rbar_paint *paint, const float *lows, const float *highs, int count,
                          float *plane) {
    gradient_piece piece = piece_at(paint, 0);
    for (int i = 0; i < count; i += LANES) {
        const floats low = saturate(load(lows + i)),
                     high = vmin(vmax(load(highs + i), low), splat(1));
        store_pixels(plane + i, in_all_lanes(lie_within(&piece, low, high))
                                    ? piece_means(&piece, low, high)
                                    : mixed_means(paint, &piece, low, high));
    }
}

static void find_opaque(const bar_spans *spans, plane_id plane) {
    for (bar_run *run = spans->runs, *end = run + spans->run_count; run < end; run++) {
        pixels all = ~(pixels){0};
        for (int i = 0; i < run->count; i += LANES)
            all &= load_pixels(spans->planes[plane] + run->at + i) |
                   ~(pixels)first_lanes(run->count - i);
        run->opaque |= (uint16_t)(all_opaque(all) << plane);
    }
}

#endif
