// Bakes a gradient into a plane, and finds the runs in which a plane is opaque.
#ifndef RBAR_BARS_PAINT_KERNELS_BAKE_H
#define RBAR_BARS_PAINT_KERNELS_BAKE_H

#include "bars/order/kernels/angles.h"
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

INLINE pixels means_of(const rbar_paint *paint, gradient_piece *piece, floats low, floats high) {
    low = saturate(low);
    high = vmin(vmax(high, low), splat(1));
    return in_all_lanes(lie_within(piece, low, high)) ? piece_means(piece, low, high)
                                                      : mixed_means(paint, piece, low, high);
}

static void bake_gradient(const rbar_paint *paint, const float *lows, const float *highs, int count,
                          float *plane) {
    gradient_piece piece = piece_at(paint, 0);
    for (int i = 0; i < count; i += LANES)
        store_pixels(plane + i, means_of(paint, &piece, load(lows + i), load(highs + i)));
}

// ---- Bakes an opaque gradient along a sweep, without measuring every pixel's orders.
//
// A pixel that lies between two stops has the colour at its centre's angle. Floats give that colour
// to within about 1/5000 of a level, which tells its bytes unless it is as near to being rounded
// the other way. Only those pixels, and the ones that a stop may cross, are worked out in full.

// In degrees. Beside the angle's own error, it holds what measuring loses in rounding to floats.
#define SWEEP_ERROR (FINE_ANGLE_ERROR + 1e-4F)
#define LEVEL_ERROR 1e-4F // of all roundings of a level, here and in piece_means()

// A piece of a gradient, over the degrees of a sweep.
typedef struct {
    float from, to;
    // A channel's byte is the whole part of `first` plus `rate` for each degree past `from`. That
    // is too high by up to `doubt`.
    float first[3], rate[3], doubt;
} sweep_piece;

static sweep_piece sweep_piece_at(const rbar_paint *paint, double degrees, float angle) {
    const gradient_piece piece = piece_at(paint, (float)(angle / degrees));
    sweep_piece own = {(float)(maxf(piece.from, 0) * degrees), (float)(minf(piece.to, 1) * degrees),
                       .doubt = 0};
    const double per_order = piece.span > 0 ? 255 / piece.span : 0;
    for (int c = 0; c < 3; c++) {
        own.rate[c] = (float)(piece.change[c] * per_order / degrees);
        own.doubt = maxf(own.doubt, 2 * (fabsf(own.rate[c]) * SWEEP_ERROR + LEVEL_ERROR));
    }
    // A piece so steep that all of its pixels are in doubt has no use for its levels.
    if (!(own.doubt < 0.5F))
        return (sweep_piece){own.from, own.to, .doubt = 1};
    const double past = (own.from / degrees - piece.start) * per_order;
    for (int c = 0; c < 3; c++)
        own.first[c] =
            piece.change[c] == 0 // it is certain, even halfway between two levels
                ? floorf((float)piece.first[c] * 255 + 0.5F) + 0.75F
                : (float)(piece.first[c] * 255 + piece.change[c] * past + 0.5 + own.doubt / 2);
    return own;
}

typedef struct {
    pixels bytes;
    unsigned certain; // one bit for each lane
} estimated_pixels;

INLINE estimated_pixels estimate_in(const sweep_piece *piece, angle_ranges angles) {
    const floats past = vclamp(angles.centre - piece->from, 0, piece->to - piece->from);
    pixels bytes = round_to_channel(splat(255), 3);
    floats least_rest = splat(1);
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        const floats level = piece->first[c] + piece->rate[c] * past;
        const ints whole = truncate_to_ints(level);
        least_rest = vmin(least_rest, level - to_floats(whole));
        bytes |= (pixels)whole << BYTE_SHIFT(c);
    }
    const floats room = vmin(past, piece->to - angles.centre);
    return (estimated_pixels){bytes,
                              lane_bits((room > angles.reach) & (least_rest > piece->doubt))};
}

typedef struct {
    const bar_draft *draft;
    const rbar_paint *paint;
    bar_seam seam;
    sweep_piece estimated; // the last pieces that were used
    gradient_piece exact;
} sweep_baker;

// Finishes the `open` lanes of the vector at (x, y): those that other pieces hold, and then those
// in doubt.
static pixels settle(sweep_baker *self, int x, int y, const angle_ranges *angles, pixels bytes,
                     unsigned open) {
    for (unsigned untried = open; untried;) {
        const floats centre = angles->centre;
        const float angle = centre[__builtin_ctz(untried)];
        if (angle < self->estimated.from || angle > self->estimated.to) {
            self->estimated =
                sweep_piece_at(self->paint, self->draft->source->ribbon.course.ahead, angle);
            const estimated_pixels more = estimate_in(&self->estimated, *angles);
            bytes = (pixels)choose(lanes_of_bits(more.certain), (floats)more.bytes, (floats)bytes);
            open &= ~more.certain;
        }
        untried &= (untried - 1) &
                   ~lane_bits((centre >= self->estimated.from) & (centre <= self->estimated.to));
    }
    if (!open)
        return bytes;
    const int from = __builtin_ctz(open), to = 32 - __builtin_clz(open);
    float lows[WIDEST_VECTOR], highs[WIDEST_VECTOR];
    rbar_priv_measure_few(self->draft, &self->seam, (pixel_span){y, x + from, x + to}, lows, highs);
    // The lanes beyond the span repeat its first pixel, and so need no piece of their own.
    const ints is_measured = first_lanes(to - from);
    const pixels exact =
        means_of(self->paint, &self->exact, choose(is_measured, load(lows), splat(lows[0])),
                 choose(is_measured, load(highs), splat(highs[0])));
    for (int lane = from; lane < to; lane++)
        bytes[lane] = exact[lane - from];
    return bytes;
}

// Writes whole vectors, and the next span overwrites what spills.
INLINE void bake_sweep_span(sweep_baker *self, const sweep_axes *axes, pixel_span span, float *to) {
    for (int x = span.from; x < span.to; x += LANES, to += LANES) {
        angle_ranges angles = pixel_angles(axes, x, span.y);
        angles.reach += 2 * SWEEP_ERROR;
        const estimated_pixels some = estimate_in(&self->estimated, angles);
        const unsigned open = ~some.certain & ((1U << mini(span.to - x, LANES)) - 1);
        if (__builtin_expect(open != 0, 0))
            store_pixels(to, settle(self, x, span.y, &(angle_ranges){angles.centre, angles.reach},
                                    some.bytes, open));
        else
            store_pixels(to, some.bytes);
    }
}

static void bake_sweep(const bar_draft *draft, const rbar_paint *paint, float *plane) {
    const bar_spans *spans = &draft->placement->spans;
    const sweep_axes axes = sweep_axes_of(draft->placement);
    sweep_baker self = {draft, paint, rbar_priv_seam_of(draft),
                        sweep_piece_at(paint, draft->source->ribbon.course.ahead, 0),
                        piece_at(paint, 0)};
    FOR_EACH_STRETCH (spans, y, stretch)
        bake_sweep_span(&self, &axes, (pixel_span){y, stretch.from, stretch.to},
                        plane + stretch.at);
}

// ---- Finds the runs in which a plane is opaque.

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
