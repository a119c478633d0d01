// The effects' kernels, which each isa_*.c compiles into the table that KERNEL_TABLE names. Some
// blur pixels into cells. The others read the cells back, and change a drawn layer by them.
#ifndef RBAR_SCENE_EFFECTS_KERNELS_H
#define RBAR_SCENE_EFFECTS_KERNELS_H

#include "core/image.h"
#include "raster/kernels/over.h"
#include "raster/simd.h"
#include "scene/effects/blur.h"

// A cell is at most 256 rows high, so each byte's sum fits in half of a word.
typedef struct {
    pixels even, odd;
} column_sums;

INLINE column_sums sum_columns(const uint8_t *top, ptrdiff_t stride, int rows) {
    column_sums sums = {{0}, {0}};
    for (int row = 0; row < rows; row++) {
        const pixels value = load_pixels(top + row * stride);
        sums.even += value & 0x00ff00ffU;
        sums.odd += value >> 8 & 0x00ff00ffU;
    }
    return sums;
}

INLINE floats channel_sums(column_sums sums, int channel) {
    const pixels halves = BYTE_SHIFT(channel) & 8 ? sums.odd : sums.even;
    return to_floats((ints)(halves >> (BYTE_SHIFT(channel) & 16) & 0xffff));
}

// `x` counts pixels from the start of the row's first cell.
INLINE void add_to_cells(float *row, int shift, int x, floats sums) {
    if (shift == 0) {
        store(row + x, sums);
        return;
    }
    for (int lane = 0; lane < LANES; lane++)
        row[(x + lane) >> shift] += sums[lane];
}

// The sums are whole numbers below 2^24, so the order of adding them changes nothing.
static void sum_cells(const blur_plan *plan, const placed_image *source, const blur_grid *grid) {
    const int shift = plan->shift, side = 1 << shift, width = source->area.width;
    const int left = source->area.x - grid->cells.x * side;
    const int top = source->area.y - grid->cells.y * side;
    for (int y = 0, rows; y < source->area.height; y += rows) {
        const int row = (top + y) >> shift;
        const uint8_t *first = image_row(&source->image, y);
        row_span extent = grid->extents[row];
        rows = mini(side - (top + y) % side, source->area.height - y);
        for (int x = 0; x < width; x += LANES) {
            const column_sums sums =
                sum_columns(first + (ptrdiff_t)x * 4, source->image.stride, rows);
            if (in_all_lanes((sums.even | sums.odd) == 0))
                continue;
            extent = extent_of_both(
                extent, (row_span){(left + x) >> shift, ((left + x + LANES - 1) >> shift) + 1});
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++)
                if (c >= plan->first_channel)
                    add_to_cells(grid->planes[c] + row * grid->stride, shift, left + x,
                                 channel_sums(sums, c));
        }
        grid->extents[row] = extent;
    }
}

enum {
    ABREAST =
        4 // vectors that are convolved together, since each sum has to wait for its own last step
};

INLINE void convolve(const float *taps, int radius, const float *from, ptrdiff_t step, float scale,
                     int count, float *to) {
    floats sums[ABREAST];
#pragma GCC unroll 4
    for (ptrdiff_t n = 0; n < count; n++)
        sums[n] = load(from + n * LANES) * taps[0];
    for (int i = 1; i <= radius; i++) {
#pragma GCC unroll 4
        for (ptrdiff_t n = 0; n < count; n++)
            sums[n] +=
                (load(from + n * LANES - i * step) + load(from + n * LANES + i * step)) * taps[i];
    }
#pragma GCC unroll 4
    for (ptrdiff_t n = 0; n < count; n++)
        store(to + n * LANES, sums[n] * scale);
}

INLINE void convolve_row(const blur_plan *plan, int axis, const float *from, ptrdiff_t step,
                         float scale, row_span columns, float *to) {
    int x = columns.from;
    for (; x + (ABREAST - 1) * LANES < columns.to; x += ABREAST * LANES)
        convolve(plan->taps[axis], plan->radius, from + x, step, scale, ABREAST, to + x);
    for (; x < columns.to; x += LANES)
        convolve(plan->taps[axis], plan->radius, from + x, step, scale, 1, to + x);
}

// From sums to blurred means. The cells within the radius of the grid's edge are left as they are.
static void filter(const blur_plan *plan, const blur_grid *grid, float *plane, float *spare) {
    const int radius = plan->radius, end = grid->cells.height - radius;
    const ptrdiff_t stride = grid->stride;
    const float scale = 1 / (255 * (float)(1 << 2 * plan->shift));
    for (int y = radius; y < end; y++)
        convolve_row(plan, 1, plane + y * stride, stride, scale, grid->extents[y],
                     spare + y * stride);
    for (int y = radius; y < end; y++) {
        const row_span inner = {maxi(grid->extents[y].from, radius),
                                mini(grid->extents[y].to, grid->cells.width - radius)};
        convolve_row(plan, 0, spare + y * stride, 1, 1, inner, plane + y * stride);
    }
}

