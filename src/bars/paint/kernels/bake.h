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
    double per_span;    // 1 / span where that is exact, as between two or three even stops; else 0
    double first[4], change[4]; // of the premultiplied colour
    bool is_opaque;
} gradient_piece;

static gradient_piece piece_at(const rbar_paint *paint, float at) {
    const size_t next = rbar_priv_first_stop_after(paint, at);
    const rbar_stop *before = &paint->stops[next ? next - 1 : 0];
    const rbar_stop *after = &paint->stops[next < paint->stop_count ? next : next - 1];
    gradient_piece piece = {next ? before->at : -INFINITY,
                            next < paint->stop_count ? after->at : INFINITY, before->at,
                            .span = after->at - before->at};
    int exponent;
    piece.per_span = frexp(piece.span, &exponent) == 0.5 ? 1 / piece.span : 0;
    float first[4], last[4];
    premultiply_color(before->color, first);
    premultiply_color(after->color, last);
    for (int c = 0; c < 4; c++) {
        piece.first[c] = first[c];
        piece.change[c] = (double)last[c] - first[c];
    }
    piece.is_opaque = first[3] == 1 && last[3] == 1;
    return piece;
}

INLINE doubles channel_at(const gradient_piece *piece, int channel, doubles t) {
    return piece->first[channel] + piece->change[channel] * t;
}

// How far the middles of some ranges are through a piece.
INLINE doubles progress_in(const gradient_piece *piece, doubles low, doubles high) {
    const doubles past = (low + high) * 0.5 - piece->start;
    if (piece->per_span > 0)
        return past * piece->per_span;
    return piece->span > 0 ? past / piece->span : dsplat(0);
}

// rbar_priv_gradient_mean() as RGBA8, for ranges that lie within one piece.
INLINE pixels piece_means(const gradient_piece *piece, floats low, floats high) {
    const doubles t[2] = {progress_in(piece, widen(low, 0), widen(high, 0)),
                          progress_in(piece, widen(low, 1), widen(high, 1))};
    if (piece->is_opaque) {
        pixels bytes = round_to_channel(splat(255), 3);
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++)
            bytes |= round_to_channel(
                narrow(channel_at(piece, c, t[0]), channel_at(piece, c, t[1])) * 255, c);
        return bytes;
    }
    const doubles alpha[2] = {channel_at(piece, 3, t[0]), channel_at(piece, 3, t[1])};
    pixels bytes = round_to_channel(saturate(narrow(alpha[0], alpha[1])) * 255, 3);
    for (int c = 0; c < 3; c++) {
        const floats straight = narrow(donly(alpha[0] > 0, channel_at(piece, c, t[0]) / alpha[0]),
                                       donly(alpha[1] > 0, channel_at(piece, c, t[1]) / alpha[1]));
        bytes |= round_to_channel(saturate(straight) * 255, c);
    }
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