static void take_slope(const blur_plan *plan, const blur_grid *grid, const float *from, float *to) {
    const ptrdiff_t stride = grid->stride;
    for (ptrdiff_t at = stride; at < (grid->cells.height - 1) * stride; at += LANES)
        store(to + at, (load(from + at + 1) - load(from + at - 1)) * plan->slope[0] +
                           (load(from + at + stride) - load(from + at - stride)) * plan->slope[1]);
}

#define FAINTEST (1.0F / 1024) // less of a halo or a shadow changes no pixel
// A slope falls to this at 2.2 σ from an edge, which is where a bevel ends.
#define BEVEL_FOOT 0.09F
#define BEVEL_HIGHLIGHT 0.75F
#define BEVEL_SHADE 0.7F

// Where the layer's first column lies among the grid's cells, in fixed point.
INLINE int first_place(const step_work *work) {
    const blur_plan *plan = &work->paint->plan;
    return (int)(blur_place(plan, 0, work->layer.area.x) -
                 (int64_t)work->grid->cells.x * (1 << (BLUR_PRECISION + plan->shift)));
}

// The layer's columns that read a row's extent, from the start of a vector.
INLINE row_span columns_reached(const step_work *work, int cell_row) {
    const row_span extent = work->grid->extents[cell_row];
    if (extent.from >= extent.to)
        return (row_span){0};
    const int side = 1 << work->paint->plan.shift, first = first_place(work) >> BLUR_PRECISION;
    return (row_span){maxi((extent.from - 1) * side - first, 0) & -LANES,
                      mini(extent.to * side - first, work->layer.area.width)};
}

// Interpolates a row of cells at some of the layer's columns.
INLINE void widen_row(const step_work *work, const float *cells, row_span columns, float *to) {
    const int shift = work->paint->plan.shift, bits = BLUR_PRECISION + shift;
    const int first = first_place(work);
    const float per_place = 1 / (float)(1 << bits);
    for (int x = columns.from; x < columns.to; x += LANES) {
        const ints place = first + ((x + lane_numbers()) << BLUR_PRECISION), cell = place >> bits;
        const float *near = cells + ((first + (x << BLUR_PRECISION)) >> bits);
        const ints index = cell - (int)(near - cells);
        const floats left = shift == 0 ? load(near) : gather_near(near, index);
        const floats right = shift == 0 ? load(near + 1) : gather_near(near + 1, index);
        const ints within = (ints)((pixels)place & ((1U << bits) - 1));
        store(to + x, vlerp(left, right, to_floats(within) * per_place));
    }
}

// The two rows of cells between which a row of pixels lies, widened.
typedef struct {
    int cell; // the upper one's row in the grid
    float *upper[4], *lower[4];
    row_span columns; // outside these, both are clear
    float share;      // of the way from the one to the other
} widened_rows;

INLINE void widen_next(const step_work *work, int first_channel, int cell, widened_rows *rows) {
    const blur_grid *grid = work->grid;
    const row_span upper = columns_reached(work, cell), lower = columns_reached(work, cell + 1);
    for (int c = first_channel; c < 4; c++) {
        float *const known = rows->lower[c];
        rows->lower[c] = rows->upper[c];
        rows->upper[c] = known;
        if (cell != rows->cell + 1)
            widen_row(work, grid->planes[c] + cell * grid->stride, upper, rows->upper[c]);
        widen_row(work, grid->planes[c] + (cell + 1) * grid->stride, lower, rows->lower[c]);
    }
    rows->columns = (row_span){maxi(upper.from, lower.from), mini(upper.to, lower.to)};
    rows->cell = cell;
}

INLINE void move_to_row(const step_work *work, int first_channel, int y, widened_rows *rows) {
    const blur_plan *plan = &work->paint->plan;
    const int bits = BLUR_PRECISION + plan->shift;
    const int place = (int)(blur_place(plan, 1, y) - (int64_t)work->grid->cells.y * (1 << bits));
    if (place >> bits != rows->cell)
        widen_next(work, first_channel, place >> bits, rows);
    rows->share = (float)(place & ((1 << bits) - 1)) / (float)(1 << bits);
}

INLINE floats blurred_at(const widened_rows *rows, int channel, int x) {
    return vlerp(load(rows->upper[channel] + x), load(rows->lower[channel] + x),
                 splat(rows->share));
}

INLINE pixels changed_where(ints condition, colors color, pixels before) {
    const pixels after = pack_straight(colors_scale(color, splat(255)), color.a, before);
    return (pixels)choose(condition, (floats)after, (floats)before);
}

// Toward white where the edge faces the light, and toward black where it faces away.
INLINE pixels lit_by_slope(pixels layer, floats slope) {
    const floats amount = saturate((vabs(slope) - BEVEL_FOOT) * (1 / (1 - BEVEL_FOOT)));
    const ints is_lit = slope > 0;
    const floats goal = choose(is_lit, splat(255), splat(0));
    const floats t = amount * choose(is_lit, splat(BEVEL_HIGHLIGHT), splat(BEVEL_SHADE));
    const floats alpha = channel_of(layer, 3);
    const pixels lit =
        pack((colors){vlerp(channel_of(layer, 0), goal, t), vlerp(channel_of(layer, 1), goal, t),
                      vlerp(channel_of(layer, 2), goal, t), alpha});
    return lit & (pixels)(alpha > 0);
}

// The halo H lies over all of a pixel L but its filled share f, and so over 1 - f / L.a of what L
// covers: L (1 - H.a (1 - f / L.a)) + H (1 - f). Laying H (1 - f) over L instead would leave a seam
// along the filled part's edge.
INLINE colors shone_on(colors layer, floats filled, colors light) {
    const floats rest = saturate(1 - filled / vmax(layer.a, splat(1e-6F)));
    return colors_add(colors_scale(layer, 1 - light.a * rest), colors_scale(light, 1 - filled));
}

// Where the gain would take the alpha beyond 1, all channels stop there, so that the hue stays.
INLINE colors light_at(const step_paint *paint, const widened_rows *rows, int first_channel,
                       floats alpha, int x) {
    if (first_channel == 3)
        return colors_scale(splat_color(paint->color), vmin(alpha * paint->gain, splat(1)));
    const colors own = {blurred_at(rows, 0, x), blurred_at(rows, 1, x), blurred_at(rows, 2, x),
                        alpha};
    return colors_scale(own, vmin(splat(paint->gain), 1 / vmax(alpha, splat(1e-6F))));
}

// Most of a halo or a shadow falls where nothing has been drawn, and is then all that shows.
INLINE colors with_light(step_id step, pixels layer, pixels shining, colors light) {
    if (in_all_lanes((layer | shining) == 0))
        return light;
    const colors drawn = unpack_premultiplied(layer);
    return step == STEP_HALO ? shone_on(drawn, channel_of(shining, 3) * (1.0F / 255), light)
                             : colors_add(drawn, colors_scale(light, 1 - drawn.a));
}

INLINE void step_row(const step_paint *paint, step_id step, int first_channel,
                     const widened_rows *rows, uint8_t *row, const uint8_t *shine) {
    for (int x = rows->columns.from; x < rows->columns.to; x += LANES) {
        uint8_t *at = row + (ptrdiff_t)x * 4;
        const floats alpha = blurred_at(rows, 3, x);
        const ints is_changed =
            step == STEP_BEVEL ? vabs(alpha) > BEVEL_FOOT : alpha * paint->gain > FAINTEST;
        if (!lane_bits(is_changed))
            continue;
        const pixels layer = load_pixels(at);
        if (step == STEP_BEVEL) {
            store_pixels(at, lit_by_slope(layer, alpha));
            continue;
        }
        const pixels shining = step == STEP_HALO ? load_pixels(shine + (ptrdiff_t)x * 4) : layer;
        const colors light = light_at(paint, rows, first_channel, alpha, x);
        store_pixels(at, changed_where(is_changed, with_light(step, layer, shining, light), layer));
    }
}

INLINE void take_step(const step_work *work, step_id step, int first_channel) {
    const placed_image *layer = &work->layer, *shine = work->shine;
    const step_paint paint = *work->paint; // a store to the layer could alias the original
    widened_rows rows = {.cell = -2};
    for (int c = 0; c < 4; c++) {
        rows.upper[c] = work->rows + c * (layer->image.stride / 4);
        rows.lower[c] = work->rows + (4 + c) * (layer->image.stride / 4);
    }
    for (int y = layer->area.y; y < layer->area.y + layer->area.height; y++) {
        move_to_row(work, first_channel, y, &rows);
        step_row(&paint, step, first_channel, &rows, placed_pixel(layer, layer->area.x, y),
                 step == STEP_HALO ? placed_pixel(shine, layer->area.x, y) : NULL);
    }
}

static void bevel(const step_work *work) {
    take_step(work, STEP_BEVEL, 3);
}

static void halo(const step_work *work) {
    if (work->paint->plan.first_channel == 0)
        take_step(work, STEP_HALO, 0);
    else
        take_step(work, STEP_HALO, 3);
}

static void shadow(const step_work *work) {
    take_step(work, STEP_SHADOW, 3);
}

const effect_kernels KERNEL_TABLE = {
    .sum_cells = sum_cells,
    .filter = filter,
    .take_slope = take_slope,
    .steps = {[STEP_BEVEL] = bevel, [STEP_HALO] = halo, [STEP_SHADOW] = shadow},
};

#endif
